import pytest

from core import assess_content_production_handoff
from core.chapters.ch44_content_team.rules import CHAPTER
from core.exercises.judging import judge
from core.explain.fix import smallest_fix
from core.explain.trace import decide
from core.model.examples import examples_of
from core.model.parts import Effect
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


@pytest.mark.parametrize(
    ("before", "after", "effect"),
    [
        (3, None, Effect.LOOSENS),
        (3, 5, Effect.LOOSENS),
        (3, 2, Effect.TIGHTENS),
        (None, 3, Effect.TIGHTENS),
    ],
)
def test_no_limit_on_rounds_is_the_loosest(before, after, effect):
    start, edited = (put_all(ACCEPTED, {"cycleState.maxCycles": most}) for most in (before, after))
    assert [edit.effect for edit in judge(decide(CHAPTER, start), edited).edits] == [effect]


@pytest.mark.parametrize("most", [-1, "three"])
def test_an_unusable_limit_is_not_quietly_dropped(most):
    fix = smallest_fix(decide(CHAPTER, put_all(ACCEPTED, {"cycleState.maxCycles": most})))
    assert fix.loosens or fix.scenario["cycleState"].get("maxCycles") is not None
