"""How a chapter declares its input: frozen dataclasses whose defaults say each field's kind.

A field's `values` are the usual ones, which fixes and exercises try, best first. `like` names the
fields that it is compared with, whose values are tried before those.
"""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import Any

from . import paths
from .parts import FIXED, Part


class Kind(StrEnum):
    TEXT = "text"
    LONG_TEXT = "long_text"
    CHOICE = "choice"
    YES_NO = "yes_no"
    NUMBER = "number"
    NAMES = "names"
    TEXT_OR_NAMES = "text_or_names"
    SECTION = "section"
    ROWS = "rows"
    MAP = "map"


@dataclass(frozen=True, eq=False)
class Field:
    kind: Kind
    part: Part = FIXED
    values: tuple[Any, ...] = ()
    like: tuple[str, ...] = ()
    required: bool = False
    closed: bool = False
    unique: bool = False
    optional: bool = False
    # Values outside an open choice's list that are worth trying too.
    unlisted: tuple[str, ...] = ()
    # A section has a dataclass and children. Rows and maps have one child, `*`.
    record: type | None = None
    children: Mapping[str, "Field"] = dataclasses.field(default_factory=dict)
    attribute: str = ""
    pattern: str = ""

    @cached_property
    def item(self) -> "Field":
        """What one row, or one value of a map, is."""
        return self.children["*"]

    @cached_property
    def takes_any_line(self) -> bool:
        """True of most fields, so readers give them a short cut."""
        return self.kind in (Kind.TEXT, Kind.CHOICE) and not self.closed

    def walk(self) -> Iterator["Field"]:
        """Every field below this one, in order."""
        for child in self.children.values():
            yield child
            yield from child.walk()


def text(
    part: Part, *values: str, like: str = "", required: bool = False, unique: bool = False
) -> Any:
    return _declare(Field(Kind.TEXT, part, values, _patterns(like), required, unique=unique))


def long_text(part: Part, *values: str) -> Any:
    return _declare(Field(Kind.LONG_TEXT, part, values))


def choice(part: Part, *values: str, like: str = "", closed: bool = False, other: str = "") -> Any:
    """A closed choice must be one of its values. An open one keeps any, such as `other`."""
    field = Field(Kind.CHOICE, part, values, _patterns(like), required=closed, closed=closed)
    return _declare(replace(field, unlisted=(other,) if other else ()))


def yes_no(part: Part, usual: bool = True) -> Any:
    return _declare(Field(Kind.YES_NO, part, (usual, not usual)))


def number(part: Part, *values: int) -> Any:
    """A whole number from 1, required."""
    return _declare(Field(Kind.NUMBER, part, values, required=True))


def names(part: Part, *values: str, like: str = "") -> Any:
    return _declare(Field(Kind.NAMES, part, values, _patterns(like)))


def text_or_names(part: Part, *values: str) -> Any:
    return _declare(Field(Kind.TEXT_OR_NAMES, part, values))


def section(record: type, *, optional: bool = False) -> Any:
    return _declare(replace(_section(record), optional=optional))


def rows(part: Part, record: type) -> Any:
    """The part says what adding or removing a row means."""
    return _declare(Field(Kind.ROWS, part, children={"*": replace(_section(record), part=part)}))


def mapping(value: Any) -> Any:
    """Maps the user's own names to values of one declared kind, as in `mapping(yes_no(FACT))`."""
    return _declare(Field(Kind.MAP, children={"*": value.metadata["field"]}))


def schema_of(record: type) -> Field:
    return _placed(_section(record), "")


@lru_cache(maxsize=4096)
def find(schema: Field, path: str) -> Field:
    """The field at a path or pattern. Raises KeyError if there is none."""
    field = schema
    for step in paths.split(path):
        field = field.children[step if field.kind is Kind.SECTION else "*"]
    return field


@lru_cache(maxsize=4096)
def row_of(schema: Field, path: str) -> str:
    """The path of the row that the path lies in, or an empty string."""
    while path := paths.parent(path):
        if find(schema, paths.parent(path)).kind is Kind.ROWS:
            break
    return path


def _declare(field: Field) -> Any:
    return dataclasses.field(metadata={"field": field})


def _patterns(spaced: str) -> tuple[str, ...]:
    return tuple(spaced.split())


def _section(record: type) -> Field:
    children = {
        _camel_case(declared.name): replace(declared.metadata["field"], attribute=declared.name)
        for declared in dataclasses.fields(record)
    }
    return Field(Kind.SECTION, record=record, children=children)


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def _placed(field: Field, pattern: str) -> Field:
    children = {
        key: _placed(child, f"{pattern}.{key}".lstrip(".")) for key, child in field.children.items()
    }
    return replace(field, pattern=pattern, children=children)
