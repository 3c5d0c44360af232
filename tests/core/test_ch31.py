import pytest

from core import assess_test_evidence_plan
from tests.cases import base_of, with_changes


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"apiContract": {"fixtureScope": " "}}, "missing_api_contract"),
        ({"apiContract": {"restoreAfterRequest": False}}, "incomplete_api_contract"),
        ({"uiFlow": {"primaryAction": "Press Sign in"}}, "missing_ui_after_observation"),
        (
            {"apiContract": None, "uiFlow": None, "approvals": None},
            "environment_execution_not_approved",
        ),
    ],
)
def test_when_a_section_is_there_and_when_it_is_read(changes, code):
    assert assess_test_evidence_plan(with_changes(base_of(31), changes))["code"] == code
