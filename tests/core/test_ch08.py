import pytest

from core.chapters.ch08_skills.rules import CHAPTER, evaluate_skill_selection
from core.explain import fix
from core.explain.trace import decide
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


@pytest.mark.parametrize("preconditions", [{}, {"siteReachable": False}, {"SiteReachable": True}])
def test_nothing_but_a_yes_under_the_exact_name_meets_a_precondition(preconditions):
    result = evaluate_skill_selection(EXAMPLES["one_page"] | {"preconditions": preconditions})
    assert (result["phase"], result["missing"]) == ("missing_preconditions", ["siteReachable"])


def test_a_list_of_blanks_is_no_input():
    scenario = with_changes(EXAMPLES["one_page"], {"task.inputs.linkKinds": ["", "\u3000"]})
    assert evaluate_skill_selection(scenario)["missing"] == ["linkKinds"]


def test_a_task_that_writes_is_fixed_by_asking_for_less_and_not_by_widening_the_contract():
    edits = fix.smallest_fix(decide(CHAPTER, EXAMPLES["mend_links"])).edits
    assert [(edit.path, edit.value) for edit in edits] == [("task.requestedEffect", "read-only")]


def test_just_the_skill_that_writes_under_a_read_only_code_gets_a_note():
    decisions = {name: decide(CHAPTER, scenario) for name, scenario in EXAMPLES.items()}
    assert {name: (each.code, each.notes) for name, each in decisions.items() if each.notes} == {
        "contract_allows_writing": ("ready_for_read_only_review", ["not_read_only"])
    }
