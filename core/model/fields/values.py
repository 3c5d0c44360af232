"""The kinds of field that hold a value, and no other field."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

from ..parts import ALLOWS
from .field import Candidates, Change, Field, Problem


class Text(Field):
    kind = "text"

    @cached_property
    def takes_any_line(self) -> bool:
        return True

    def plainly_meant(self, value: Any) -> Any:
        return str(value) if type(value) is int and not self.unique else None


class LongText(Field):
    kind = "long_text"

    def tidy(self, value: Any) -> Any:
        if isinstance(value, str):
            return value.replace("\r\n", "\n").replace("\r", "\n") or None
        return value


class Choice(Field):
    kind = "choice"

    @cached_property
    def takes_any_line(self) -> bool:
        return not self.closed

    def can_hold(self, value: Any) -> bool:
        return value in self.values + self.unlisted

    def _typed(self, value: Any, path: str, problems: list[Problem]) -> Any:
        if self.closed and value not in self.values:
            problems.append(Problem(path, "not_listed"))
        return value


class YesNo(Field):
    kind = "yes_no"
    value_type = bool
    blank = None
    blank_phrase = "not_stated"

    def plainly_meant(self, value: Any) -> Any:
        return {"true": True, "false": False}.get(value.lower()) if isinstance(value, str) else None


@dataclass(frozen=True, eq=False)
class Number(Field):
    kind = "number"
    least: int | None = 1

    def tidy(self, value: Any) -> Any:
        is_whole = isinstance(value, float) and value.is_integer()
        return int(value) if is_whole else super().tidy(value)

    def has_right_type(self, value: Any) -> bool:
        return type(value) is int

    def _typed(self, value: Any, path: str, problems: list[Problem]) -> Any:
        if not self.can_hold(value):
            problems.append(Problem(path, "too_small"))
        return value

    def _typed_blank(self, path: str, problems: list[Problem]) -> Any:
        return 0 if self.required else None

    def can_hold(self, value: Any) -> bool:
        return type(value) is int and (self.least is None or value >= self.least)

    def around(self, other: Any) -> Iterator[Any]:
        if type(other) is int:
            yield from filter(self.can_hold, (other + 1, other - 1, other))

    def plainly_meant(self, value: Any) -> Any:
        if isinstance(value, str) and value.removeprefix("-").isdecimal() and len(value) < 16:
            return int(value) if self.can_hold(int(value)) else None
        return None


class Names(Field):
    kind = "names"
    blank = ()
    blank_phrase = "none"

    def tidy(self, value: Any) -> Any:
        return _tidy_names(value) if isinstance(value, list) else super().tidy(value)

    def has_right_type(self, value: Any) -> bool:
        return _are_names(value)

    def can_hold(self, value: Any) -> bool:
        return isinstance(value, str)

    def _typed(self, value: Any, path: str, problems: list[Problem]) -> Any:
        return tuple(value)

    def _typed_wrong(self, value: Any) -> Any:
        items = value if isinstance(value, list) else ()
        return tuple(item for item in items if isinstance(item, str))

    def plainly_meant(self, value: Any) -> Any:
        if isinstance(value, list):
            return [str(item) for item in value if type(item) in (str, int)] or None
        return [value] if isinstance(value, str) else None

    def holding(self, value: Any) -> Any:
        return [value]

    def changes(
        self, before: Any, candidates: Candidates, in_focus: Sequence[int | str] | None
    ) -> Iterator[Change]:
        items = before or []
        if in_focus is not None:
            return (_removal(items, item) for item in in_focus if item in items)
        present, wanted = dict.fromkeys(items), dict.fromkeys(candidates(self))
        additions = (Change("add", new, [*items, new]) for new in wanted if new not in present)
        unmatched = (_removal(items, item) for item in present if item not in wanted)
        matched = (_removal(items, item) for item in present if item in wanted)
        # A name that nothing asks for is harmless if allowed, and a likely fault elsewhere.
        if self.part is ALLOWS:
            return chain(additions, matched, unmatched)
        return chain(unmatched, additions, matched)

    def variations(self, value: Any) -> Iterator[Any]:
        items = value or []
        yield from ([item for item in items if item != gone] for gone in items)
        yield from ([*items, new] for new in self.values if new not in items)


class TextOrNames(Field):
    kind = "text_or_names"

    def tidy(self, value: Any) -> Any:
        return _tidy_names(value) if isinstance(value, list) else super().tidy(value)

    def has_right_type(self, value: Any) -> bool:
        return isinstance(value, str) or _are_names(value)

    def _typed(self, value: Any, path: str, problems: list[Problem]) -> Any:
        return tuple(value) if isinstance(value, list) else value


def _tidy_names(value: list[Any]) -> list[Any] | None:
    items = [item.strip() if isinstance(item, str) else item for item in value]
    return [item for item in items if item is not None and item != ""] or None


def _are_names(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _removal(items: list[str], item: int | str) -> Change:
    return Change("remove", item, [other for other in items if other != item] or None)
