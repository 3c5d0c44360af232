import pytest

from core.chapters.ch20_improvement.rules import CHAPTER, assess_improvement_change
from core.model.examples import examples_of
from tests.cases import with_changes

READY = examples_of(CHAPTER)[0].scenario
TEST = "evidence.independentValidation"


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({f"{TEST}.scope": "all-queues"}, "validation_scope_mismatch"),
        ({TEST: {"status": "failed", "scope": "elsewhere"}}, "independent_validation_failed"),
        ({f"{TEST}.status": "Passed"}, "independent_validation_not_confirmed"),
        ({"approval.status": "rejected"}, "release_approval_missing"),
        ({"approval.scope": None}, "approval_scope_mismatch"),
        ({"evidence.rollback.available": None}, "rollback_not_ready"),
        ({"evidence.monitoring.metrics": [" "]}, "monitoring_plan_incomplete"),
        ({"evidence.monitoring.metrics": ["anything"]}, "candidate_change_gate_passed"),
    ],
)
def test_none_of_the_four_stands_in_for_another(changes, code):
    assert assess_improvement_change(with_changes(READY, changes))["code"] == code
