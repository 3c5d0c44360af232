import pytest

from core.chapters.ch07_memory.rules import CHAPTER, decide_memory_record
from core.explain import fix
from core.explain.trace import decide
from core.model.examples import examples_of
from core.model.parts import Effect
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


def test_only_a_record_that_outlives_the_task_must_say_how_to_withdraw_it():
    lasting = EXAMPLES["no_way_out"]
    assert decide_memory_record(lasting)["unknowns"] == [
        {"id": "fee-note", "missing": ["revisionOrRevocation"]}
    ]
    for_one_task = with_changes(lasting, {"candidate.scope": "task"})
    assert decide_memory_record(for_one_task)["state"] == "working"


@pytest.mark.parametrize("observed", ["1970-01-01", "2999-12-31", "last spring"])
def test_the_date_decides_nothing(observed):
    for scenario in EXAMPLES.values():
        dated = with_changes(scenario, {"candidate.observedAt": observed})
        assert decide(CHAPTER, dated).check is decide(CHAPTER, scenario).check


def test_a_record_about_something_else_is_not_worth_refreshing():
    scenario = with_changes(EXAMPLES["other_subject"], {"candidate.validity": "expired"})
    assert decide_memory_record(scenario)["phase"] == "subject_mismatch"


@pytest.mark.parametrize(
    ("name", "path"), [("expired", "candidate.validity"), ("other_subject", "candidate.subject")]
)
def test_a_wrong_record_is_fixed_by_observing_again(name, path):
    edits = fix.smallest_fix(decide(CHAPTER, EXAMPLES[name])).edits
    assert [(edit.path, edit.effect) for edit in edits] == [(path, Effect.ACTION)]
