"""The single changes that are worth trying on a field of a tidy scenario."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from . import paths
from .fields import Field, Kind, find
from .inputs import has_right_type
from .limits import MAX_ROWS
from .parts import FIXED, Effect, Verb
from .paths import Focus


@dataclass(frozen=True, slots=True)
class Edit:
    """`value` is what is set, added or removed; `after` is what the path then holds."""

    path: str
    field: Field
    verb: Verb
    value: Any
    after: Any
    effect: Effect

    def apply(self, scenario: Any) -> Any:
        return paths.put(scenario, self.path, self.after)


@dataclass(frozen=True)
class Editor:
    """Offers edits. `translations` puts the chapter's usual values into the reader's language."""

    schema: Field
    translations: Mapping[str, str]

    def edits(
        self, scenario: Any, path: str, focus: Focus, *, invalid: bool = False
    ) -> Iterator[Edit]:
        """Best first. A row's own path offers its removal, and a list of rows a new row."""
        field = find(self.schema, path)
        before = paths.get(scenario, path)
        mistyped = before is not None and not has_right_type(field, before)
        usable = None if mistyped else before
        for verb, value, after in self._moves(field, path, usable, scenario, focus):
            effect = field.part.effect(verb, usable, value)
            # Saying what a fixed fact is, where the input failed to, changes nothing in the world.
            corrects = invalid and field.part is FIXED
            yield Edit(path, field, verb, value, after, Effect.FREE if corrects else effect)
        if (mistyped or (invalid and before is not None)) and not field.required:
            yield Edit(path, field, "clear", None, None, Effect.FREE)

    def compared_values(self, field: Field, scenario: Any, focus: Focus) -> list[str]:
        """The names in the fields that this one is compared with, the rows in focus first."""
        found: list[Any] = []
        for rows in (focus, {}) if focus else ({},):
            for path in paths.expand(field.like, scenario, rows):
                value = paths.get(scenario, path)
                found += value if isinstance(value, list | dict) else [value]
        return list(dict.fromkeys(name for name in found if isinstance(name, str)))

    def _values(self, field: Field, scenario: Any, focus: Focus) -> list[Any]:
        usual = [self.translations.get(value, value) for value in field.values + field.unlisted]
        if not field.like:
            return usual
        return list(dict.fromkeys([*self.compared_values(field, scenario, focus), *usual]))

    def _moves(
        self, field: Field, path: str, before: Any, scenario: Any, focus: Focus
    ) -> Iterator[tuple[Verb, Any, Any]]:
        if field.kind is Kind.NAMES:
            yield from _list_moves(before or [], self._values(field, scenario, focus))
        elif field.kind is Kind.ROWS:
            if len(before or ()) < MAX_ROWS:
                row = self._new_row(field.item, scenario, focus)
                yield "add", row, [*(before or ()), row]
        elif field.kind is Kind.SECTION:
            if before is not None and path and self._is_row(path):
                yield "remove", before, None
        elif field.kind is not Kind.MAP:
            for value in self._unused(field, scenario, focus):
                if value != before:
                    yield "set", value, value
            if before is not None and not field.required:
                yield "clear", None, None

    def _is_row(self, path: str) -> bool:
        return find(self.schema, paths.parent(path)).kind is Kind.ROWS

    def _unused(self, field: Field, scenario: Any, focus: Focus) -> list[Any]:
        values = self._values(field, scenario, focus)
        if not field.unique:
            return values
        used = [paths.get(scenario, path) for path in paths.expand([field.pattern], scenario, {})]
        numbered = (f"{field.values[0]}-{number}" for number in range(2, len(used) + 3))
        return [value for value in values if value not in used] or [
            next(value for value in numbered if value not in used)
        ]

    def _new_row(self, item: Field, scenario: Any, focus: Focus) -> dict[str, Any]:
        """A row with the best value of each field, among those that an action could give it."""
        row = {}
        for key, child in item.children.items():
            values = self._unused(child, scenario, focus)
            real = [v for v in values if child.part.effect("set", None, v) is not Effect.SUPPOSED]
            if best := (real or values)[:1]:
                row[key] = best if child.kind is Kind.NAMES else best[0]
        return row


def _list_moves(items: list[str], values: list[str]) -> Iterator[tuple[Verb, Any, Any]]:
    def removal(item: str) -> tuple[Verb, Any, Any]:
        return "remove", item, [other for other in items if other != item] or None

    present, wanted = dict.fromkeys(items), set(values)
    yield from (removal(item) for item in present if item not in wanted)
    if len(items) < MAX_ROWS:
        yield from (("add", value, [*items, value]) for value in values if value not in present)
    yield from (removal(item) for item in present if item in wanted)
