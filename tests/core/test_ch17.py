from core.chapters.ch17_evaluation.rules import CHAPTER, assess_evaluation_spec
from core.explain.fix import smallest_fix
from core.explain.trace import decide
from core.model.examples import examples_of
from core.model.parts import Effect
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


def test_a_self_report_stops_a_criterion_only_as_its_first_row():
    done = EXAMPLES["done"]
    report = done["evidence"][0] | {"kind": "self_report"}
    first = assess_evaluation_spec(done | {"evidence": [report, *done["evidence"]]})
    last = assess_evaluation_spec(done | {"evidence": [*done["evidence"], report]})
    assert (first["code"], last["code"]) == ("self_report_not_accepted", "evaluation_accepted")


def test_an_optional_criterion_hides_a_required_failure_that_comes_after_it():
    scenario = with_changes(EXAMPLES["optional_fails"], {"evidence.0.status": "failed"})
    criteria = scenario["task"]["successCriteria"]
    turned = with_changes(scenario, {"task.successCriteria": criteria[::-1]})
    assert assess_evaluation_spec(scenario)["status"] == "rejected"
    assert assess_evaluation_spec(turned)["status"] == "needs_review"


def test_a_failed_result_counts_only_once_a_criterion_asks_for_it():
    scenario = EXAMPLES["too_easy"]
    asked = with_changes(scenario, {"task.successCriteria.0.id": "hours-correct"})
    assert assess_evaluation_spec(scenario)["status"] == "accepted"
    assert assess_evaluation_spec(asked)["status"] == "rejected"


def test_a_failure_is_fixed_by_real_work_and_not_by_dropping_the_criterion():
    fix = smallest_fix(decide(CHAPTER, EXAMPLES["test_fails"]))
    assert [(edit.path, edit.effect) for edit in fix.edits] == [
        ("evidence.0.status", Effect.ACTION)
    ]


def test_just_the_results_that_are_partly_or_wholly_ignored_get_a_note():
    notes = {name: decide(CHAPTER, scenario).notes for name, scenario in EXAMPLES.items()}
    assert {name: found for name, found in notes.items() if found} == {
        "results_disagree": ["first_row_is_the_record"],
        "too_easy": ["evidence_without_criterion"],
    }
