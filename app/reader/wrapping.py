"""What people copy along with an object: a code fence, `const x = …;`, a call."""

import re

from ..i18n import _
from .reading import Unreadable
from .tokens import Tokens

_OPENING_FENCE = re.compile(
    r"^[ \t]*+(`{3,}+|~{3,}+)[ \t]*+(?:\w++(?=[ \t]*+[\n{]))?", re.MULTILINE
)
_CLOSING_FENCE = re.compile(r"(?<![`~])(?:`{3,}+|~{3,}+)[ \t]*+$", re.MULTILINE)
_KEYWORDS = {"export", "default", "return", "await"}
_DECLARATIONS = {"const", "let", "var"}


def enter_wrapping(tokens: Tokens) -> int:
    """Moves to the value's first token, and returns how many calls are open around it."""
    start, end = 0, len(tokens.text)
    open_calls = _skip_code(tokens)
    if open_calls is None and (block := _fenced_block(tokens)):
        start, end = block
        tokens.restart(start, end)
        open_calls = _skip_code(tokens)
    if open_calls is None:
        # No object follows, so whatever is wrong is best told from the start.
        tokens.restart(start, end)
    if tokens.kind == "end":
        raise Unreadable(_("There is nothing to read: the text is empty."))
    if start:
        tokens.note(_("Only what is inside the code fence was read."))
    return open_calls or 0


def leave_wrapping(tokens: Tokens, open_calls: int) -> None:
    """Refuses anything after the object but its wrapping's end: more code might change it."""
    if tokens.spelling == "as":
        tokens.advance()
        tokens.skip("word")
    tokens.skip(",")
    while open_calls and tokens.skip(")"):
        open_calls -= 1
        tokens.skip(",")
    tokens.skip(";")
    if tokens.kind != "end":
        raise tokens.fault(_("More follows the object. Give one object, with nothing after it."))


def _skip_code(tokens: Tokens) -> int | None:
    """Moves to an object's `{` and counts the calls on the way. None if there is no such way."""
    start, open_calls = tokens.position, 0
    while tokens.kind != "{":
        word = tokens.spelling
        if tokens.skip("("):
            open_calls += 1
        elif not tokens.skip("word"):
            return None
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
    return open_calls


def _fenced_block(tokens: Tokens) -> tuple[int, int] | None:
    """Where the one fenced block starts and ends."""
    text = tokens.text
    opening = _OPENING_FENCE.search(text)
    if not opening:
        return None
    closing = _CLOSING_FENCE.search(text, opening.end())
    if not closing:
        return opening.end(), len(text)
    if second := _OPENING_FENCE.search(text, closing.end()):
        raise tokens.fault(_("A second code fence starts here. Give one only."), second.start(1))
    return opening.end(), closing.start()
