import pytest

from core import assess_flutter_login_delivery
from tests.cases import base_of, with_changes


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"task.dataPolicy": "anything-goes"}, "credential_policy_violation"),
        ({"approvals": {"environmentExecution": " "}}, "environment_execution_not_approved"),
        ({"approvals.environmentExecution": "Requested"}, "invalid_environment_approval_state"),
        (
            {"approvals.environmentExecution": "requested", "stateModel": None},
            "missing_required_state",
        ),
    ],
)
def test_unlisted_values_and_a_request_that_is_read_last(changes, code):
    assert assess_flutter_login_delivery(with_changes(base_of(30), changes))["code"] == code
