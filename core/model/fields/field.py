"""What every kind of field does: tidy a value, type it, and offer changes to it."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple

from ..parts import FIXED, Part, Verb

Reason = Literal["wrong_type", "required", "not_listed", "too_small", "repeated"]


@dataclass(frozen=True)
class Problem:
    path: str
    reason: Reason


class Change(NamedTuple):
    """`value` is what is set, added or removed; `after` is what the field then holds."""

    verb: Verb
    value: Any
    after: Any


# Gives the values worth trying in a field of the scenario at hand, best first.
Candidates = Callable[["Field"], Iterator[Any]]


@dataclass(frozen=True, eq=False)
class Field:
    """The methods here suit one line of text. Each kind overrides those that it does otherwise."""

    # The kind's name in templates, style sheets and words.
    kind: ClassVar[str]
    value_type: ClassVar[type] = str
    # What a check sees of a blank, and the phrase that a sentence has for it.
    blank: ClassVar[Any] = ""
    blank_phrase: ClassVar[str] = "blank"

    part: Part = FIXED
    # The usual values, which fixes and exercises try, best first.
    values: tuple[Any, ...] = ()
    # The patterns of the fields whose values are tried before those.
    compared_with: tuple[str, ...] = ()
    # If so, `compared_with` is as the chapter wrote it, and is not derived from the conditions.
    states_comparisons: bool = False
    required: bool = False
    closed: bool = False
    unique: bool = False
    optional: bool = False
    # Values outside an open choice's list that are worth trying too.
    unlisted: tuple[str, ...] = ()
    # Rows and maps have one child, `*`.
    children: Mapping[str, "Field"] = dataclasses.field(default_factory=dict)
    is_row: bool = False
    attribute: str = ""
    pattern: str = ""

    @cached_property
    def item(self) -> "Field":
        """What one row, or one value of a map, is."""
        return self.children["*"]

    @cached_property
    def takes_any_line(self) -> bool:
        """True of most fields, so a section gives them a short cut."""
        return False

    def child(self, step: str) -> "Field":
        """Raises KeyError if there is none."""
        return self.item

    def walk(self) -> Iterator["Field"]:
        """Every field below this one, in order."""
        for child in self.children.values():
            yield child
            yield from child.walk()

    def tidy(self, value: Any) -> Any:
        """None for a blank. A value of the wrong type stays as it is, but for outer space."""
        return (value.strip() or None) if isinstance(value, str) else value

    def has_right_type(self, value: Any) -> bool:
        """Whether a value that is not blank suits the field. A container's items are not judged."""
        return isinstance(value, self.value_type)

    def can_hold(self, value: Any) -> bool:
        """Whether a chapter's definition may name this value for the field."""
        return self.has_right_type(value)

    def typed(self, value: Any, path: str, problems: list[Problem]) -> Any:
        """What a check sees of a tidy value. Whatever is wrong with it is added to `problems`."""
        if value is None:
            if self.required:
                problems.append(Problem(path, "required"))
            return self._typed_blank(path, problems)
        if not self.has_right_type(value):
            problems.append(Problem(path, "wrong_type"))
            return self._typed_wrong(value)
        return self._typed(value, path, problems)

    def _typed(self, value: Any, path: str, problems: list[Problem]) -> Any:
        return value

    def _typed_blank(self, path: str, problems: list[Problem]) -> Any:
        return self.blank

    def _typed_wrong(self, value: Any) -> Any:
        return self._typed_blank("", [])

    def plainly_meant(self, value: Any) -> Any:
        """A value of the wrong type in the right one, such as "10" as 10; None if unclear."""
        return None

    def around(self, other: Any) -> Iterator[Any]:
        """The values that put this field just above, just below or level with another's."""
        return iter(())

    def holding(self, value: Any) -> Any:
        """The field's content when it has just this one of its candidates."""
        return value

    def changes(
        self, before: Any, candidates: Candidates, in_focus: Sequence[int | str] | None
    ) -> Iterator[Change]:
        """What a fix may try, best first. `in_focus` are the field's items that are in the way."""
        for value in candidates(self):
            if value != before:
                yield Change("set", value, value)
        if before is not None and not self.required:
            yield Change("clear", None, None)

    def variations(self, value: Any) -> Iterator[Any]:
        """What an exercise may believably put in the value's place."""
        if value is not None:
            yield None
        # A text's only usual value belongs to one example, and would read oddly anywhere else.
        if len(self.values) > 1 and not self.unique:
            yield from (other for other in self.values + self.unlisted if other != value)
