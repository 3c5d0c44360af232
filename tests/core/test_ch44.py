import pytest

from core import assess_content_production_handoff
from core.chapters.ch44_content_team.rules import CHAPTER
from core.explain.fix import smallest_fix
from core.explain.trace import decide
from core.model.examples import examples_of
from core.model.paths import put_all

ACCEPTED = put_all(examples_of(CHAPTER)[0].scenario, {"reworkEnvelope.remainingCycleBudget": 2})
CONFLICTS = "evidencePackage.conflictsAndUnknowns"
DISPUTE = {"conflictId": "14-or-30-days", "type": "source_conflict"}
OTHER_DISPUTE = {"conflictId": "other", "type": "source_conflict"}
CONTRACTS = ACCEPTED["roleContracts"]


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"artifactVersions.current": "draft-5"}, "human_decision_not_current"),
        (
            {
                "evidencePackage.reviewFindings.0.status": "open",
                CONFLICTS: [DISPUTE],
                "cycleState.currentCycle": 9,
            },
            "review_gate_blocked",
        ),
        ({CONFLICTS: [DISPUTE, OTHER_DISPUTE]}, "source_conflict_requires_research"),
        ({CONFLICTS: [OTHER_DISPUTE, DISPUTE]}, "rework_envelope_missing"),
        ({CONFLICTS: [{}]}, "unresolved_conflict"),
        (
            {"roleContracts": [*CONTRACTS, {"roleId": "review"}]},
            "human_decision_accepts_current_package",
        ),
        ({"roleContracts": [{"roleId": "review"}, *CONTRACTS]}, "role_contract_incomplete"),
    ],
)
def test_ch44_surprises_and_row_order(changes, code):
    assert assess_content_production_handoff(put_all(ACCEPTED, changes))["code"] == code


def test_ch44_a_fix_adds_contracts_for_just_the_roles_that_have_none():
    fix = smallest_fix(decide(CHAPTER, put_all(ACCEPTED, {"roleContracts": CONTRACTS[:4]})))
    assert [edit.value["roleId"] for edit in fix.edits] == ["fact_check", "human_author_editor"]
