"""Cuts text into the tokens of a JavaScript object, and knows where each one stands."""

import re

from ....web.i18n import _
from ..reading import Unreadable, shown

# Every repeat is possessive, so no input makes the pattern go back over what it has read.
# A repeated group is also atomic, `(?>`: Python before 3.11.5 loses its place in one that is not.
# Curly quotes make a text only if no like quote lies between them: else its end is in doubt.
_TOKEN = re.compile(
    r"""
    (?> [\s\u200b\ufeff]++ | //[^\n\u2028\u2029]*+ | /\*(?>[^*]++|\*(?!/))*+\*/ )*+
    (?: (?P<compare> => | [=!]==?+ | [<>]= )
      | (?P<update> (?:[-+*/|]|\|\||&&|\?\?)= | \+\+ | -- )
      | (?P<mark>   [{}\[\]():,;=] )
      | (?P<text>   "(?>[^"\\\n]++|\\.)*+" | '(?>[^'\\\n]++|\\.)*+' | `(?>[^`\\]++|\\.)*+` )
      | (?P<curly>  [“”](?>[^“”"\\\n]++|\\.)*+[“”] | [‘’](?>[^‘’'\\\n]++|\\.)*+[‘’] )
      | (?P<number> [+-]?+ (?:\.?+[0-9]|Infinity\b|NaN\b) (?>[eE][+-]|[\w.])*+ )
      | (?P<word>   [\w$]++ (?>[.-][\w$]++)*+ )
      | (?P<wide>   [｛｝［］【】（）：，、；＝] )
      | (?P<end>    \Z )
      | (?P<other>  \.\.\. | /\* | . )
    )
    """,
    re.VERBOSE | re.DOTALL,
)
_NARROW = dict(zip("｛｝［］【】（）：，、；＝", "{}[][]():,,;=", strict=True))


def spread_message() -> str:
    return _(
        "“...” stands for values that are not here. "
        "Copy the object that it names, and make the changes in that."
    )


class Tokens:
    """A cursor. A punctuation mark's `kind` is the mark itself; the rest are named above."""

    kind: str
    spelling: str
    position: int

    def __init__(self, text: str) -> None:
        self.text = text
        self.notes: dict[str, str] = {}
        self.restart(0, len(text))

    def restart(self, start: int, end: int) -> None:
        """From here on, reads only this part of the text."""
        self.notes.clear()
        self._matches = _TOKEN.finditer(self.text, start, end)
        self.kind = ""
        self.advance()

    def advance(self) -> None:
        if self.kind == "end":
            return
        match = next(self._matches)
        kind = str(match.lastgroup)
        self.spelling, self.position = match[kind], match.start(kind)
        if kind == "mark":
            kind = self.spelling
        elif kind == "wide":
            kind = _NARROW[self.spelling]
            self.note(_("Full-width punctuation outside quotes was read as plain punctuation."))
        elif kind == "curly":
            kind = "text"
            self.note(_("Curly quotes around a key or a text were read as straight quotes."))
        self.kind = kind

    def skip(self, kind: str) -> bool:
        """Moves past the token if it is of this kind."""
        if self.kind != kind:
            return False
        self.advance()
        return True

    def note(self, message: str, position: int | None = None) -> None:
        """Each note is given once, with the first place that called for it."""
        if message not in self.notes:
            self.notes[message] = self._placed(message, position)

    def fault(self, message: str, position: int | None = None) -> Unreadable:
        return Unreadable(self._placed(message, position))

    def unexpected(self, wanted: str) -> Unreadable:
        """Says what is wrong with this token, where `wanted` should have stood."""
        if self.kind == "end":
            message = _("The text ends too soon. Expected %(wanted)s.", wanted=wanted)
        elif self.spelling in ("'", '"', "`"):
            message = _("This quote is not closed. Write a line break inside a text as \\n.")
        elif self.spelling in ("“", "”", "‘", "’"):
            message = _("It is not clear where this text ends. Put it in straight quotes.")
        elif self.spelling == "/*":
            message = _("This comment is not closed.")
        elif self.spelling == "...":
            message = spread_message()
        else:
            found = shown(self.spelling)
            message = _("Expected %(wanted)s, but found “%(found)s”.", wanted=wanted, found=found)
        return self.fault(message)

    def _placed(self, message: str, position: int | None) -> str:
        position = self.position if position is None else position
        return _(
            "Line %(line)d, column %(column)d: %(message)s",
            line=self.text.count("\n", 0, position) + 1,
            column=position - self.text.rfind("\n", 0, position),
            message=message,
        )
