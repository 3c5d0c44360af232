import pytest

from core.chapters.ch29_change_package.rules import CHAPTER, assess_software_change_delivery
from core.explain.trace import decide
from tests.cases import base_of, with_changes


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"changeBrief.allowedPaths": ["src/**", "tests/**"]}, "scope_expansion_detected"),
        ({"changeBrief.nonGoals": [" "]}, "missing_change_brief"),
        ({"verificationPlan.externalEffects": None}, "missing_verification_plan"),
        ({"documentationDecision.paths": ["not/allowed.md"]}, "software_change_package_ready"),
        (
            {"reviewPackage.changedPaths": ["elsewhere"], "reviewPackage.evidenceStatus": "passed"},
            "missing_review_package",
        ),
    ],
)
def test_what_is_compared_and_in_which_order(changes, code):
    assert assess_software_change_delivery(with_changes(base_of(29), changes))["code"] == code


def test_a_diff_without_the_promised_docs_passes_with_a_note():
    short = with_changes(base_of(29), {"reviewPackage.changedPaths": ["src/export.py"]})
    decision = decide(CHAPTER, short)
    assert decision.check.status.good and decision.notes
    assert not decide(CHAPTER, base_of(29)).notes
