"""Chooses options for a deck of exercises so that no habit of guessing does better than chance."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..explain.checkpoint import checkpoint

# The answers settle before the end, so that the wrong options can be balanced against them.
_FREE_ROUNDS, _SETTLED_ROUNDS = 3, 1


@dataclass(frozen=True, eq=False)
class Card:
    right: tuple[str, ...]
    wrong: tuple[str, ...]
    # For each option, how much each habit likes it. A habit picks what it likes most.
    looks: Mapping[str, tuple[float, ...]]
    scenario: Any = None

    @property
    def options(self) -> tuple[str, ...]:
        return self.right + self.wrong

    @cached_property
    def gains(self) -> list[float]:
        by_habit = zip(*(self.looks[option] for option in self.options), strict=True)
        return [self.gain(liking) for liking in by_habit]

    @cached_property
    def option_gains(self) -> list[tuple[str, float]]:
        chance = len(self.right) / len(self.options)
        return [(option, (option in self.right) - chance) for option in self.options]

    def gain(self, liking: Sequence[float]) -> float:
        """What a habit wins here over chance. Among equals it picks at random."""
        most, right = max(liking), len(self.right)
        return liking[:right].count(most) / liking.count(most) - right / len(liking)


def balanced(
    slots: Sequence[Sequence[Card]], is_sound: Callable[[Card], bool] = lambda card: True
) -> list[Card]:
    """One card of each slot, such that each habit's gains and losses cancel out over the deck.

    `is_sound` may be slow, so it is asked only of a card that is about to be taken.
    """
    deck: dict[int, Card] = {}
    for turn in range(_FREE_ROUNDS + _SETTLED_ROUNDS):
        ledger = _Ledger(Counter(option for card in deck.values() for option in card.right))
        for card in deck.values():
            ledger.enter(card)
        for place, cards in enumerate(slots):
            checkpoint()
            if place in deck:
                ledger.enter(deck[place], -1)
                if turn >= _FREE_ROUNDS:
                    cards = [card for card in cards if card.right == deck[place].right]
            if best := next(filter(is_sound, sorted(cards, key=ledger.cost)), None):
                deck[place] = best
                ledger.enter(best)
    return list(deck.values())


class _Ledger:
    """What each habit has won over chance so far, and what always picking one option would have."""

    def __init__(self, answers: Counter[str]) -> None:
        self.answers = answers
        self.by_habit: defaultdict[int, float] = defaultdict(float)
        self.by_option: defaultdict[str, float] = defaultdict(float)

    def enter(self, card: Card, sign: int = 1) -> None:
        for habit, gain in enumerate(self._gains(card)):
            self.by_habit[habit] += sign * gain
        for option, gain in card.option_gains:
            self.by_option[option] += sign * gain

    def cost(self, card: Card) -> float:
        """How much the card would add to the sum of the squares."""
        habits = (g * (g + 2 * self.by_habit[habit]) for habit, g in enumerate(self._gains(card)))
        options = (g * (g + 2 * self.by_option[option]) for option, g in card.option_gains)
        return sum(habits) + sum(options) / 4

    def _gains(self, card: Card) -> list[float]:
        """The last habit is to pick the most frequent answer."""
        return [*card.gains, card.gain([self.answers[option] for option in card.options])]
