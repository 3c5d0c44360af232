import pytest

from core import assess_enterprise_harness_plan
from tests.cases import base_of

CAPABILITY = "executionPlane.requestedCapability"
LISTED = "controlPlane.policyDecisionRecord.limits.allowedCapabilities"


@pytest.mark.parametrize(
    ("capability", "listed", "status"),
    [
        ("write_ticket_status", "write_ticket_status", "requires_approval"),
        ("write_ticket_status", "read_approved_summary", "requires_approval"),
        ("read_page", "read_page", "requires_approval"),
        ("read_approved_summary", "write_ticket_status", "stopped"),
    ],
)
def test_the_policys_list_matters_to_one_capability(capability, listed, status):
    plan = base_of(35, **{CAPABILITY: capability, LISTED: [listed]})
    assert assess_enterprise_harness_plan(plan)["status"] == status


@pytest.mark.parametrize(
    ("names", "code"), [([" "], "missing_control_plane"), (["read_page"], "missing_subject_claim")]
)
def test_one_value_at_any_depth_makes_a_control_plane(names, code):
    plan = base_of(35, **{"controlPlane": {}, LISTED: names})
    assert assess_enterprise_harness_plan(plan)["code"] == code
