"""Telling which of a list's people a course already has."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

from ...classroom.logic.names import folded
from .cells import letters_of
from .records import IDENTIFIERS, Person

# Whatever the caller knows a student by.
Key = TypeVar("Key")


@dataclass(frozen=True)
class ListMerge(Generic[Key]):
    added: list[Person]
    # As each is to be stored: a blank in the list erases nothing.
    updated: dict[Key, Person]
    unchanged: list[Key]
    # In the course, and not in the list. Only the teacher drops them.
    absent: list[Key]
    # In the list, with the students of that name who might be meant. Nothing is done with them.
    unclear: list[tuple[Person, list[Key]]]


def merge(students: Mapping[Key, Person], listed: Sequence[Person]) -> ListMerge[Key]:
    paired, unclear = pair(listed, students)
    merged = {key: _updated(students[key], listed[at]) for at, key in sorted(paired.items())}
    mentioned = {*merged, *(key for keys in unclear.values() for key in keys)}
    return ListMerge(
        added=[each for at, each in enumerate(listed) if at not in paired and at not in unclear],
        updated={key: person for key, person in merged.items() if person != students[key]},
        unchanged=[key for key, person in merged.items() if person == students[key]],
        absent=[key for key in students if key not in mentioned],
        unclear=[(listed[at], keys) for at, keys in sorted(unclear.items())],
    )


def pair(
    listed: Sequence[Person], students: Mapping[Key, Person]
) -> tuple[dict[int, Key], dict[int, list[Key]]]:
    """By a person's place in `listed`: the student who is meant, or those who might be."""
    paired: dict[int, Key] = {}
    unclear: dict[int, list[Key]] = {}
    for field in IDENTIFIERS:
        apart = _only_share_an_email if field == "email" else None
        _pair_by(partial(_identifier, field), listed, students, paired, apart)
    for spellings in (lambda each: [folded(each.name)], lambda each: name_orders(each.name)):
        unclear |= _pair_by(spellings, listed, students, paired, _differ)
    return paired, {at: keys for at, keys in unclear.items() if at not in paired}


def name_orders(name: str) -> set[str]:
    """Its letters, beginning at each of its words, since systems differ on which comes first."""
    words = [word for each in name.replace(",", " ").split() if (word := letters_of(each))]
    return {"".join(words[at:] + words[:at]) for at in range(len(words))}


def _identifier(field: str, person: Person) -> list[str]:
    return [folded(value)] if (value := getattr(person, field)) else []


def _pair_by(
    spellings: Callable[[Person], Iterable[str]],
    listed: Sequence[Person],
    students: Mapping[Key, Person],
    paired: dict[int, Key],
    apart: Callable[[Person, Person], bool] | None,
) -> dict[int, list[Key]]:
    """Adds to `paired` those who fit only each other, and gives the rest who fit someone."""
    taken, index = set(paired.values()), defaultdict(list)
    for key, student in students.items():
        for spelling in () if key in taken else spellings(student):
            index[spelling].append(key)
    fitting = {
        at: [
            key
            for key in dict.fromkeys(
                key for each in sorted(spellings(person)) for key in index[each]
            )
            if not (apart and apart(students[key], person))
        ]
        for at, person in enumerate(listed)
        if at not in paired
    }
    claims = Counter(key for keys in fitting.values() for key in keys)
    paired |= {at: keys[0] for at, keys in fitting.items() if len(keys) == 1 == claims[keys[0]]}
    return {at: keys for at, keys in fitting.items() if keys and at not in paired}


def _differ(first: Person, second: Person) -> bool:
    """By the surest identifier that both have. A spreadsheet may have dropped leading zeros."""
    for field in IDENTIFIERS:
        if (one := getattr(first, field)) and (other := getattr(second, field)):
            return folded(one).lstrip("0") != folded(other).lstrip("0")
    return False


def _only_share_an_email(first: Person, second: Person) -> bool:
    """A number or a name may have been corrected, but hardly both."""
    return _differ(first, second) and not name_orders(first.name) & name_orders(second.name)


def _updated(student: Person, listed: Person) -> Person:
    given = {field: value for field, value in vars(listed).items() if value}
    if listed.number == student.number.lstrip("0"):
        given.pop("number", None)
    return replace(student, **given)
