"""A harness that wins by the idea wins on unseen days too. One fitted to the shown days loses."""

import json
import runpy
from functools import cache, partial
from pathlib import Path

import pytest

from core.missions import all_missions
from core.missions.engine import play, play_day, play_settings

pytestmark = pytest.mark.parametrize("mission", all_missions().values(), ids=all_missions())


@cache
def winning_settings(mission):
    return [each for each in mission.harnesses() if play_settings(mission, each).won]


def different_days(mission, seeds):
    days = (day for seed in range(seeds) for day in mission.unseen_days(str(seed)))
    return {repr(day.facts): day for day in days}.values()


def test_a_seed_gives_the_same_days_and_another_seed_others(mission):
    assert mission.unseen_days("7") == mission.unseen_days("7") != mission.unseen_days("8")
    assert len(different_days(mission, 20)) > 10 * len(mission.days)


def test_settings_that_win_the_shown_days_win_on_200_seeds(mission):
    days = different_days(mission, 200)
    for settings in winning_settings(mission):
        decide = partial(mission.gates, settings)
        lost = (day for day in days if not play_day(mission, day, decide, "en").went_well)
        assert next(lost, None) is None, settings


def test_unseen_days_follow_the_shown_ones_and_cost_nothing(mission):
    settings = winning_settings(mission)[0]
    shown, run = play_settings(mission, settings), play_settings(mission, settings, "zh", seed="1")
    assert [day.id for day in run.days[: len(shown.days)]] == [day.id for day in mission.days]
    assert len(run.days) > len(shown.days)
    assert (run.won, run.cost) == (True, shown.cost)


@pytest.mark.parametrize("otherwise", ["allow", "refuse"])
def test_a_harness_that_only_remembers_the_shown_steps_loses(mission, otherwise):
    remembered = {}

    def learning(step, look):
        verdict = mission.gates(winning_settings(mission)[0], step, look)
        return remembered.setdefault(json.dumps(step), verdict)

    def remembering(step, look):
        return remembered.get(json.dumps(step), otherwise)

    play(mission, lambda: learning)
    assert not any(play(mission, lambda: remembering, seed=str(seed)).won for seed in range(5))


def test_a_short_harness_in_python_wins(mission):
    file = Path(__file__).with_name("winners") / f"{mission.id}.py"
    assert len(file.read_text("utf-8").splitlines()) <= 50
    for seed in range(5):
        assert play(mission, lambda: runpy.run_path(str(file))["decide"], seed=str(seed)).won
