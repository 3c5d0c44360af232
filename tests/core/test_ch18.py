import pytest

from core.chapters.ch18_recovery.rules import CHAPTER, assess_recovery_decision
from core.explain.fix import smallest_fix
from core.explain.trace import decide
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


def result_of(example, changes):
    return assess_recovery_decision(with_changes(EXAMPLES[example], changes))


@pytest.mark.parametrize(
    ("example", "changes", "code"),
    [
        ("timed_out", {"policy.allowedRepeatability": ["safe", "unsafe"]}, "effect_status_unknown"),
        ("half_done", {"operation.attempt": 9}, "compensation_required"),
        ("half_done", {"failure.kind": "invalid_input"}, "failure_not_retryable"),
        ("never_arrived", {"operation.attempt": 3.0}, "retry_allowed"),
        ("never_arrived", {"operation.attempt": -1}, "recovery_contract_incomplete"),
        ("never_arrived", {"operation.attempt": 1.5}, "invalid_input"),
        ("never_arrived", {"policy.retryableFailures": None}, "failure_not_retryable"),
    ],
)
def test_the_effect_is_asked_before_the_policy_and_counts_are_whole(example, changes, code):
    assert result_of(example, changes)["code"] == code


@pytest.mark.parametrize("example", ["out_of_tries", "already_collected", "forbidden"])
def test_no_fix_rewrites_what_has_happened(example):
    assert smallest_fix(decide(CHAPTER, EXAMPLES[example]), may_loosen=False).status == "not_found"
