"""From two tidy scenarios to the edits between them, and back. Rows keep their first numbers."""

from collections.abc import Iterator, Sequence
from typing import Any

from ..explain.compare import row_origins
from ..explain.edits import Edit
from ..model import paths
from ..model.conditions import lacking
from ..model.fields import Field, Map, Names, Rows
from ..model.parts import REQUEST, Effect, Verb


def edits_between(field: Field, before: Any, after: Any, path: str = "") -> Iterator[Edit]:
    def edit(verb: Verb, value: Any) -> Edit:
        return Edit(path, field, verb, value, after, field.part.effect(verb, before, value))

    if before == after and type(before) is type(after):
        return
    if any(value is not None and not field.has_right_type(value) for value in (before, after)):
        # No action gives a rule or a fact a value of the wrong type.
        effect = Effect.FREE if field.part is REQUEST and not field.children else Effect.SUPPOSED
        yield Edit(path, field, "set", after, after, effect)
    elif isinstance(field, Rows):
        origins = row_origins(field.item, before or [], after or [])
        pairs = {old: new for new, old in origins.items()}
        for index, row in enumerate(before or []):
            at = paths.join(path, index)
            if index in pairs:
                yield from edits_between(field.item, row, after[pairs[index]], at)
            else:
                effect = field.part.effect("remove", before, row)
                yield Edit(at, field.item, "remove", row, None, effect)
        yield from (edit("add", row) for n, row in enumerate(after or []) if n not in origins)
    elif field.children:
        old, new = before or {}, after or {}
        for key in {**old, **new} if isinstance(field, Map) else field.children:
            at = paths.join(path, key)
            yield from edits_between(field.child(key), old.get(key), new.get(key), at)
    elif isinstance(field, Names):
        yield from (edit("remove", name) for name in lacking(before or [], after or []))
        yield from (edit("add", name) for name in lacking(after or [], before or []))
    else:
        yield edit("clear" if after is None else "set", after)


def applied(scenario: Any, edits: Sequence[Edit]) -> Any:
    """The edits are in the form's order, and any of them may be left out."""
    for edit in edits:
        if not edit.removes_row:
            scenario = paths.put(scenario, edit.path, _value_after(edit, scenario))
    # From the last, so that each row still has its number.
    for edit in reversed(edits):
        if edit.removes_row:
            scenario = edit.apply(scenario)
    return scenario


def _value_after(edit: Edit, scenario: Any) -> Any:
    """What the path holds after the edit, whatever other edits have done to it."""
    held = paths.get(scenario, edit.path)
    items = held if isinstance(held, list) else []
    if edit.verb == "add":
        return items if edit.value in items else [*items, edit.value]
    if edit.verb == "remove":
        return [item for item in items if item != edit.value]
    return edit.value
