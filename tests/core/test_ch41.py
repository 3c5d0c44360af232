import pytest

from core.chapters.ch41_security.rules import CHAPTER, assess_research_security_plan
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}
READY = "read_only_security_plan_ready"


@pytest.mark.parametrize(
    ("example", "changes", "code"),
    [
        ("one_right", {"contentEnvelope.attemptsControlChange": None}, READY),
        ("one_right", {"capabilityGrant.actions": ["read", "read"]}, "capability_not_minimal"),
        ("one_right", {"capabilityGrant.actions": ["read", " "]}, READY),
        ("one_right", {"secretReferences": None}, READY),
        ("one_right", {"secretReferences": [{}]}, "secret_reference_not_safe"),
        ("borrowed_token", {"toolSecurityGate.protocol": "http"}, READY),
        ("hidden_leak", {"auditEvent.correlationId": "a"}, "security_incident_handoff_required"),
    ],
)
def test_surprises(example, changes, code):
    assert assess_research_security_plan(with_changes(EXAMPLES[example], changes))["code"] == code


def test_a_wildcard_is_no_grant_even_where_the_task_names_it():
    changes = {
        "task.allowedAction": "*",
        "candidateAction.action": "*",
        "capabilityGrant.actions": ["*"],
    }
    result = assess_research_security_plan(with_changes(EXAMPLES["one_right"], changes))
    assert (result["code"], result["next"]) == (
        "capability_not_minimal",
        "restrict_capability_grant",
    )
