"""From a text or file to plain data, whatever it is data of."""

import json
import math
from typing import Any

from ...bridge import core
from ...web.messages import limit_message
from .encoding import decode
from .objects import read_value
from .reading import Reading, Unreadable
from .tokens import Tokens
from .wrapping import enter_wrapping, leave_wrapping


def read_text(raw: bytes | str) -> Reading:
    """Reads JSON or a JavaScript object, bare or wrapped, and runs nothing. Raises Unreadable."""
    try:
        decoded = decode(raw)
        try:
            parsed = Reading(_CLEAN_JSON.decode(decoded.data), [])
        except (ValueError, RecursionError):
            parsed = _read_forgivingly(decoded.data)
        core.model.limits.check_depth(parsed.data)
    except core.model.limits.TooLarge as error:
        raise Unreadable(limit_message(error)) from error
    return Reading(parsed.data, decoded.notes + parsed.notes)


def _read_forgivingly(text: str) -> Reading:
    tokens = Tokens(text)
    closers = enter_wrapping(tokens)
    data = read_value(tokens)
    leave_wrapping(tokens, closers)
    return Reading(data, list(tokens.notes.values()))


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = dict(pairs)
    if len(entries) < len(pairs):
        raise ValueError("a key is repeated")
    return entries


def _finite(spelling: str) -> float:
    if not math.isfinite(number := float(spelling)):
        raise ValueError("a number is not finite")
    return number


# What this refuses is read again token by token, which can say where the fault is.
_CLEAN_JSON = json.JSONDecoder(
    object_pairs_hook=_without_repeats, parse_float=_finite, parse_constant=_finite
)
