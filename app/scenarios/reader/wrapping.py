"""What people copy along with an object: a code fence, `const x = …;`, a call, a function."""

import re

from ...bridge import core
from ...web.i18n import _
from .reading import Unreadable
from .tokens import Tokens

_OPENING_FENCE = re.compile(
    r"^[ \t]*+(`{3,}+|~{3,}+)[ \t]*+(?:\w++(?=[ \t]*+[\n{]))?", re.MULTILINE
)
_CLOSING_FENCE = re.compile(r"(?<![`~])(?:`{3,}+|~{3,}+)[ \t]*+$", re.MULTILINE)
_INLINE_CODE = re.compile(r"\s*+`(\{[^`]*+)`\s*+")
_KEYWORDS = {"export", "default", "return", "await"}
_DECLARATIONS = {"const", "let", "var"}


def enter_wrapping(tokens: Tokens) -> list[str]:
    """Moves to the value's first token, and returns the brackets that will close the wrapping."""
    start, end = 0, len(tokens.text)
    closers = _skip_code(tokens)
    if closers is None and (block := _fenced_block(tokens)):
        start, end = block
        tokens.restart(start, end)
        closers = _skip_code(tokens)
    if closers is None:
        # No object follows, so whatever is wrong is best told from the start.
        tokens.restart(start, end)
    if tokens.kind == "end":
        raise Unreadable(_("There is nothing to read: the text is empty."))
    if start:
        tokens.note(_("Only what is inside the code fence was read."))
    return closers or []


def leave_wrapping(tokens: Tokens, closers: list[str]) -> None:
    """Refuses anything after the object but its wrapping's end: more code might change it."""
    if tokens.spelling == "as":
        tokens.advance()
        tokens.skip("word")
    for closer in (*reversed(closers), "end"):
        if not tokens.skip(","):
            tokens.skip(";")
        if not tokens.skip(closer) and tokens.kind != "end":
            message = _("More follows the object. Give one object, with nothing after it.")
            raise tokens.fault(message)


def _skip_code(tokens: Tokens) -> list[str] | None:
    """Moves to an object's `{`, past code that only hands it on. None if there is no such way."""
    start, closers = tokens.position, list[str]()
    while tokens.kind != "{":
        word = tokens.spelling
        if len(closers) > core.model.limits.MAX_DEPTH:
            raise core.model.limits.TooLarge("depth", core.model.limits.MAX_DEPTH)
        if tokens.skip("("):
            closers.append(")")
        elif not tokens.skip("word"):
            return None
        elif word == "function":
            if not (tokens.skip("word") and _skip_parameters(tokens) and tokens.skip("{")):
                return None
            closers.append("}")
        elif word in _DECLARATIONS:
            tokens.skip("word")
            if tokens.skip(":"):
                tokens.skip("word")
            if not tokens.skip("="):
                return None
        elif word not in _KEYWORDS and tokens.kind != "(" and not tokens.skip("="):
            return None
    if tokens.position > start:
        tokens.note(_("Only the object was read. The code around it was not run."))
    return closers


def _skip_parameters(tokens: Tokens) -> bool:
    """Moves past `()`, or the book's `(overrides = {})`."""
    if not tokens.skip("("):
        return False
    return tokens.skip(")") or all(tokens.skip(kind) for kind in ("word", "=", "{", "}", ")"))


def _fenced_block(tokens: Tokens) -> tuple[int, int] | None:
    """Where the one fenced block starts and ends."""
    text = tokens.text
    if inline := _INLINE_CODE.fullmatch(text):
        return inline.span(1)
    opening = _OPENING_FENCE.search(text)
    if not opening:
        return None
    closing = _CLOSING_FENCE.search(text, opening.end())
    if not closing:
        return opening.end(), len(text)
    if second := _OPENING_FENCE.search(text, closing.end()):
        raise tokens.fault(_("A second code fence starts here. Give one only."), second.start(1))
    return opening.end(), closing.start()
