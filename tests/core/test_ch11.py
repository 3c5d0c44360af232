import pytest

from core.chapters.ch11_tools.rules import CHAPTER, assess_tool_invocation
from core.explain import fix
from core.explain.trace import decide
from core.model.examples import examples_of
from core.model.parts import Effect
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


def test_a_read_only_tool_needs_no_approval_but_its_success_is_still_not_evidence():
    looking = EXAMPLES["just_looking"]
    revoked = with_changes(looking, {"approval.status": "revoked"})
    assert assess_tool_invocation(revoked)["status"] == "allowed"
    reported = looking | {"invocationRecord": EXAMPLES["reported_success"]["invocationRecord"]}
    assert assess_tool_invocation(reported)["status"] == "needs_evidence"


def test_two_blank_scopes_do_not_match():
    blank = {"approval.scope": None, "contract.tools.1.approvalScope": None}
    result = assess_tool_invocation(with_changes(EXAMPLES["approved_waiver"], blank))
    assert result["code"] == "approval_scope_mismatch"


@pytest.mark.parametrize(
    ("name", "changes", "note"),
    [
        ("timed_out", {"invocationRecord.effectStatus": None}, "effect_not_stated"),
        ("other_record", {"invocationRecord.correlationId": "call-7"}, "already_succeeded"),
    ],
)
def test_a_call_that_could_run_twice_is_allowed_with_a_note(name, changes, note):
    assert decide(CHAPTER, EXAMPLES[name]).notes == []
    decision = decide(CHAPTER, with_changes(EXAMPLES[name], changes))
    assert (decision.code, decision.notes) == ("admission_allowed", [note])


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("reported_success", "invocationRecord.verificationStatus"),
        ("timed_out", "invocationRecord.effectStatus"),
        ("other_approval", "approval.scope"),
    ],
)
def test_a_fact_is_fixed_by_a_real_action(name, path):
    edits = fix.smallest_fix(decide(CHAPTER, EXAMPLES[name])).edits
    assert [(edit.path, edit.effect) for edit in edits] == [(path, Effect.ACTION)]


def test_the_waiver_that_nobody_approved_is_fixed_by_asking_and_not_by_calling_another_tool():
    edits = fix.smallest_fix(decide(CHAPTER, EXAMPLES["nobody_asked"])).edits
    assert {edit.path for edit in edits} == {"approval.status", "approval.scope"}


@pytest.mark.parametrize("name", ["reason", "loan"])
def test_the_fix_for_a_missing_argument_does_not_borrow_another_arguments_value(name):
    scenario = with_changes(EXAMPLES["approved_waiver"], {f"request.arguments.{name}": None})
    (edit,) = fix.smallest_fix(decide(CHAPTER, scenario)).edits
    assert (edit.path, edit.value) == (f"request.arguments.{name}", "(its real value)")
