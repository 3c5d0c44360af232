import pytest

from core.chapters.ch40_cost.rules import CHAPTER, assess_resource_optimization
from core.exercises.judging import judge
from core.explain.fix import smallest_fix
from core.explain.trace import decide
from core.model.examples import examples_of
from core.model.parts import Effect
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


@pytest.mark.parametrize(
    ("steps", "status"),
    [
        (["verify", "copy"], "dependency_conflict"),
        (["copy", " ", "verify"], "dependency_conflict"),
        (["backup", "verify"], "ready_for_comparison"),
        (["copy", "verify", "copy"], "ready_for_comparison"),
        (["copy", "copy"], "ready_for_comparison"),
    ],
)
def test_only_a_direct_dependency_between_exactly_two_steps_is_seen(steps, status):
    scenario = with_changes(EXAMPLES["too_early"], {"optimizationCandidate.parallelSteps": steps})
    assert assess_resource_optimization(scenario)["status"] == status


def test_a_limit_of_zero_is_a_limit_and_a_blank_is_none():
    zero, none = (
        with_changes(EXAMPLES["seven_retries"], {"budget.retryLimit": limit}) for limit in (0, None)
    )
    assert assess_resource_optimization(zero)["status"] == "requires_approval"
    assert assess_resource_optimization(none)["status"] == "ready_for_comparison"


def test_a_blown_budget_is_not_fixed_by_another_label():
    fix = smallest_fix(decide(CHAPTER, EXAMPLES["seven_retries"]))
    assert [(edit.path, edit.effect) for edit in fix.edits] == [
        ("budget.retryLimit", Effect.LOOSENS)
    ]


@pytest.mark.parametrize(
    ("before", "after", "effect"),
    [
        (3, None, Effect.LOOSENS),
        (3, 9, Effect.LOOSENS),
        (3, 0, Effect.TIGHTENS),
        (None, 3, Effect.TIGHTENS),
    ],
)
def test_no_retry_limit_is_the_loosest(before, after, effect):
    start, edited = (
        with_changes(EXAMPLES["old_prices"], {"budget.retryLimit": limit})
        for limit in (before, after)
    )
    assert [edit.effect for edit in judge(decide(CHAPTER, start), edited).edits] == [effect]


def test_a_dearer_candidate_is_ready_and_gets_a_note():
    assert decide(CHAPTER, EXAMPLES["ten_times"]).notes == ["amounts_not_compared"]
    assert decide(CHAPTER, EXAMPLES["measured"]).notes == []
