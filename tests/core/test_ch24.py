import pytest

from core.chapters.ch24_mcp.rules import CHAPTER, assess_mcp_integration_admission
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


def test_every_reason_is_listed_and_the_first_settles_the_status():
    result = assess_mcp_integration_admission(EXAMPLES["from_a_public_list"])
    assert result["status"] == "blocked"
    assert result["reasons"] == [
        "server_profile_incomplete_or_unverified",
        "scope_outside_environment_boundary",
        "effect_observation_plan_missing",
        "untrusted_tool_annotations_require_review",
    ]


@pytest.mark.parametrize(
    ("changes", "reasons"),
    [
        ({"toolRequest.tool": "delete_tickets", "toolRequest.effectClass": "high_risk"}, []),
        ({"toolRequest.effectClass": "read", "approval.status": "rejected"}, []),
        ({"toolRequest.requestedScopes": None, "environment": None}, []),
        ({"serverProfile.allowedTargets": None}, ["target_outside_server_profile"]),
        ({"environment.allowedScopes": ["tickets:*"]}, ["scope_outside_environment_boundary"]),
        (
            {"toolRequest.target": None, "approval.target": None},
            ["tool_request_incomplete_or_effect_unknown", "matching_human_approval_required"],
        ),
    ],
)
def test_what_an_approval_and_the_lists_cover(changes, reasons):
    scenario = with_changes(EXAMPLES["approved_write"], changes)
    assert assess_mcp_integration_admission(scenario)["reasons"] == reasons
