import pytest

from core.chapters.ch27_git.rules import CHAPTER, assess_git_change_admission
from core.explain.trace import decide
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


def test_every_fault_is_listed_in_order():
    assert assess_git_change_admission(EXAMPLES["from_the_summary"])["reasons"] == [
        "changed_path_outside_exclusive_scope",
        "diff_evidence_missing",
        "human_review_evidence_missing",
    ]


@pytest.mark.parametrize("paths", ["changedPaths", "exclusivePaths"])
@pytest.mark.parametrize(
    ("owner", "code"),
    [("release", "shared_path_requires_integrator"), (None, "integration_owner_missing")],
)
def test_a_shared_path_hides_every_other_fault(paths, owner, code):
    changes = {paths: ["CHANGELOG.md"], "integrationOwner": owner}
    result = assess_git_change_admission(with_changes(EXAMPLES["red_tests"], changes))
    assert (result["reasons"], result["route"]) == ([code], owner)


def test_the_surprises_get_their_notes():
    noted = {name for name, scenario in EXAMPLES.items() if decide(CHAPTER, scenario).notes}
    assert noted == {"hidden_faults", "no_integrator", "owns_the_folder"}
