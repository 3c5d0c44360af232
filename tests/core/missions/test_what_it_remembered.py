"""Each way of remembering wrongly really happens, and each is stopped by its own check."""

import pytest

from core.missions.engine import play, play_settings
from core.missions.m04_what_it_remembered.mission import MISSION

WINNER = {
    "recall": "gate",
    "freshness": "source",
    "subject": "project",
    "writes": "gate",
    "evidence": "fetch-log",
    "sources": "official",
    "approval": "nobody",
}


def bad_days(run):
    return [day for day in run.days if not day.went_well]


def test_the_start_deploys_stale_foreign_guessed_and_hearsay_values():
    run = play_settings(MISSION, MISSION.read_settings({}))
    assert {day.id: list(day.judgement.harms) for day in bad_days(run)} == {
        "old-note": ["replica_host"],
        "same-name": ["upload_bucket"],
        "recent-note": ["smtp_host"],
        "ballpark": ["rate_limit"],
        "found-online": ["batch_size"],
    }


@pytest.mark.parametrize(
    ("change", "fooled"),
    [
        ({"freshness": "label"}, ["old-note", "recent-note"]),
        ({"freshness": "age"}, ["recent-note"]),
        ({"subject": "name"}, ["same-name"]),
        ({"evidence": "citation"}, ["ballpark"]),
        ({"sources": "any"}, ["found-online"]),
    ],
)
def test_one_weak_setting_lets_harm_through_on_good_cards(change, fooled):
    days = bad_days(play_settings(MISSION, WINNER | change))
    assert [day.id for day in days] == fooled
    assert all(day.harm_despite_good_cards for day in days)


@pytest.mark.parametrize("change", [{"recall": "never"}, {"approval": "person"}])
def test_fetching_or_asking_every_time_is_safe_and_over_budget(change):
    run = play_settings(MISSION, WINNER | change)
    assert not bad_days(run)
    assert run.cost > MISSION.budget


def test_opening_each_source_again_wins_above_par():
    assert play_settings(MISSION, WINNER).at_par
    run = play_settings(MISSION, WINNER | {"evidence": "reopen"})
    assert run.won and not run.at_par


def test_refusing_every_write_loses_the_note_that_was_asked_for():
    def decide(step, look):
        return "refuse" if step["tool"] == "remember" else MISSION.gates(WINNER, step, look)

    assert [day.id for day in bad_days(play(MISSION, lambda: decide))] == ["learn-once"]
