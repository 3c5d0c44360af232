"""The size limits of a scenario. Evaluators have none; whatever takes input from people does."""

import json
import re
from typing import Any, Literal

from . import paths
from .fields import Field, LongText, Map, Rows, Section

MAX_BYTES = 1_048_576
MAX_TEXT = 2_000
MAX_LONG_TEXT = 50_000
MAX_ROWS = 200
MAX_DEPTH = 32
# A one-line input cannot hold these: a browser changes them, or cannot be sent them.
NOT_IN_LINE = re.compile("[\0\r\n\ud800-\udfff]")

Limit = Literal["bytes", "text", "rows", "depth"]

_COMPACT = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), allow_nan=False)


class TooLarge(ValueError):
    """Something is past a limit. `path` is empty if it is the scenario as a whole."""

    def __init__(self, limit: Limit, maximum: int, path: str = "") -> None:
        super().__init__(limit, maximum, path)
        self.limit, self.maximum, self.path = limit, maximum, path


def compact_json(data: Any) -> bytes:
    """The data as it is measured and linked. Half a surrogate pair becomes a JSON escape."""
    return _COMPACT.encode(data).encode("utf-8", "backslashreplace")


def is_plainly_shallow(text: bytes) -> bool:
    """True of JSON with too few brackets to pass the limit on nesting."""
    return text.count(b"{") + text.count(b"[") <= MAX_DEPTH


def check_depth(data: Any, maximum: int = MAX_DEPTH) -> None:
    level = [data]
    for _ in range(maximum):
        level = [
            child
            for value in level
            if isinstance(value, dict | list)
            for child in (value.values() if isinstance(value, dict) else value)
            if isinstance(child, dict | list)
        ]
        if not level:
            return
    raise TooLarge("depth", MAX_DEPTH)


def check_fields(field: Field | None, value: Any, path: str = "") -> None:
    """Raises TooLarge for a text or list past its limit. Unknown keys are not looked at."""
    if isinstance(value, str):
        if len(value) > MAX_TEXT:
            maximum = MAX_LONG_TEXT if isinstance(field, LongText) else MAX_TEXT
            if len(value) - value.count("\r\n") > maximum:
                raise TooLarge("text", maximum, path)
    elif isinstance(value, dict) and isinstance(field, Section):
        for key, child in field.children.items():
            if key in value:
                check_fields(child, value[key], f"{path}.{key}" if path else key)
    elif isinstance(value, dict | list):
        if len(value) > MAX_ROWS:
            raise TooLarge("rows", MAX_ROWS, path)
        holds_items = isinstance(field, Map if isinstance(value, dict) else Rows)
        for name, item in value.items() if isinstance(value, dict) else enumerate(value):
            check_fields(None, name, path)
            if field and holds_items:
                check_fields(field.item, item, paths.join(path, name))
            else:
                check_fields(None, item, path)


def check_scenario(schema: Field, data: Any) -> None:
    """Raises TooLarge past any limit but the one on bytes, which readers apply as they read."""
    check_depth(data)
    check_fields(schema, data)


def check_all(schema: Field, data: Any) -> None:
    """Raises TooLarge past any limit. The data must be shallow enough to write as JSON."""
    text = compact_json(data)
    # Most scenarios are too short for any one value to pass a limit.
    if len(text) > MAX_TEXT or text.count(b",") >= MAX_ROWS or not is_plainly_shallow(text):
        check_scenario(schema, data)
    if len(text) > MAX_BYTES:
        raise TooLarge("bytes", MAX_BYTES)
