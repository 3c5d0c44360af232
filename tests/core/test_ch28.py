import pytest

from core.chapters.ch28_admission.rules import CHAPTER, assess_minimal_harness_admission
from core.explain.trace import decide
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"toolRequest.effect": "read"}, "effect_not_allowed"),
        ({"toolRequest.target": "In-Memory"}, "effect_not_allowed"),
        ({"stopConditions.onDisallowedTool": "warn"}, "missing_stop_condition"),
        ({"task.allowedCapabilities": ["*"]}, "tool_out_of_scope"),
        ({"task.allowedCapabilities": [" "]}, "missing_task_contract"),
        ({"evidencePlan.correlationId": "call-1"}, "evidence_plan_not_linked"),
        ({"toolRequest.input": {"close": True}}, "minimal_harness_ready"),
    ],
)
def test_only_the_exact_words_admit_a_call(changes, code):
    scenario = with_changes(EXAMPLES["scores_a_copy"], changes)
    assert assess_minimal_harness_admission(scenario)["code"] == code


def test_a_read_of_the_database_is_refused_and_just_that_gets_a_note():
    assert assess_minimal_harness_admission(EXAMPLES["only_reads"]) == {
        "status": "stopped",
        "code": "effect_not_allowed",
        "next": "stop",
        "executionPerformed": False,
    }
    noted = [name for name, scenario in EXAMPLES.items() if decide(CHAPTER, scenario).notes]
    assert noted == ["only_reads"]
