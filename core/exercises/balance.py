"""Chooses options for a deck of exercises so that no habit of guessing does better than chance."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..explain.checkpoint import checkpoint

# Rounds go on until no habit wins more than this over chance, or until the last.
_ROUNDS, _GOOD_ENOUGH = 10, 0.025
_HEADROOM = 0.04


@dataclass(frozen=True, eq=False)
class Card:
    right: tuple[str, ...]
    wrong: tuple[str, ...]
    # For each option, how much each habit likes it. A habit picks what it likes most.
    looks: Mapping[str, tuple[float, ...]]
    scenario: Any = None
    # What options count as when answers are tallied: one field in several rows is one answer.
    names: Mapping[str, str] | None = None

    @property
    def options(self) -> tuple[str, ...]:
        return self.right + self.wrong

    @cached_property
    def answers(self) -> list[str]:
        return [self.names[each] if self.names else each for each in self.options]

    @cached_property
    def gains(self) -> list[float]:
        by_habit = zip(*(self.looks[option] for option in self.options), strict=True)
        return [self.gain(liking) for liking in by_habit]

    @cached_property
    def option_gains(self) -> list[tuple[str, float]]:
        chance = len(self.right) / len(self.options)
        return [
            (name, (place < len(self.right)) - chance) for place, name in enumerate(self.answers)
        ]

    def gain(self, liking: Sequence[float]) -> float:
        """What a habit wins here over chance. Among equals it picks at random."""
        most, right = max(liking), len(self.right)
        return liking[:right].count(most) / liking.count(most) - right / len(liking)


def balanced(
    slots: Sequence[Sequence[Card]],
    is_sound: Callable[[Card], bool] = lambda card: True,
    others: Callable[[Card], list[Card]] = lambda card: [],
) -> list[Card]:
    """One card of each slot, such that each habit's gains and losses cancel out over the deck.

    `is_sound` may be slow, so it is asked only of a card that is about to be taken. `others` gives
    more cards with the same answer, to try in later rounds.
    """
    deck: dict[int, Card] = {}
    tried: list[tuple[float, list[Card]]] = []
    for turn in range(_ROUNDS):
        ledger = _Ledger(list(deck.values()))
        for place, cards in enumerate(slots):
            checkpoint()
            if old := deck.get(place):
                ledger.enter(old, -1)
                # Every other round keeps the answers, and balances the wrong options against them.
                cards = [old, *(others(old) if turn % 2 == 0 else cards)]
            if best := next(filter(is_sound, sorted(cards, key=ledger.cost)), None):
                deck[place] = best
                ledger.enter(best)
        dealt = list(deck.values())
        tried.append((_Ledger(dealt).worst(), dealt))
        if tried[-1][0] <= _GOOD_ENOUGH * len(dealt):
            break
    return min(tried, key=lambda each: each[0])[1]


class _Ledger:
    """What each habit has won over chance so far, and what always picking one option would have."""

    def __init__(self, deck: Sequence[Card]) -> None:
        self.options = Counter(option for card in deck for option in card.right)
        self.answers = Counter(each for card in deck for each in card.answers[: len(card.right)])
        self.by_habit: defaultdict[int, float] = defaultdict(float)
        self.by_option: defaultdict[str, float] = defaultdict(float)
        # These two habits' favourites shift as the deck does, so they are held below chance.
        self.headroom = _HEADROOM * len(deck)
        self.by_habit[0] = self.by_habit[1] = self.headroom
        for card in deck:
            self.enter(card)

    def enter(self, card: Card, sign: int = 1) -> None:
        for habit, gain in enumerate(self._gains(card)):
            self.by_habit[habit] += sign * gain
        for option, gain in card.option_gains:
            self.by_option[option] += sign * gain

    def worst(self) -> float:
        return max(won - self.headroom * (habit < 2) for habit, won in self.by_habit.items())

    def cost(self, card: Card) -> float:
        """How much the card would add to the sum of the squares."""
        habits = (g * (g + 2 * self.by_habit[habit]) for habit, g in enumerate(self._gains(card)))
        options = (g * (g + 2 * self.by_option[option]) for option, g in card.option_gains)
        return sum(habits) + sum(options)

    def _gains(self, card: Card) -> list[float]:
        """The first two habits pick the most frequent option, and the most frequent answer."""
        by_option = card.gain([self.options[option] for option in card.options])
        return [by_option, card.gain([self.answers[each] for each in card.answers]), *card.gains]
