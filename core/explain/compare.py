"""Two decisions of one chapter: the fields that differ, and where their paths part."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..model import paths
from ..model.fields import Field, Rows, Section
from .trace import Decision, Step


@dataclass(frozen=True)
class Difference:
    path: str
    field: Field
    before: Any
    after: Any


def differences(field: Field, before: Any, after: Any, path: str = "") -> Iterator[Difference]:
    """Of two tidy scenarios, in the form's order. A row that only one has is one difference."""
    comparable = all(value is None or field.has_right_type(value) for value in (before, after))
    if not field.children or not comparable:
        if before != after or type(before) is not type(after):
            yield Difference(path, field, before, after)
    elif isinstance(field, Rows):
        yield from _row_differences(field.item, before or [], after or [], path)
    else:
        before, after = before or {}, after or {}
        for key in field.children if isinstance(field, Section) else before | after:
            child = field.child(key)
            yield from differences(child, before.get(key), after.get(key), paths.join(path, key))


def _row_differences(
    item: Field, old: list[Any], new: list[Any], path: str
) -> Iterator[Difference]:
    # Rows that only moved up or down, because one above them came or went, do not differ.
    while len(old) != len(new) and old and new and old[-1] == new[-1]:
        old, new = old[:-1], new[:-1]
    for index in range(max(len(old), len(new))):
        at = paths.join(path, index)
        if index < min(len(old), len(new)):
            yield from differences(item, old[index], new[index], at)
        else:
            yield Difference(at, item, paths.get(old, str(index)), paths.get(new, str(index)))


def parting_step(one: Decision, other: Decision) -> tuple[Step, Decision] | None:
    """The first check at which one path leaves the other, and whose path it is that leaves."""
    ours, theirs = _exits(one), _exits(other)
    for place in sorted(ours.keys() ^ theirs.keys()):
        return (ours[place], one) if place in ours else (theirs[place], other)
    return None


def _exits(decision: Decision) -> dict[tuple[int, int, int], Step]:
    """The steps that decided the scenario or a row, by their place in the table."""
    table = decision.chapter.table
    exits = {}
    for step in decision.steps:
        if step.state in ("decided", "fate"):
            inner, row = step.visit.table, step.visit.row
            if inner:
                exits[table.index(inner), row, inner.checks.index(step.check)] = step
            else:
                exits[table.index(step.check) if step.check in table else -1, 0, 0] = step
    return exits
