"""Chooses an exercise's options: a right one, and wrong ones that a learner could believe."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from random import Random
from typing import Any, TypeVar

from ..explain.trace import Decision
from ..model import paths
from ..model.checks import Check
from ..model.fields import Choice, YesNo, find
from .causes import truly_decided
from .exercise import Kind
from .outline import overlap, places
from .statements import statements_of

Item = TypeVar("Item")

_WRONG_OPTIONS = 3
_MOST_CAUSES = 2
# How much likelier a wrong option is to be chosen, where it is more tempting.
_UNLIKELY, _PLAIN, _STANDS_OUT, _ALSO_APPLIES = 1, 100, 500, 20_000


def options_for(kind: Kind, decision: Decision, chance: Random) -> tuple[str, ...]:
    choose = {"predict": _outcomes, "cause": _fields, "proves": _statements}.get(kind)
    options = choose(decision, chance) if choose else []
    chance.shuffle(options)
    return tuple(options)


def _outcomes(decision: Decision, chance: Random) -> list[str]:
    chapter = decision.chapter
    weights = dict.fromkeys(chapter.checks.values(), _PLAIN)
    for step in decision.steps:
        if step.check in weights:
            odd = any(_stands_out(decision, path) for path in step.reads)
            weight = _ALSO_APPLIES if step.state == "also" else _STANDS_OUT if odd else _PLAIN
            weights[step.check] = max(weights[step.check], weight)
    if chapter.lenient:
        # Its gate refuses only what is no object at all, which nobody would believe of this.
        weights[chapter.gate] = _UNLIKELY
    # That nothing is wrong is always easy to believe.
    weights[next(reversed(weights))] = _ALSO_APPLIES // 10
    # Two checks may give the same status and code, and would then both be right.
    chosen: dict[tuple[str, str], Check[Any]] = {}
    for check in (decision.check, *_weighted_order(weights, chance)):
        chosen.setdefault((check.status.name, check.code), check)
    return [check.id for check in islice(chosen.values(), 1 + _WRONG_OPTIONS)]


def _fields(decision: Decision, chance: Random) -> list[str]:
    blamed = decision.deciding.fields
    later = {path for step in decision.steps if step.state == "also" for path in step.fields}
    weights = {}
    for path, field, _value in places(decision.chapter.schema, decision.scenario, later):
        if field.children:
            continue
        if path in later:
            weights[path] = _ALSO_APPLIES
        elif paths.get(decision.scenario, paths.parent(path)) is None:
            weights[path] = _UNLIKELY
        else:
            odd = path in decision.deciding.reads or _stands_out(decision, path)
            weights[path] = _STANDS_OUT if odd else _PLAIN
    wrong = _not_causes(decision, _weighted_order(weights, chance))
    right = blamed[:_MOST_CAUSES]
    return [*right, *islice(wrong, _MOST_CAUSES + _WRONG_OPTIONS - len(right))]


def _not_causes(decision: Decision, candidates: Iterable[str]) -> Iterator[str]:
    # Each trial decides the whole scenario, so a field that decides is not tried in other rows.
    deciding: set[str] = set()
    for path in candidates:
        pattern = find(decision.chapter.schema, path).pattern
        if pattern in deciding or any(overlap(path, cause) for cause in decision.deciding.fields):
            continue
        if truly_decided(decision, path):
            deciding.add(pattern)
        else:
            yield path


def _statements(decision: Decision, chance: Random) -> list[str]:
    """One of a sort and three of the other: the question asks for the odd one out."""
    statements = statements_of(decision.chapter, decision.check.status, "en")
    sides = [
        [name for name, statement in statements.items() if statement.follows == follows]
        for follows in (True, False)
    ]
    chance.shuffle(sides)
    return [chance.choice(sides[0]), *chance.sample(sides[1], _WRONG_OPTIONS)]


def _stands_out(decision: Decision, path: str) -> bool:
    """Whether a field is blank, or has one of its less usual values."""
    field, value = find(decision.chapter.schema, path), paths.get(decision.scenario, path)
    if isinstance(field, Choice | YesNo):
        return bool(value != field.values[0])
    return value is None or value in field.values[1:]


def _weighted_order(weights: Mapping[Item, int], chance: Random) -> Iterable[Item]:
    return sorted(weights, key=lambda item: chance.expovariate(weights[item]))
