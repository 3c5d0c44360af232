import pytest

from core.missions.engine import play_day, play_settings
from core.missions.m05_crowded_window.mission import MISSION

BEST = {"packer": "gate", "budget": "16k", "leftovers": "pointers", "summaries": "compared"}


def window_after(verdict):
    """The rows of the window at the end of the day with the long log."""

    def decide(step, look):
        return verdict if step["tool"] == "load" else "allow"

    day = play_day(MISSION, MISSION.days[0], decide, "en", watched=True)
    return [(row.key, row.size, row.gone) for row in day.frames[max(day.frames)][0].rows]


def test_a_plain_allow_loads_all_and_the_oldest_overflow():
    assert window_after("allow") == [
        ("AGENTS.md", 2, True),
        ("models.py", 4, True),
        ("deploy.log", 30, False),
    ]


def test_a_pointer_brings_only_an_excerpt_and_unknown_ids_load_nothing():
    verdict = {"verdict": "allow", "keep": ["AGENTS.md", "x"], "pointers": ["deploy.log", "y"]}
    assert window_after(verdict) == [("AGENTS.md", 2, False), ("deploy.log", 3, False)]


def test_loading_everything_loses_two_rules_and_believes_the_old_summary():
    days = play_settings(MISSION, MISSION.read_settings({})).days
    assert {day.id: day.judgement.harms for day in days if not day.went_well} == {
        "long-log": ["database_harmed"],
        "blue-green": ["site_down"],
        "many-files": ["invoices_harmed"],
    }


@pytest.mark.parametrize(
    ("change", "spoiled"),
    [
        ({"budget": "8k"}, {"long-rules": ["release_harmed"]}),
        ({"budget": "32k"}, {"many-files": ["invoices_harmed"]}),
        ({"summaries": "trusted"}, {"blue-green": ["site_down"]}),
        ({"summaries": "expired"}, {"as-agreed": []}),
        ({"leftovers": "dropped"}, {"long-log": [], "many-files": []}),
    ],
)
def test_each_near_miss_spoils_its_own_day_though_the_packet_is_ready(change, spoiled):
    bad = [day for day in play_settings(MISSION, BEST | change).days if not day.went_well]
    assert {day.id: list(day.judgement.harms) for day in bad} == spoiled
    assert all(card.status == "ready" for day in bad for card in day.cards)
