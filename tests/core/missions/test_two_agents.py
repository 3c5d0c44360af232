import pytest

from core.missions.engine import play_settings
from core.missions.m09_two_agents.mission import MISSION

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
