import pytest

from core.chapters.ch14_approval.rules import CHAPTER, assess_human_approval_route
from core.explain.trace import decide
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"approval.status": "rejected"}, "approval_rejected"),
        ({"approval.status": "pending"}, "auto_candidate"),
        ({"approval.status": "expired"}, "auto_candidate"),
        ({"observation.effectStatus": "unknown"}, "effect_unknown"),
        ({"observation": None}, "auto_candidate"),
        ({"policy.requiresApprovalFor": ["reversible_write"]}, "approval_required"),
    ],
)
def test_what_stops_an_action_that_could_go_ahead_alone(changes, code):
    scenario = with_changes(EXAMPLES["can_be_undone"], changes)
    assert assess_human_approval_route(scenario)["code"] == code


def test_an_unknown_effect_blocks_an_approved_action_and_names_the_attempt():
    assert assess_human_approval_route(EXAMPLES["timed_out"]) == {
        "status": "blocked",
        "code": "effect_unknown",
        "actionId": "purge-members",
        "effectId": "purge-1",
    }


def test_an_approval_given_on_the_same_stale_evidence_is_not_enough():
    scenario = with_changes(EXAMPLES["old_report"], {"approval.evidenceStatus": "stale"})
    assert assess_human_approval_route(scenario)["code"] == "evidence_not_ready"


def test_just_the_effect_on_neither_list_gets_a_note():
    noted = [name for name, scenario in EXAMPLES.items() if decide(CHAPTER, scenario).notes]
    assert noted == ["on_neither_list"]
