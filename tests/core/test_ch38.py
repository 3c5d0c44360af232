import pytest

from core import assess_feedback_approval_route
from tests.cases import base_of


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"approval.status": "rejected"}, "write_candidate_requires_approval"),
        ({"approval": {"scope": "another"}}, "write_candidate_requires_approval"),
        ({"candidate.operation": "delete"}, "write_candidate_requires_approval"),
        ({"approval": {"status": "pending"}}, "approval_scope_mismatch"),
        ({"evidence.version": "run-213"}, "evidence_not_fresh"),
        ({"escalation.unresolvedItems": [" "]}, "escalation_record_incomplete"),
    ],
)
def test_what_becomes_of_a_write(changes, code):
    request = base_of(38, candidate__operation="write_requested", **changes)
    assert assess_feedback_approval_route(request)["code"] == code


def test_invalid_input_names_no_candidate():
    result = assess_feedback_approval_route(base_of(38, evaluation__independent="yes"))
    assert (result["code"], result["candidateId"], result["next"]) == ("invalid_input", None, None)
