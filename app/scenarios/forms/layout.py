"""The controls that a form has, given how many rows each of its lists has."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ...bridge import core

Field = core.model.fields.Field
Kind = core.model.fields.Kind

# A map is edited as rows of a name and a value.
ENTRY = Field(Kind.SECTION)
ENTRY_NAME = Field(Kind.TEXT)

# What follows a control's name to name its companions.
OTHER = "~other"  # the box for a value that a choice does not list
IS_LIST = "~list"  # says that a text is a list of names
KEPT = "~kept"  # the JSON of a value that the control cannot hold
# The value of the radio button that points to the box. No tidy value is a space.
SEE_OTHER = " "

_MOST_ROWS_CACHED = 16


@dataclass(frozen=True, eq=False)
class Control:
    """Its name is its field's path, except that a map's entries are numbered like rows."""

    name: str
    key: str
    field: Field
    children: tuple["Control", ...] = ()
    # False if it has so many rows that nothing made from it is worth keeping.
    common: bool = True

    @cached_property
    def is_input(self) -> bool:
        return self.field.kind not in (Kind.SECTION, Kind.ROWS, Kind.MAP)

    @cached_property
    def by_name(self) -> Mapping[str, "Control"]:
        return {control.name: control for control in self._walk()}

    @cached_property
    def inputs(self) -> tuple["Control", ...]:
        return tuple(control for control in self._walk() if control.is_input)

    def _walk(self) -> Iterator["Control"]:
        yield self
        for child in self.children:
            yield from child._walk()


def layout_of(schema: Field, rows: Mapping[str, int]) -> Control:
    if sum(rows.values()) > _MOST_ROWS_CACHED:
        return Control("", "", schema, _control(schema, "", "", rows).children, common=False)
    return _common_layout(schema, tuple(rows.items()))


@lru_cache(maxsize=128)
def _common_layout(schema: Field, rows: tuple[tuple[str, int], ...]) -> Control:
    return _control(schema, "", "", dict(rows))


def _control(field: Field, name: str, key: str, rows: Mapping[str, int]) -> Control:
    numbers = [str(number) for number in range(rows.get(name, 0))]
    if field.kind is Kind.ROWS:
        children = [_control(field.item, f"{name}.{n}", n, rows) for n in numbers]
    elif field.kind is Kind.MAP:
        children = [_entry(field.item, f"{name}.{n}", n, rows) for n in numbers]
    else:
        children = [
            _control(child, core.model.paths.join(name, step), step, rows)
            for step, child in field.children.items()
        ]
    return Control(name, key, field, tuple(children))


def _entry(item: Field, name: str, key: str, rows: Mapping[str, int]) -> Control:
    value = _control(item, f"{name}.value", "value", rows)
    return Control(name, key, ENTRY, (Control(f"{name}.name", "name", ENTRY_NAME), value))
