"""Decks of "find the cause" exercises, in which the cause looks no different from the rest."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import cycle, islice
from random import Random
from typing import Any

from ..explain.trace import Decision, decide
from ..model import paths
from ..model.chapter import Chapter
from ..model.checks import Check
from ..model.examples import retell
from ..model.fields import Choice, YesNo, find
from ..model.words import LANGUAGES, words_of
from .balance import Card, balanced
from .causes import causes_to_offer, fields_to_offer, truly_decided
from .faults import in_other_case
from .options import WRONG_OPTIONS, shuffled
from .stories import Setting, settings_in
from .variants import variants

_CARDS = 30
# For each card, how many scenarios are tried, and how many sets of options on each.
_SCENARIOS = 4
_SETS = 8
_MORE_SETS = 30
_FEWER = 0.4
# A long set goes on to further decks.
_DECKS = 4


def cause_variants(
    chapter: Chapter[Any], check: Check[Any], level: int, chance: Random, language: str
) -> Iterator[tuple[Decision, tuple[str, ...]]]:
    """The check's cards in any order, each in every story, with their options."""
    for number in range(_DECKS):
        cards = [card for card in deck(chapter, level, number) if card.scenario.check is check]
        if not cards:
            return
        tellings = [(card, setting) for card in cards for setting in settings_in(chapter, language)]
        for card, setting in chance.sample(tellings, len(tellings)):
            decision = decide(chapter, retell(card.scenario.scenario, _with_near_misses(setting)))
            if decision.check is check:
                yield decision, shuffled([_retold(path, setting) for path in card.options], chance)


@cache
def deck(chapter: Chapter[Any], level: int, number: int) -> list[Card]:
    """Has every check that stops. A card's scenario is a decision, in no story."""
    chance = Random(f"{chapter.number} {level} {number}")
    stops = [c for c in chapter.checks.values() if not c.status.good and c is not chapter.gate]

    def draw(check: Check[Any]) -> Iterator[Decision]:
        # Where a check can have no second fault, it is not left out, or that would be a hint.
        for each in (2, 3) if level == 2 else (level,):
            yield from variants(chapter, check, each, chance, None, camouflage=True)

    stops = [check for check in stops if next(draw(check), None)]
    turns = list(islice(cycle(stops), max(_CARDS, 2 * len(stops))))
    drawn = [list(islice(draw(check), _SCENARIOS)) for check in turns]
    decisions = {id(decision): decision for each in drawn for decision in each}
    blamed = (path for each in decisions.values() for path in causes_to_offer(each))
    answers = Counter(find(chapter.schema, path).pattern for path in blamed)
    makers = {key: _cards(each, answers, chance) for key, each in decisions.items()}
    cards = {key: list(islice(maker, _SETS)) for key, maker in makers.items()}
    # Each check has a slot. The other slots may take any check, since several may blame one field.
    free = [decision for each in drawn[len(stops) :] for decision in each]
    chance.shuffle(free)
    groups = drawn[: len(stops)] + [
        free[n : n + _SCENARIOS] for n in range(0, len(free), _SCENARIOS)
    ]
    slots = [[card for each in group for card in cards[id(each)]] for group in groups]

    @cache
    def is_cause(decision_id: int, path: str) -> bool:
        return truly_decided(decisions[decision_id], path)

    def is_sound(card: Card) -> bool:
        return not any(is_cause(id(card.scenario), path) for path in card.wrong)

    def others(card: Card) -> list[Card]:
        more = islice(makers[id(card.scenario)], _MORE_SETS)
        return [other for other in more if other.right == card.right]

    return balanced(slots, is_sound, others)


def _cards(decision: Decision, answers: Counter[str], chance: Random) -> Iterator[Card]:
    """Sets of options on one scenario, without end."""
    causes, fields = causes_to_offer(decision), fields_to_offer(decision)
    if not all(causes or [""]) or not fields:
        return
    looks = {path: _looks(decision, path) for path in (*causes, *fields)}
    later = {cause[0] for step in decision.steps if step.state == "also" for cause in step.causes}
    names = {path: find(decision.chapter.schema, path).pattern for path in looks}
    while True:
        right = tuple(chance.choice([causes, causes[:1], causes[-1:]]))
        # A later fault tempts most. Some sets lean to blank or odd values, or to frequent answers.
        lean, look, frequent = (
            chance.choice((1, 30, 1000)),
            chance.choice((0, 0, 1, 2)),
            chance.randrange(3),
        )
        weights = {
            path: (10 if path in later else 1)
            * lean ** looks[path][look]
            * (1 + answers[names[path]]) ** frequent
            for path in fields
        }
        ranked = sorted(fields, key=lambda path: chance.expovariate(weights[path]))
        # One wrong option fewer, where there are too few that look like the cause.
        wrong = WRONG_OPTIONS - (len(right) == 1 and chance.random() < _FEWER)
        yield Card(right, tuple(ranked[:wrong]), looks, decision, names)


def _looks(decision: Decision, path: str) -> tuple[float, ...]:
    """Whether the value is odd or blank; then the label's length, both ways, in each language."""
    field, value = find(decision.chapter.schema, path), paths.get(decision.scenario, path)
    blank = value is None
    listed = isinstance(field, Choice | YesNo)
    odd = not blank and (value != field.values[0] if listed else value in field.values[1:])
    sizes = [len(words_of(decision.chapter, language).label(path)) for language in LANGUAGES]
    # The first is the hardest to even out, so it counts twice.
    return (odd or blank, blank, odd, odd or blank, *sizes, *(-size for size in sizes))


def _with_near_misses(setting: Setting) -> Setting:
    return {**{in_other_case(old): in_other_case(new) for old, new in setting.items()}, **setting}


def _retold(path: str, setting: Setting) -> str:
    retold = ""
    for step in paths.split(path):
        retold = paths.join(retold, setting.get(step, step))
    return retold
