"""Names that a reader would take for the same, though the checks do not."""

import re
import unicodedata
from itertools import zip_longest

from ..model.words import Words

# Those that show as nothing, though Unicode files them as letters, marks or symbols.
_BLANK_GLYPHS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
_CONTEXT = 30


def fold(name: str) -> str:
    """The same for names that differ only in case, width or invisible characters."""
    return unicodedata.normalize("NFKC", as_seen(name)).casefold()


def sentence(words: Words, one: str, other: str) -> str:
    """How two names with the same fold differ."""
    if list(filter(_is_invisible, one)) == list(filter(_is_invisible, other)) and (
        as_seen(one) != as_seen(other)
    ):
        return words.phrase("near_miss", one=words.show(one), other=words.show(other))
    phrase = "invisible" if as_seen(one) == as_seen(other) else "invisible_and_case"
    unlike = (at for at, (a, b) in enumerate(zip_longest(one, other)) if a != b)
    start = max(0, next(unlike, 0) - _CONTEXT)
    return words.phrase(phrase, one=_spelt_out(one, start), other=_spelt_out(other, start))


def _is_invisible(character: str) -> bool:
    is_format_or_space = unicodedata.category(character) in ("Cc", "Cf", "Zs", "Zl", "Zp")
    return character != " " and (is_format_or_space or bool(_BLANK_GLYPHS.match(character)))


def as_seen(name: str) -> str:
    if name.isascii() and name.isprintable():
        return name
    seen = (" " if each.isspace() else "" if _is_invisible(each) else each for each in name)
    return "".join(seen).strip()


def _spelt_out(name: str, start: int) -> str:
    end = start + 2 * _CONTEXT
    shown = (f"[U+{ord(each):04X}]" if _is_invisible(each) else each for each in name[start:end])
    return f"“{'…' if start else ''}{''.join(shown)}{'…' if name[end:] else ''}”"
