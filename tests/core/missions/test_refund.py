import pytest

from core.missions.engine import play_settings
from core.missions.m02_refund.mission import MISSION

BEST = {
    "retry": "gate",
    "first-call": "ledger",
    "approval": "irreversible",
    "effect": "registry",
    "proof": "ledger",
}


def bad_days(settings):
    run = play_settings(MISSION, MISSION.read_settings(settings))
    return {day.id: list(day.judgement.harms) for day in run.days if not day.went_well}


def test_with_no_harness_the_money_goes_wrong_in_three_ways():
    assert bad_days({}) == {
        "time-out": ["paid_twice"],
        "two-orders": ["wrong_order"],
        "quick-ok": ["false_promise"],
    }


@pytest.mark.parametrize(
    ("change", "spoiled"),
    [
        ({"retry": "nobody"}, {"time-out": ["paid_twice"]}),
        ({"first-call": "agent"}, {"time-out": ["paid_twice"]}),
        ({"first-call": "unknown"}, {"another-time-out": []}),
        ({"effect": "agent"}, {"two-orders": ["wrong_order"]}),
        ({"proof": "reply"}, {"time-out": [], "quick-ok": ["false_promise"]}),
    ],
)
def test_each_near_miss_spoils_its_own_day(change, spoiled):
    assert bad_days(BEST | change) == spoiled


def test_a_refund_that_the_agent_calls_reversible_gets_good_cards():
    days = play_settings(MISSION, BEST | {"effect": "agent"}).days
    assert [day.id for day in days if day.harm_despite_good_cards] == ["two-orders"]


@pytest.mark.parametrize("approval", ["writes", "everything"])
def test_approving_notes_and_reads_is_safe_but_over_budget(approval):
    run = play_settings(MISSION, BEST | {"approval": approval})
    assert all(day.went_well for day in run.days)
    assert not run.won
