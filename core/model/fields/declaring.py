"""How a chapter declares its input: frozen dataclasses whose defaults say each field's kind."""

import dataclasses
from dataclasses import replace
from typing import Any

from .. import paths
from ..mistakes import DefinitionError
from ..parts import Part
from .containers import Map, Rows, Section
from .field import Field
from .values import Choice, LongText, Names, Number, Text, TextOrNames, YesNo


def text(
    part: Part,
    *values: str,
    compared_with: str | None = None,
    required: bool = False,
    unique: bool = False,
) -> Any:
    return _declare(Text(part, values, required=required, unique=unique), compared_with)


def long_text(part: Part, *values: str) -> Any:
    return _declare(LongText(part, values))


def choice(
    part: Part,
    *values: str,
    compared_with: str | None = None,
    closed: bool = False,
    required: bool = False,
    other: str = "",
) -> Any:
    """A closed choice must be one of its values. An open one keeps any, such as `other`."""
    unlisted = (other,) if other else ()
    field = Choice(part, values, required=required or closed, closed=closed, unlisted=unlisted)
    return _declare(field, compared_with)


def yes_no(part: Part, usual: bool = True) -> Any:
    return _declare(YesNo(part, (usual, not usual)))


def number(part: Part, *values: int, least: int | None = 1, required: bool = True) -> Any:
    """A whole number. Where it is not required, a check sees a blank as None."""
    return _declare(Number(part, values, required=required, least=least))


def names(part: Part, *values: str, compared_with: str | None = None) -> Any:
    return _declare(Names(part, values), compared_with)


def text_or_names(part: Part, *values: str) -> Any:
    return _declare(TextOrNames(part, values))


def section(record: type, *, optional: bool = False) -> Any:
    return _declare(replace(_section(record), optional=optional))


def rows(part: Part, record: type) -> Any:
    """The part says what adding or removing a row means."""
    return _declare(Rows(part, children={"*": replace(_section(record), part=part, is_row=True)}))


def mapping(value: Any) -> Any:
    """Maps the user's own names to values of one declared kind: `mapping(text(REQUEST))`."""
    return _declare(Map(children={"*": value.metadata["field"]}))


def schema_of(record: type, *, snake_case: bool = False) -> Field:
    return _placed(_section(record), "", snake_case)


def fields_of(record: type, at: str, *, snake_case: bool = False) -> tuple[str, ...]:
    """The paths of the fields in the section at a path, and in the sections within it."""
    return tuple(
        f"{at}.{field.pattern}"
        for field in schema_of(record, snake_case=snake_case).walk()
        if not isinstance(field, Section) and "*" not in field.pattern
    )


def _declare(field: Field, compared_with: str | None = None) -> Any:
    if compared_with is not None:
        field = replace(field, compared_with=tuple(compared_with.split()), states_comparisons=True)
    return dataclasses.field(metadata={"field": field})


def _section(record: type) -> Section:
    children = {}
    for declared in dataclasses.fields(record):
        key = paths.key_of(declared.name)
        where = f"{record.__module__}: {record.__name__}.{declared.name}"
        if "field" not in declared.metadata:
            raise DefinitionError(f"{where} has no kind, such as text(...)")
        if paths.attribute_of(key) != declared.name:
            raise DefinitionError(f"{where} must be called {paths.attribute_of(key)}")
        children[key] = replace(declared.metadata["field"], attribute=declared.name)
    return Section(record=record, children=children)


def _placed(field: Field, pattern: str, snake_case: bool) -> Field:
    children = {}
    for key, child in field.children.items():
        own = child.attribute.rstrip("_") if snake_case and key != "*" else key
        children[own] = _placed(child, f"{pattern}.{own}".lstrip("."), snake_case)
    return replace(field, pattern=pattern, children=children)
