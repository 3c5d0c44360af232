import pytest

from core.chapters.ch21_portability.rules import CHAPTER, assess_project_harness_portability
from core.model.examples import examples_of
from tests.cases import with_changes

PORTABLE = examples_of(CHAPTER)[0].scenario


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"adapter.rulesAreEnforcement": True}, "needs_boundary_review"),
        ({"adapter.rulesAreEnforcement": None}, "portable"),
        ({"adapter.permissionBoundaryDeclared": None}, "needs_adapter_evidence"),
        ({"adapter.productId": "any", "adapter.instructionSurface": "any.txt"}, "portable"),
        ({"adapter.productEvidence.reviewedAt": "long ago"}, "portable"),
        ({"shared.handoff": None, "adapter": None}, "needs_shared_context"),
    ],
)
def test_only_the_two_answers_are_read_and_the_rest_need_only_be_there(changes, status):
    assert assess_project_harness_portability(with_changes(PORTABLE, changes))["status"] == status
