import pytest

from core.chapters.ch25_browser.rules import CHAPTER, assess_browser_e2e_evidence
from core.model.examples import examples_of
from tests.cases import with_changes

GOOD = examples_of(CHAPTER)[0].scenario
COMPLETE = "e2e_evidence_chain_complete"
NO_CONTRACT = {"evidenceContract": {"primaryAction": "click"}}


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"beforeSnapshot.state": "refunded"}, COMPLETE),
        ({"action.effectStatus": None}, COMPLETE),
        ({"beforeSnapshot.sequence": 0, "action.sequence": 1.0}, COMPLETE),
        ({"beforeSnapshot.sequence": -1}, "invalid_input"),
        ({"action.sequence": None}, "pre_action_snapshot_missing"),
        ({"beforeSnapshot.snapshotId": None}, COMPLETE),
        (
            NO_CONTRACT | {"beforeSnapshot.snapshotId": None, "afterSnapshot.snapshotId": " "},
            "post_action_snapshot_reused",
        ),
    ],
)
def test_surprises(changes, code):
    assert assess_browser_e2e_evidence(with_changes(GOOD, changes))["code"] == code


def test_a_snapshot_cannot_supply_a_field_that_the_contract_invents():
    changes = {
        "evidenceContract.requiredAfterFields": ["url", "target", "state"],
        "afterSnapshot.url": "https://shop.example.com",
        "afterSnapshot.state": None,
    }
    result = assess_browser_e2e_evidence(with_changes(GOOD, changes))
    assert result["missingFields"] == ["url", "state"]
