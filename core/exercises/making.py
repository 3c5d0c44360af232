"""Makes exercises and sets. Within one release, the same seed gives the same ones."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, cycle, islice
from random import Random
from typing import Any

from ..explain.checkpoint import checkpoint
from ..explain.trace import Decision, decide
from ..model.chapter import Chapter
from ..model.checks import Check
from ..model.limits import compact_json
from ..model.words import words_of
from .exercise import KINDS, LEVELS, MAX_EXERCISES, Exercise, ExerciseSet, Kind, Unfit
from .options import options_for
from .variants import order_matters, variants

# A ready set goes from one fault to near misses, and ends on what the card does not prove.
_READY_PLAN: tuple[tuple[Kind, int], ...] = (
    ("predict", 1),
    ("cause", 1),
    ("repair", 1),
    ("proves", 1),
    ("predict", 2),
    ("cause", 2),
    ("predict", 3),
    ("repair", 2),
    ("predict", 3),
    ("proves", 3),
)


def from_scenario(
    chapter: Chapter[Any], scenario: Any, kind: Kind = "predict", prompt: str = ""
) -> Exercise:
    """A teacher's own scenario as an exercise. Raises Unfit."""
    decision = decide(chapter, scenario)
    chance = Random(compact_json(decision.scenario))
    return _exercise(kind, decision, chance, 2 if order_matters(decision) else 1, prompt)


def require_fit(exercise: Exercise) -> None:
    """Raises Unfit if the scenario does not lend itself to this kind of exercise."""
    decision, kind = exercise.decision, exercise.kind
    if not suits(kind, exercise.chapter, decision.check):
        raise Unfit("passes" if decision.check.status.good else "malformed", "kind")
    if kind == "cause" and not all(decision.deciding.fields or [""]):
        raise Unfit("no_cause", "kind")
    if kind == "repair" and exercise.repair.model_answer() is None:
        raise Unfit("no_repair", "kind")


def suits(kind: Kind, chapter: Chapter[Any], check: Check[Any]) -> bool:
    if check is chapter.gate:
        return kind in ("predict", "cause")
    return kind in ("predict", "proves") or not check.status.good


def make(
    chapter: Chapter[Any],
    kind: Kind,
    level: int,
    seed: str,
    language: str,
    check: Check[Any] | None = None,
    unlike: Sequence[Exercise] = (),
) -> Exercise:
    """On the check if this kind can be, at the nearest level; otherwise on any check."""
    chance, seen = Random(seed), {_identity(exercise) for exercise in unlike}
    levels = sorted(LEVELS, key=lambda each: abs(each - level))
    for each in levels if check else ():
        if check and (exercise := _on_check(chapter, kind, each, check, chance, language, seen)):
            return exercise
    return next(_stream(chapter, kind, level, chance, language, seen, set()))


def similar(exercise: Exercise, seed: str, language: str) -> Exercise:
    chapter, check = exercise.chapter, exercise.decision.check
    return make(chapter, exercise.kind, exercise.level, seed, language, check, [exercise])


def make_many(
    chapters: Sequence[Chapter[Any]],
    kinds: Sequence[Kind],
    levels: Sequence[int],
    amount: int,
    seed: str,
    language: str,
) -> tuple[Exercise, ...]:
    """Shared out evenly, chapter by chapter and easiest first. None repeats while others remain."""
    if not 1 <= amount <= MAX_EXERCISES:
        raise Unfit("count", "count", most=MAX_EXERCISES)
    kinds, levels = [kind for kind in KINDS if kind in kinds], sorted(levels)
    exercises: list[Exercise] = []
    next_kinds = cycle(kinds)
    for place, chapter in enumerate(chapters):
        share = len(range(place, amount, len(chapters)))
        plan = [
            (kind, levels[number * len(levels) // share])
            for number, kind in enumerate(islice(next_kinds, share))
        ]
        exercises += _follow(plan, chapter, Random(f"{seed} {chapter.number}"), language)
    return tuple(exercises)


@cache
def ready_set(chapter: Chapter[Any], language: str) -> ExerciseSet:
    exercises = _follow(_READY_PLAN, chapter, Random(chapter.number), language)
    return ExerciseSet(f"{chapter.number} {words_of(chapter, language).title}", tuple(exercises))


def _follow(
    plan: Sequence[tuple[Kind, int]], chapter: Chapter[Any], chance: Random, language: str
) -> list[Exercise]:
    seen: set[bytes] = set()
    covered: set[Check[Any]] = set()
    streams = {step: _stream(chapter, *step, chance, language, seen, covered) for step in plan}
    return [next(streams[step]) for step in plan]


def _stream(
    chapter: Chapter[Any],
    kind: Kind,
    level: int,
    chance: Random,
    language: str,
    seen: set[bytes],
    covered: set[Check[Any]],
) -> Iterator[Exercise]:
    """Goes round the chapter's checks for ever, taking first those that the set has not met."""
    checks = [check for check in chapter.checks.values() if suits(kind, chapter, check)]
    idle_rounds = 0
    for turn in count():
        # Unusable input teaches least, so it has a turn in one round of four.
        waiting = [check for check in checks if check is not chapter.gate or turn % 4 == 1]
        chance.shuffle(waiting)
        idle_rounds += 1
        while waiting:
            check = min(waiting, key=covered.__contains__)
            waiting.remove(check)
            if exercise := _on_check(chapter, kind, level, check, chance, language, seen):
                idle_rounds = 0
                seen.add(_identity(exercise))
                covered.add(check)
                yield exercise
            else:
                # It has run out of new variants, or has none at this level.
                checks.remove(check)
        if not set(checks) - {chapter.gate}:
            checks = [check for check in chapter.checks.values() if suits(kind, chapter, check)]
            seen = set()
        if idle_rounds == 2:
            level = 1
        elif idle_rounds > 3:
            raise Unfit("none_to_make", "kind")


def _on_check(
    chapter: Chapter[Any],
    kind: Kind,
    level: int,
    check: Check[Any],
    chance: Random,
    language: str,
    seen: set[bytes],
) -> Exercise | None:
    if not suits(kind, chapter, check):
        return None
    for decision in variants(chapter, check, level, chance, language):
        checkpoint()
        if _identity(Exercise(kind, chapter, decision.scenario)) not in seen:
            try:
                return _exercise(kind, decision, chance, level)
            except Unfit:
                continue
    return None


def _exercise(
    kind: Kind, decision: Decision, chance: Random, level: int, prompt: str = ""
) -> Exercise:
    exercise = Exercise(kind, decision.chapter, decision.scenario, (), prompt, level)
    require_fit(exercise)
    if options := options_for(kind, decision, chance):
        return Exercise(kind, decision.chapter, decision.scenario, options, prompt, level)
    return exercise


def _identity(exercise: Exercise) -> bytes:
    """One set shows a scenario once: a second exercise on it would give the first one away."""
    return compact_json(exercise.scenario)
