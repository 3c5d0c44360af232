"""From plain data to a tidy scenario, and from that to a chapter's typed input."""

from dataclasses import dataclass
from typing import Any, Literal

from . import paths
from .fields import Field, Kind

Reason = Literal["wrong_type", "required", "not_listed", "too_small", "repeated"]

_TEXTS = (Kind.TEXT, Kind.CHOICE, Kind.LONG_TEXT)
_BLANKS: dict[Kind, Any] = {Kind.YES_NO: None, Kind.NUMBER: 0, Kind.NAMES: (), Kind.ROWS: ()}


@dataclass(frozen=True)
class Problem:
    path: str
    reason: Reason


def tidy(schema: Field, data: Any) -> Any:
    """The scenario without blanks, unknown keys or outer white space: it decides the same.

    A value of the wrong type stays as it is. So do blank rows, and a map's names with no value.
    """
    return (_tidy(schema, data) or {}) if isinstance(data, dict) else data


def _tidy(field: Field, value: Any) -> Any:
    if field.record and isinstance(value, dict):
        return _tidy_section(field, value) or None
    kind = field.kind
    if isinstance(value, str):
        if kind is Kind.LONG_TEXT:
            return value.replace("\r\n", "\n").replace("\r", "\n") or None
        return value.strip() or None
    if isinstance(value, dict) and kind is Kind.MAP:
        return _tidy_map(field.item, value) or None
    if isinstance(value, list) and kind is Kind.ROWS:
        return [{} if (row := _tidy(field.item, raw)) is None else row for raw in value] or None
    if isinstance(value, list) and kind in (Kind.NAMES, Kind.TEXT_OR_NAMES):
        items = [item.strip() if isinstance(item, str) else item for item in value]
        return [item for item in items if item is not None and item != ""] or None
    if isinstance(value, float) and kind is Kind.NUMBER and value.is_integer():
        return int(value)
    return value


def _tidy_section(field: Field, section: dict[Any, Any]) -> dict[str, Any]:
    tidied = {}
    for key, child in field.children.items():
        value = section.get(key)
        if child.takes_any_line and type(value) is str:
            if value := value.strip():
                tidied[key] = value
        elif value is not None and (value := _tidy(child, value)) is not None:
            tidied[key] = value
    return tidied


def _tidy_map(item: Field, value: dict[Any, Any]) -> dict[str, Any]:
    named = [(str(name), _tidy(item, raw)) for name, raw in value.items() if str(name).strip()]
    stripped = {name.strip(): tidied for name, tidied in named}
    # Names that differ only in outer space stay apart, so that `typed` can report them.
    return stripped if len(stripped) == len(named) else dict(named)


def typed(schema: Field, scenario: Any) -> tuple[Any, list[Problem]]:
    """The typed input of a tidy scenario, and its problems. A wrong type is read as blank."""
    problems: list[Problem] = []
    if scenario is None:
        return _typed(schema, None, "", []), [Problem("", "wrong_type")]
    return _typed(schema, scenario, "", problems), problems


def retyped(schema: Field, scenario: Any, old: Any, old_typed: Any) -> tuple[Any, list[Problem]]:
    """As `typed`, for an edited copy of a scenario that had no problems. Reads only what is new."""
    problems: list[Problem] = []
    values = [
        getattr(old_typed, child.attribute)
        if scenario.get(key) is old.get(key)
        else _typed(child, scenario.get(key), key, problems)
        for key, child in schema.children.items()
    ]
    return type(old_typed)(*values), problems


def has_right_type(field: Field, value: Any) -> bool:
    """Whether a value that is not blank suits its field. What a container holds is not judged."""
    kind = field.kind
    if kind in _TEXTS:
        return isinstance(value, str)
    if kind is Kind.SECTION or kind is Kind.MAP:
        return isinstance(value, dict)
    if kind is Kind.YES_NO:
        return isinstance(value, bool)
    if kind is Kind.NUMBER:
        return type(value) is int
    if kind is Kind.ROWS:
        return isinstance(value, list)
    if isinstance(value, list):
        return all(isinstance(item, str) for item in value)
    return kind is Kind.TEXT_OR_NAMES and isinstance(value, str)


def _typed(field: Field, value: Any, path: str, problems: list[Problem]) -> Any:
    if field.record and type(value) is dict:
        return _typed_section(field, field.record, value, path, problems)
    kind = field.kind
    if value is None:
        if field.required:
            problems.append(Problem(path, "required"))
    elif not has_right_type(field, value):
        problems.append(Problem(path, "wrong_type"))
        if kind is Kind.NAMES and isinstance(value, list):
            return tuple(item for item in value if isinstance(item, str))
        return _typed(field, None, path, [])

    if field.record:
        return _typed_section(field, field.record, value or {}, path, problems)
    if kind is Kind.MAP:
        return _typed_map(field.item, value or {}, path, problems)
    if value is None:
        return _BLANKS.get(kind, "")
    if kind is Kind.ROWS:
        return _typed_rows(field.item, value, path, problems)
    if field.closed and value not in field.values:
        problems.append(Problem(path, "not_listed"))
    elif kind is Kind.NUMBER and value < 1:
        problems.append(Problem(path, "too_small"))
    return tuple(value) if isinstance(value, list) else value


def _typed_section(
    field: Field, record: type, section: dict[str, Any], path: str, problems: list[Problem]
) -> Any:
    prefix = f"{path}." if path else ""
    values = []
    for key, child in field.children.items():
        value = section.get(key)
        if not (child.takes_any_line and type(value) is str):
            value = _typed(child, value, prefix + key, problems)
        values.append(value)
    return record(*values)


def _typed_rows(item: Field, rows: list[Any], path: str, problems: list[Problem]) -> Any:
    unique = {key: set[str]() for key, child in item.children.items() if child.unique}
    records = []
    for index, row in enumerate(rows):
        record = _typed(item, row, f"{path}.{index}", problems)
        for key, seen in unique.items():
            name = getattr(record, item.children[key].attribute)
            if name and name in seen:
                problems.append(Problem(f"{path}.{index}.{key}", "repeated"))
            seen.add(name)
        records.append(record)
    return tuple(records)


def _typed_map(item: Field, entries: dict[str, Any], path: str, problems: list[Problem]) -> Any:
    values = {}
    for name, value in entries.items():
        if name.strip() in values:
            problems.append(Problem(paths.join(path, name), "repeated"))
        values[name.strip()] = _typed(item, value, paths.join(path, name), problems)
    return values


def plain(record: Any, field: Field) -> dict[str, Any]:
    """A flat typed section as plain data again, without its blank fields."""
    values = ((key, getattr(record, child.attribute)) for key, child in field.children.items())
    return {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in values
        if value or value is False
    }
