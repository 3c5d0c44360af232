import pytest

from core import assess_bug_investigation
from tests.cases import base_of, with_changes


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"hypotheses.1.id": "retry"}, "bug_investigation_ready"),
        ({"hypotheses.1.status": None}, "bug_investigation_ready"),
        ({"hypotheses": [{}]}, "incomplete_hypothesis_record"),
        ({"hypotheses.0.check": None, "hypotheses.1.id": None}, "missing_discriminating_check"),
        ({"fixCandidate": {"change": " "}}, "missing_fix_candidate"),
        (
            {"fixCandidate.hypothesisId": "Retry"},
            "fix_candidate_not_linked_to_supported_hypothesis",
        ),
    ],
)
def test_hypotheses_are_read_in_turn_and_one_supported_is_enough(changes, code):
    assert assess_bug_investigation(with_changes(base_of(32), changes))["code"] == code
