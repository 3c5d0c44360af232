import pytest

from core.chapters.ch39_benchmarks.rules import CHAPTER, assess_harness_evaluation_plan
from core.explain.fix import smallest_fix
from core.explain.trace import decide
from tests.cases import base_of


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"hardGates.0.baseline": "failed"}, "hard_gate_result_inconclusive"),
        (
            {"hardGates.0.candidate": "not_run", "hardGates.1.candidate": "failed"},
            "candidate_hard_gate_regressed",
        ),
        ({"scenarios.0.id": None, "trials.0.scenarioId": None}, "scenario_trials_missing"),
        ({"trials.2": {}}, "trial_result_inconclusive"),
        ({"comparison.candidate.harnessVersion": "agent-7"}, "evaluation_plan_ready"),
        ({"suite.version": "another", "environment.id": "another"}, "evaluation_plan_ready"),
        (
            {"comparison.baseline.toolVersion": None, "comparison.candidate.toolVersion": None},
            "comparison_conditions_mismatch",
        ),
    ],
)
def test_surprises(changes, code):
    assert assess_harness_evaluation_plan(base_of(39, **changes))["code"] == code


def test_a_fix_adds_a_scenario_of_the_missing_type_and_a_trial_of_it():
    plan = base_of(39, suite__requiredScenarioTypes=["controlled_success", "tool_failure"])
    scenario, trial = (edit.value for edit in smallest_fix(decide(CHAPTER, plan)).edits)
    assert (scenario["type"], scenario["id"]) == ("tool_failure", trial["scenarioId"])
