import pytest

from core.chapters.ch23_automation.rules import CHAPTER, assess_automation_workflow_admission
from core.explain.trace import decide
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


@pytest.mark.parametrize(
    ("kind", "code"),
    [
        ("skill", "reusable_task_capability"),
        ("hook", "stateful_orchestration_requires_workflow"),
        ("workflow", "workflow_state_or_checkpoint_missing"),
        ("automation", "event_driven_check"),
        ("Hook", "artifact_kind_not_supported"),
    ],
)
def test_steps_with_state_count_for_two_kinds_only(kind, code):
    changes = {"artifact.kind": kind, "artifact.trigger": "task_match"}
    scenario = with_changes(EXAMPLES["release_in_a_hook"], changes)
    assert assess_automation_workflow_admission(scenario)["code"] == code


def test_a_lone_no_is_an_artifact():
    result = assess_automation_workflow_admission({"artifact": {"statefulSteps": False}})
    assert result["code"] == "artifact_kind_not_supported"


def test_the_surprises_get_their_notes():
    noted = {name for name, scenario in EXAMPLES.items() if decide(CHAPTER, scenario).notes}
    assert noted == {"no_effect"}
