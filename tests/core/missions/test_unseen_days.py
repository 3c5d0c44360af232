"""A harness that wins by the idea wins on unseen days too. One fitted to the shown days loses."""

import json
import runpy
from collections import UserDict, defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from core.missions import all_missions
from core.missions.engine import gates, play, play_day, play_settings
from tests.core.missions.winning import winning_settings

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))
pytestmark = pytest.mark.parametrize("mission", all_missions().values(), ids=all_missions())


def different_days(mission, seeds):
    days = (day for seed in range(seeds) for day in mission.unseen_days(str(seed)))
    return {repr(day.facts): day for day in days}.values()


def test_a_seed_gives_the_same_days_and_another_seed_others(mission):
    assert mission.unseen_days("7") == mission.unseen_days("7") != mission.unseen_days("8")
    assert len(different_days(mission, 20)) > 10 * len(mission.days)


def test_settings_that_won_in_a_release_still_win_and_its_days_can_still_be_linked(mission):
    released = RELEASED[mission.id]
    assert [each for each in released["winning"] if each not in winning_settings(mission)] == []
    assert set(released["days"]) <= {day.id for day in mission.days_with("1")}


class WatchedSettings(UserDict):
    """Notes which settings are read. Every way of reading a value goes through `__getitem__`."""

    def __init__(self, settings):
        super().__init__(settings)
        self.read = {}

    def __getitem__(self, name):
        return self.read.setdefault(name, super().__getitem__(name))


@pytest.fixture
def each_scenario_decided_once(monkeypatch):
    """Evaluators are pure, and the days put the same few scenarios to them."""
    decide, decided = gates.decide, {}

    def once(chapter, scenario):
        if (key := (chapter, repr(scenario))) not in decided:
            decided[key] = decide(chapter, scenario)
        return decided[key]

    monkeypatch.setattr(gates, "decide", once)


@pytest.mark.usefixtures("each_scenario_decided_once")
def test_settings_that_win_the_shown_days_win_on_200_seeds(mission):
    plays = defaultdict(list)

    def cost_of(day, settings):
        # A day goes the same way under settings that agree on all that it read of them.
        earlier = plays[repr(day.facts)]
        for read, cost in earlier:
            if read.items() <= settings.items():
                return cost
        watched = WatchedSettings(settings)
        played = play_day(mission, day, partial(mission.gates, watched), "en")
        assert played.went_well, (settings, day)
        earlier.append((watched.read, played.cost))
        return played.cost

    for seed in range(200):
        days = mission.unseen_days(str(seed))
        for settings in winning_settings(mission):
            cost = sum(cost_of(day, settings) for day in days)
            assert cost <= mission.unseen_budget, (settings, seed)


def test_unseen_days_follow_the_shown_ones_and_have_a_budget_of_their_own(mission):
    settings = winning_settings(mission)[0]
    shown, run = play_settings(mission, settings), play_settings(mission, settings, "zh", seed="1")
    assert [day.id for day in run.days[: len(shown.days)]] == [day.id for day in mission.days]
    assert len(run.days) > len(shown.days)
    assert (run.won, run.cost) == (True, shown.cost)
    assert not replace(run, mission=replace(mission, unseen_budget=run.unseen_cost - 1)).won


def test_a_short_harness_in_python_wins(mission):
    file = Path(__file__).with_name("winners") / f"{mission.id}.py"
    assert len(file.read_text("utf-8").splitlines()) <= 50
    for seed in range(5):
        assert play(mission, lambda: runpy.run_path(str(file))["decide"], seed=str(seed)).won
