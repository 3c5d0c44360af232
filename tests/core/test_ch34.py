import pytest

from core import assess_team_skill_admission
from tests.cases import base_of


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"admission.qualityEvidence": "failed 9 of 10"}, "skill_library_candidate_ready"),
        ({"registry.id": None}, "skill_library_candidate_ready"),
        ({"registry": {"id": " ", "owner": "\u3000"}}, "missing_skill_registry"),
        ({"deprecation": None}, "deprecated_skill_candidate"),
        ({"contract.effect": "Write"}, "missing_skill_contract"),
        (
            {"contract.effect": "write", "approval.status": "approved"},
            "write_candidate_requires_approval",
        ),
    ],
)
def test_surprises(changes, code):
    assert assess_team_skill_admission(base_of(34, **changes))["code"] == code


def test_invalid_input_has_no_next_step():
    result = assess_team_skill_admission(base_of(34, contract__version=2))
    assert (result["problems"], result["next"]) == (["contract.version"], None)
