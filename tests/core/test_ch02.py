import pytest

from core.chapters.ch02_runtime.rules import CHAPTER, run_boundary_harness
from core.explain.trace import decide
from core.model.examples import examples_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


@pytest.mark.parametrize(
    ("prefix", "path", "phase", "notes"),
    [
        ("help/", "help/../billing/keys.txt", "validated", ["prefix_is_no_sandbox"]),
        ("help/", "help/..\\billing\\keys.txt", "validated", ["prefix_is_no_sandbox"]),
        ("help/", "help/wait..md", "validated", []),
        ("help/", "../help/returns.md", "candidate_rejected", []),
        ("help", "help-internal/pay.md", "validated", ["prefix_is_no_folder"]),
        ("help", "help/returns.md", "validated", []),
        ("help/returns.md", "help/returns.md", "validated", []),
        ("help/*", "help/returns.md", "candidate_rejected", []),
        (" ", "help/returns.md", "candidate_rejected", []),
    ],
)
def test_a_prefix_is_plain_text_and_the_card_says_what_slips_past(prefix, path, phase, notes):
    changes = {"allowedPaths": [prefix], "candidate.path": path, "validator.expectedPath": path}
    decision = decide(CHAPTER, with_changes(EXAMPLES["page_updated"], changes))
    assert (decision.code, list(decision.notes)) == (phase, notes)


def test_the_runtimes_refusal_is_blocked_and_the_harnesss_is_failed():
    refused = run_boundary_harness(EXAMPLES["read_only_disk"])
    assert (refused["state"], refused["failure"]) == ("blocked", "read-only file system")
    assert refused["observation"] is None
    assert run_boundary_harness(EXAMPLES["wrong_folder"])["state"] == "failed"


@pytest.mark.parametrize(
    ("observed", "state"), [("a\r\nb", "succeeded"), ("a\nb\n", "failed"), (" a\nb", "failed")]
)
def test_contents_are_compared_as_typed_but_for_the_kind_of_line_end(observed, state):
    changes = {"runtime.observedContent": observed, "validator.expectedContent": "a\nb"}
    assert run_boundary_harness(with_changes(EXAMPLES["page_updated"], changes))["state"] == state
