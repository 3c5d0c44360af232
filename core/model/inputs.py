"""From plain data to a tidy scenario, and from that to a chapter's typed input."""

from typing import Any

from .fields import Field, Problem


def tidy(schema: Field, data: Any) -> Any:
    """The scenario without blanks, unknown keys or outer white space: it decides the same.

    A value of the wrong type stays as it is. So do blank rows, and a map's names with no value.
    """
    return (schema.tidy(data) or {}) if isinstance(data, dict) else data


def typed(schema: Field, scenario: Any) -> tuple[Any, list[Problem]]:
    """The typed input of a tidy scenario, and its problems. A wrong type is read as blank."""
    problems: list[Problem] = []
    if scenario is None:
        return schema.typed(None, "", []), [Problem("", "wrong_type")]
    return schema.typed(scenario, "", problems), problems


def retyped(schema: Field, scenario: Any, old: Any, old_typed: Any) -> tuple[Any, list[Problem]]:
    """As `typed`, for an edited copy of a scenario that had no problems. Reads only what is new."""
    problems: list[Problem] = []
    values = [
        getattr(old_typed, child.attribute)
        if scenario.get(key) is old.get(key)
        else child.typed(scenario.get(key), key, problems)
        for key, child in schema.children.items()
    ]
    return type(old_typed)(*values), problems


def plain(record: Any, field: Field) -> dict[str, Any]:
    """A flat typed section as plain data again, without its blank fields."""
    values = ((key, getattr(record, child.attribute)) for key, child in field.children.items())
    return {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in values
        if value or value is False
    }
