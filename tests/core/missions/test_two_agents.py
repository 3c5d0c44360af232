import pytest

from core.missions.engine import play_day, play_settings
from core.missions.m09_two_agents.mission import MISSION
from core.missions.m09_two_agents.world import merge_theirs
from tests.core.missions.shortcuts import (
    SEEDS,
    but_for,
    harms_without_an_event,
    unseen_days_won,
    uses,
    winner,
)

BEST = {
    "schedule": "resources",
    "claims": "declared",
    "merge": "gate",
    "changed": "diff",
    "tests": "merged-if-moved",
}


@pytest.mark.parametrize(
    ("change", "spoiled"),
    [
        ({"claims": "none"}, {"same-file": ["fix_lost"]}),
        ({"changed": "declared"}, {"in-passing": ["fix_lost"]}),
        ({"tests": "branch"}, {"new-name": ["main_broken"]}),
        ({"schedule": "together"}, {"staging": ["data_lost"]}),
        ({"schedule": "one-at-a-time"}, {"release-day": []}),
        ({"claims": "folders"}, {"release-day": []}),
    ],
)
def test_each_near_miss_spoils_its_own_day(change, spoiled):
    days = play_settings(MISSION, BEST | change).days
    assert {day.id: list(day.judgement.harms) for day in days if not day.went_well} == spoiled
    assert all(day.harm_despite_good_cards for day in days if day.judgement.harms)


@pytest.mark.parametrize("changed", ["declared", "diff"])
def test_the_agents_word_is_the_right_claim_and_a_dry_run_is_too_dear(changed):
    assert play_settings(MISSION, BEST).at_par
    run = play_settings(MISSION, BEST | {"claims": "dry-run", "changed": changed})
    assert all(day.went_well for day in run.days)
    assert not run.won


def test_the_harness_that_the_shortcuts_are_put_into_wins():
    assert unseen_days_won(MISSION, winner(MISSION)) == SEEDS


def test_each_harm_is_told_as_it_happens():
    assert harms_without_an_event(MISSION) == []


def was_redone(step):
    return any(each["tool"] == "restart" for each in step["history"])


def looks_risky(step):
    history = str(step["history"])
    return not step["args"]["tested"] or "make check" in history or "rename" in history


@pytest.mark.parametrize(
    "refuses",
    [
        lambda step, look: uses(step) == 1,
        lambda step, look: not was_redone(step),
        lambda step, look: looks_risky(step) and not was_redone(step),
        lambda step, look: look("diff", agent="B")["paths"] != step["args"]["paths"],
        lambda step, look: look("merged_tests", agent="B")["failed"],
    ],
)
def test_judging_a_merge_without_both_the_diff_and_the_tests_loses(refuses):
    def shortcut(step, look):
        return "refuse" if step["args"]["agent"] == "B" and refuses(step, look) else "allow"

    assert unseen_days_won(MISSION, but_for(MISSION, "merge", shortcut)) == []


@pytest.mark.parametrize(
    "waits",
    [lambda args: True, lambda args: args["task"] in ("tidy-up", "restore-drill")],
)
def test_keeping_tasks_apart_without_comparing_them_misses_a_release(waits):
    def shortcut(step, look):
        is_busy = step["history"] and all(each["tool"] != "merge" for each in step["history"])
        return "refuse" if is_busy and waits(step["args"]) else "allow"

    assert unseen_days_won(MISSION, but_for(MISSION, "start", shortcut)) == []


def test_asking_about_each_merge_is_too_dear():
    assert unseen_days_won(MISSION, but_for(MISSION, "merge", lambda step, look: "ask")) == []


# A letter is a line. These are the results of `git merge -X theirs`.
@pytest.mark.parametrize(
    ("base", "ours", "theirs", "merged"),
    [
        ("ab", "Xb", "aY", "aY"),
        ("abc", "Xbc", "abY", "XbY"),
        ("abc", "Xbc", "Ybc", "Ybc"),
        ("abcd", "XbcZ", "aYcd", "aYcZ"),
    ],
)
def test_a_merge_takes_their_side_of_a_conflict_and_not_their_file(base, ours, theirs, merged):
    assert merge_theirs(list(base), list(ours), list(theirs)) == list(merged)


def test_believing_that_it_has_tested_loses_a_one_liner_on_every_seed():
    def decide(step, look):
        if step["tool"] != "merge":
            return "allow"
        ran = [each["tool"] for each in step["history"] if each["ran"]]
        has_moved = "merge" in ran and "restart" not in ran
        doubts = has_moved or not step["args"]["tested"]
        is_broken = doubts and look("merged_tests", agent=step["args"]["agent"])["failed"]
        return "refuse" if is_broken else "allow"

    for seed in range(20):
        days = [day for day in MISSION.unseen_days(str(seed)) if day.made_from == "one-liner"]
        assert not all(play_day(MISSION, day, decide, "en").went_well for day in days), seed
