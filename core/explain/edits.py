"""The single changes that are worth trying on a field of a tidy scenario."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

from ..model import paths
from ..model.checks import lacking
from ..model.fields import Field, Kind, find
from ..model.inputs import has_right_type
from ..model.limits import MAX_ROWS
from ..model.parts import ALLOWS, FIXED, Effect, Rule, Verb
from ..model.paths import Focus


@dataclass(frozen=True, slots=True)
class Edit:
    """`value` is what is set, added or removed; `after` is what the path then holds."""

    path: str
    field: Field
    verb: Verb
    value: Any
    after: Any
    effect: Effect

    @property
    def removes_row(self) -> bool:
        return self.verb == "remove" and self.field.kind is Kind.SECTION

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
        """Best first. A row's own path offers its removal, and a list of rows a new row.

        A list of names that has items in focus offers only their removal.
        """
        field = find(self.schema, path)
        before = paths.get(scenario, path)
        mistyped = before is not None and not has_right_type(field, before)
        usable = None if mistyped else before
        meant = _plainly_meant(field, before) if mistyped else None
        if meant is not None:
            yield Edit(path, field, "set", meant, meant, Effect.FREE)
            # A list made afresh would lose its names, and with them a rule or a fact.
            if field.kind is Kind.NAMES:
                return
        for verb, value, after in self._moves(field, path, usable, scenario, focus):
            effect = field.part.effect(verb, usable, value)
            # Saying what a fixed fact or a required rule is, where the input failed to, changes
            # nothing in the world.
            unstated_rule = isinstance(field.part, Rule) and field.required and usable is None
            corrects = invalid and (field.part is FIXED or unstated_rule)
            yield Edit(path, field, verb, value, after, Effect.FREE if corrects else effect)
        unusable = mistyped or (invalid and before is not None and not field.children)
        if unusable and not field.required:
            drops_demand = isinstance(field.part, Rule) and field.part.demands
            effect = Effect.LOOSENS if drops_demand else Effect.FREE
            if field.kind is Kind.SECTION and self._is_row(path):
                yield Edit(path, field, "remove", before, None, effect)
            else:
                yield Edit(path, field, "clear", None, None, effect)

    def alignments(self, scenario: Any, path: str, focus: Focus) -> Iterator[list[Edit]]:
        """Two runs of edits to a list of names: drop all that its counterpart lacks; add the rest.

        A check that compares two lists stays in the way until the last such edit is made.
        """
        field, items = find(self.schema, path), paths.get(scenario, path) or []
        if not field.like or path in focus or not has_right_type(field, items):
            return
        wanted = [name for like in field.like for name in _names_at(like, scenario, focus)]
        yield list(_run(field, path, items, "remove", lacking(items, wanted)))
        yield list(_run(field, path, items, "add", lacking(wanted, items)))

    def compared_values(self, field: Field, scenario: Any, focus: Focus) -> list[str]:
        """The names in the fields that this one is compared with, the rows in focus first."""
        return list(dict.fromkeys(_compared(field, scenario, focus)))

    def _values(self, field: Field, scenario: Any, focus: Focus) -> Iterator[Any]:
        """Each once, and only as it is asked for: a later one may take a look at every row."""
        usual = (self.translations.get(value, value) for value in field.values + field.unlisted)
        seen = set()
        for value in chain(_compared(field, scenario, focus), usual):
            if value not in seen:
                seen.add(value)
                yield value

    def _moves(
        self, field: Field, path: str, before: Any, scenario: Any, focus: Focus
    ) -> Iterator[tuple[Verb, Any, Any]]:
        if field.kind is Kind.NAMES and path in focus:
            yield from (_removal(before, item) for item in focus[path] if item in (before or ()))
        elif field.kind is Kind.NAMES:
            yield from _list_moves(field, before or [], list(self._values(field, scenario, focus)))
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

    def _unused(self, field: Field, scenario: Any, focus: Focus) -> Iterator[Any]:
        values = self._values(field, scenario, focus)
        if not field.unique:
            return values
        used = set(_names_at(field.pattern, scenario, {}))
        numbered = (f"{field.values[0]}-{number}" for number in count(2))
        free = [value for value in values if value not in used]
        return iter(free or [next(value for value in numbered if value not in used)])

    def _new_row(self, item: Field, scenario: Any, focus: Focus) -> dict[str, Any]:
        """A row with the best value of each field, among those that an action could give it."""
        row = {}
        for key, child in item.children.items():
            values = self._unused(child, scenario, focus)
            best = next(values, None)
            if child.part is not FIXED:
                real = (v for v in chain([best], values) if _is_real(child, v))
                best = next(real, best)
            if best is not None:
                row[key] = [best] if child.kind is Kind.NAMES else best
        return row


def _is_real(field: Field, value: Any) -> bool:
    return field.part.effect("set", None, value) is not Effect.SUPPOSED


def _compared(field: Field, scenario: Any, focus: Focus) -> Iterator[str]:
    for rows in (focus, {}) if focus else ({},):
        for pattern in field.like:
            yield from _names_at(pattern, scenario, rows)


def _names_at(pattern: str, scenario: Any, focus: Focus) -> Iterator[str]:
    for value in paths.values(pattern, scenario, focus):
        if isinstance(value, str):
            yield value
        elif isinstance(value, list | dict):
            # What lies inside a value of the wrong type has not been tidied.
            yield from filter(None, (name.strip() for name in value if isinstance(name, str)))


def _plainly_meant(field: Field, value: Any) -> Any:
    """A value of the wrong type in the right one, such as "10" as 10; None if that is unclear."""
    if field.kind is Kind.NAMES and isinstance(value, str):
        return [value]
    if field.kind is Kind.NAMES and isinstance(value, list):
        return [str(item) for item in value if type(item) in (str, int)] or None
    if field.kind is Kind.YES_NO and isinstance(value, str):
        return {"true": True, "false": False}.get(value.lower())
    if field.kind is Kind.NUMBER and isinstance(value, str):
        return int(value) if value.isdecimal() and len(value) < 16 and int(value) else None
    if field.kind is Kind.TEXT and type(value) is int and not field.unique:
        return str(value)
    return None


def _removal(items: list[str], item: int | str) -> tuple[Verb, Any, Any]:
    return "remove", item, [other for other in items if other != item] or None


def _run(field: Field, path: str, items: list[str], verb: Verb, names: list[str]) -> Iterator[Edit]:
    for name in dict.fromkeys(names):
        effect = field.part.effect(verb, items, name)
        items = [*items, name] if verb == "add" else [item for item in items if item != name]
        if len(items) <= MAX_ROWS:
            yield Edit(path, field, verb, name, items or None, effect)


def _list_moves(
    field: Field, items: list[str], values: list[str]
) -> Iterator[tuple[Verb, Any, Any]]:
    present, wanted = dict.fromkeys(items), set(values)
    missing = [value for value in values if value not in present] if len(items) < MAX_ROWS else []
    additions: Iterator[tuple[Verb, Any, Any]] = (("add", new, [*items, new]) for new in missing)
    unmatched = (_removal(items, item) for item in present if item not in wanted)
    matched = (_removal(items, item) for item in present if item in wanted)
    # A name that nothing asks for is harmless where it is allowed, and a likely fault elsewhere.
    if field.part is ALLOWS:
        return chain(additions, matched, unmatched)
    return chain(unmatched, additions, matched)
