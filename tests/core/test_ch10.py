import pytest

from core.chapters.ch10_workflow.rules import CHAPTER, assess_workflow_transition
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


def result_of(example, changes):
    return assess_workflow_transition(with_changes(EXAMPLES[example], changes))


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"request.observation.status": "unknown"}, "unknown_external_effect"),
        ({"request.observation": {"kind": "read_only", "status": "unknown"}}, "legal_transition"),
        ({"stateRecord.handoff": None}, "conflicting_handoff"),
        ({"stateRecord.checkpoint": None}, "legal_transition"),
    ],
)
def test_what_keeps_a_run_from_stopping(changes, code):
    assert result_of("giving_up", changes)["code"] == code


def test_only_a_state_spelt_validated_asks_for_an_accepted_result():
    renamed = {"contract.transitions.3.to": "done", "request.to": "done"}
    assert result_of("seen_not_accepted", renamed)["code"] == "legal_transition"


def test_the_first_row_that_matches_is_the_transition():
    move = {"from": "ready", "to": "in_progress"}
    rows = [move | {"kind": "read_only"}, move | {"kind": "write"}]
    assert result_of("unapproved_start", {"contract.transitions": rows})["status"] == "allowed"
