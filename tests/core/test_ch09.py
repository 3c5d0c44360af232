import pytest

from core.chapters.ch09_planning.rules import CHAPTER, assess_task_plan
from core.explain.trace import decide
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


@pytest.mark.parametrize(
    ("changes", "phase"),
    [
        ({"tasks.2.dependencies": ["backfill"]}, "ready_for_planned_task"),
        ({"tasks.2.effect": "delete"}, "ready_for_planned_task"),
        ({"tasks.2.resources": ["Orders-db"]}, "ready_for_planned_task"),
        ({"request.parallelWith": ["backfill"]}, "parallel_candidate_conflict"),
        ({"request.taskId": " ", "tasks.1.id": " "}, "task_not_found"),
    ],
)
def test_a_task_beside_it_is_asked_only_about_resources(changes, phase):
    assert assess_task_plan(with_changes(EXAMPLES["side_by_side"], changes))["phase"] == phase


def test_a_blank_effect_needs_approval_and_names_none():
    result = assess_task_plan(with_changes(EXAMPLES["side_by_side"], {"tasks.1.effect": None}))
    assert (result["status"], result["effects"]) == ("requires_approval", [])


def test_the_surprises_get_their_notes():
    noted = {name for name, scenario in EXAMPLES.items() if decide(CHAPTER, scenario).notes}
    assert noted == {"others_clash", "done_twice"}
