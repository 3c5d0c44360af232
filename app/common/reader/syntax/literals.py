"""The value of one token: a text, a number or a bare word."""

import math
import re

from ....web.i18n import _
from ..reading import shown
from .tokens import Tokens

_WORDS = {"true": True, "false": False, "null": None}
_OTHER_WORDS = {"undefined": "null", "None": "null", "True": "true", "False": "false"}
_NUMBER = re.compile(
    r"[+-]?(?:0[xX][0-9a-fA-F_]{1,64}+|(?!0[0-9_])[0-9_]*+\.?+[0-9_]*+(?:[eE][+-]?[0-9]++)?)"
)
# Stops at `${` and at any other escape. JavaScript reads `C:\docs` as `C:docs`, without a word.
_PLAIN_TEXT = re.compile(
    r"""(?> [^\\$]++ | \$(?!\{) | \\[bfnrtv\\/'"`$“”‘’\n] | \\0(?![0-9])
          | \\u[0-9a-fA-F]{4} | \\x[0-9a-fA-F]{2} )*+""",
    re.VERBOSE,
)
_ESCAPE = re.compile(r"\\(u....|x..|.)", re.DOTALL)
_ESCAPED = dict(zip("bfnrtv0", "\b\f\n\r\t\v\0", strict=True)) | {"\n": ""}


def read_string(tokens: Tokens) -> str:
    body = tokens.spelling[1:-1]
    if "\\" not in body and "${" not in body:
        return body
    _check_string(tokens, body)
    try:
        # By way of UTF-16, which joins the two escapes that spell an emoji.
        return _ESCAPE.sub(_unescaped, body).encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeDecodeError:
        raise tokens.fault(_("This text holds half of a character (a lone surrogate).")) from None


def _unescaped(escape: re.Match[str]) -> str:
    letter, digits = escape[1][0], escape[1][1:]
    return chr(int(digits, 16)) if digits else _ESCAPED.get(letter, letter)


def _check_string(tokens: Tokens, body: str) -> None:
    start = 0
    while (plain := _PLAIN_TEXT.match(body, start)) and (stop := plain.end()) < len(body):
        position = tokens.position + 1 + stop
        if body[stop] == "\\":
            message = _(
                "“%(escape)s” is not an escape that is read here. Write a backslash as \\\\.",
                escape=shown(body[stop : stop + 2]),
            )
            raise tokens.fault(message, position)
        if tokens.spelling[0] == "`":
            raise tokens.fault(_("“${…}” is code, which is never run. Write its value."), position)
        start = stop + 1


def read_number(tokens: Tokens) -> int | float:
    try:
        number = _number(tokens.spelling)
    except ValueError:
        number = math.nan
    if isinstance(number, float) and not math.isfinite(number):
        message = _(
            "“%(number)s” is not a number that JSON can hold. If it is text, put it in quotes.",
            number=shown(tokens.spelling),
        )
        raise tokens.fault(message)
    return number


def _number(spelling: str) -> int | float:
    if not _NUMBER.fullmatch(spelling):
        raise ValueError("not a number")
    digits = spelling.replace("_", "").lower()
    is_whole = "x" in digits or digits.lstrip("+-").isdigit()
    return int(digits, 0) if is_whole else float(digits)


def read_word(tokens: Tokens) -> bool | None:
    word = tokens.spelling
    if word in _OTHER_WORDS:
        tokens.note(_("“%(given)s” was read as “%(read)s”.", given=word, read=_OTHER_WORDS[word]))
        word = _OTHER_WORDS[word]
    if word not in _WORDS:
        message = _(
            "“%(word)s” is not a value. If it is text, put it in quotes. "
            "If it is a variable or a call, write its value: code is never run.",
            word=shown(word),
        )
        raise tokens.fault(message)
    return _WORDS[word]
