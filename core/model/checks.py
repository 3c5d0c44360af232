"""The rows of a chapter's table, and the helpers that their conditions share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar

from .paths import Focus

Input = TypeVar("Input")
Subject = TypeVar("Subject")

# The fields whose values are enough, together, to make a check apply. The likeliest fault is first.
Cause = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Status:
    name: str
    tone: Literal["good", "wait", "stop"]
    # Keys that every result with this status has.
    adds: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def good(self) -> bool:
        return self.tone == "good"


@dataclass(frozen=True, eq=False)
class Check(Generic[Subject]):
    """One row of a table. The first check that applies decides.

    `when` gives true or false; where only some of `reads` are to blame, it gives the causes.
    It is asked even after an earlier check has decided, so it must cope with any input.
    """

    code: str
    status: Status
    _: KW_ONLY
    when: Callable[[Subject], bool | Sequence[Cause]] | None = None
    # Patterns, apart by spaces. `via` are those that only find the rows that `reads` are in.
    reads: str = ""
    via: str = ""
    focus: Callable[[Subject], Focus] | None = None
    # Keys that this check adds to the result, and the result's English sentences.
    details: Callable[[Subject], Mapping[str, Any]] | None = None
    says: tuple[str, ...] = ()
    # The name in the chapter's words, for a check that shares its code with another.
    name: str = ""
    # Replaces the `*` in a code such as `approval_*`.
    suffix: Callable[[Subject], str] | None = None

    @cached_property
    def id(self) -> str:
        return self.name or self.code

    @cached_property
    def read_patterns(self) -> tuple[str, ...]:
        return tuple(self.reads.split())

    def applies(self, subject: Subject) -> bool | Sequence[Cause]:
        return self.when is None or self.when(subject)

    def code_for(self, subject: Subject) -> str:
        return self.code.replace("*", self.suffix(subject)) if self.suffix else self.code


@dataclass(frozen=True, eq=False)
class Each(Generic[Input, Subject]):
    """An inner table, which each subject goes through before the next does."""

    id: str
    _: KW_ONLY
    subjects: Callable[[Input], Iterable[Subject]]
    checks: Sequence[Check[Subject]]
    label: Callable[[Subject], str]
    focus: Callable[[Subject], Focus]
    via: str = ""
    details: Callable[[Subject], Mapping[str, Any]] | None = None
    # If false, the first check that applies is only that subject's fate, and the table goes on.
    decides: bool = True


@dataclass(frozen=True)
class Note(Generic[Input]):
    """A remark on the card, for a result that looks like a bug to a newcomer."""

    id: str
    when: Callable[[Input], object]


def same(one: str, other: str) -> bool:
    """A blank equals nothing, not even another blank."""
    return bool(one) and one == other


def causes(candidates: Mapping[str, object]) -> list[Cause]:
    """The causes that hold, from `{"a.path another.path": holds}`."""
    return [tuple(spaced.split()) for spaced, holds in candidates.items() if holds]


def blanks(values: Mapping[str, object]) -> list[Cause]:
    """One cause for each blank in `{"a.path": value}`. A "no" is not a blank."""
    return [(path,) for path, value in values.items() if not value and value is not False]


def last_keys(found: Sequence[Cause]) -> list[str]:
    """The bare name of each cause's first field, as results list them."""
    return [cause[0].rpartition(".")[2] for cause in found]


def lacking(wanted: Iterable[str], present: Iterable[str]) -> list[str]:
    have = set(present)
    return [name for name in wanted if name not in have]
