import pytest

from core.chapters.ch03_repository.rules import CHAPTER, recover_task
from core.explain.trace import decide
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


def test_a_finished_outline_can_be_claimed_again_and_just_that_gets_a_note():
    assert recover_task(EXAMPLES["done_twice"])["state"] == "ready"
    noted = [name for name, scenario in EXAMPLES.items() if decide(CHAPTER, scenario).notes]
    assert noted == ["done_twice"]


@pytest.mark.parametrize("summary", ["not_started", "in_progress", "Complete", None])
def test_a_summary_that_does_not_say_complete_is_ignored(summary):
    scenario = with_changes(EXAMPLES["summary_lags"], {"historySummary.outline": summary})
    assert recover_task(scenario)["state"] == "ready"


def test_the_artifact_is_named_as_missing_when_only_a_record_is_behind():
    result = recover_task(EXAMPLES["table_behind"])
    assert (result["missing"], result["conflicts"]) == (["artifacts.research"], [])


def test_each_conflict_says_which_records_clash():
    names = ("other_phase", "half_recorded", "summary_says_done")
    results = [recover_task(EXAMPLES[name]) for name in names]
    assert {result["phase"] for result in results} == {"state_conflict"}
    assert len({sentence for result in results for sentence in result["conflicts"]}) == 3
