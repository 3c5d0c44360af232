import pytest

from core.chapters.ch01_minimal.rules import CHAPTER, run_harness
from core.explain.trace import decide
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


def test_an_unchecked_success_differs_from_an_earned_one_only_in_its_output_and_a_note():
    earned, unchecked = (decide(CHAPTER, EXAMPLES[name]) for name in ("refunded", "nobody_checks"))
    assert unchecked.result == earned.result | {"output": "refunded 0.40"}
    assert unchecked.notes and not earned.notes


@pytest.mark.parametrize("ok", [False, None])
def test_the_right_output_is_dropped_unless_the_tool_says_ok(ok):
    result = run_harness(with_changes(EXAMPLES["refunded"], {"tool.ok": ok}))
    assert (result["phase"], result["output"]) == ("tool_failed", None)
    assert result["failure"]


def test_a_blank_output_does_not_equal_a_blank_expectation():
    blanks = {"tool.output": " ", "validator.expectedOutput": " "}
    assert run_harness(with_changes(EXAMPLES["refunded"], blanks))["phase"] == "validation_failed"


def test_invalid_input_has_no_events_and_no_texts():
    assert run_harness(EXAMPLES["no_task"]) == {
        "state": "blocked",
        "phase": "invalid_input",
        "problems": ["task"],
        "events": [],
        **dict.fromkeys(("instruction", "task", "output", "failure", "evidence")),
    }
