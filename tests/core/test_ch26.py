import pytest

from core.chapters.ch26_isolation.rules import CHAPTER, assess_task_isolation
from core.explain.trace import decide
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


@pytest.mark.parametrize(
    ("own", "claimed", "status"),
    [
        ("src/pay//", "src/pay", "blocked"),
        ("src", "src/pay/tax.py/", "blocked"),
        ("/src", "/", "blocked"),
        ("src/pay", "src/payroll", "ready"),
        ("src/pay/tax.py", "./src/pay", "ready"),
        ("src/pay/tax.py", "src/*", "ready"),
    ],
)
def test_paths_overlap_by_whole_folders_as_written(own, claimed, status):
    changes = {"task.exclusivePaths": [own], "claims.0.exclusivePaths": [claimed]}
    assert assess_task_isolation(with_changes(EXAMPLES["apart"], changes))["status"] == status


def test_a_claim_with_no_owner_clashes():
    scenario = with_changes(EXAMPLES["one_name"], {"claims.0.owner": None})
    assert assess_task_isolation(scenario)["code"] == "exclusive_path_already_claimed"


def test_the_surprises_get_their_notes():
    noted = {name for name, scenario in EXAMPLES.items() if decide(CHAPTER, scenario).notes}
    assert noted == {"one_name", "hidden_clash"}
