import pytest

from core.chapters.ch04_principles.rules import CHAPTER, evaluate_config_change
from core.explain.trace import decide
from core.model.examples import examples_of
from core.model.words import words_of
from tests.cases import with_changes

EXAMPLES = {each.id: each.scenario for each in examples_of(CHAPTER)}


@pytest.mark.parametrize("risk", ["permanent", "Irreversible"])
def test_another_word_for_irreversible_goes_through_alone_with_a_note(risk):
    decision = decide(CHAPTER, with_changes(EXAMPLES["irreversible"], {"proposal.risk": risk}))
    assert decision.code == "verified" and decision.notes


@pytest.mark.parametrize("key", ["mail.footer", "mail", "mail.", "mail.sender.x", "mail. sender"])
def test_an_allowed_key_with_no_old_value_is_blocked(key):
    changes = {"proposal.key": key, "policy.allowedKeys": [key]}
    decision = decide(CHAPTER, with_changes(EXAMPLES["read_back"], changes))
    assert (decision.check.id, decision.result["change"]["before"]) == ("no_old_value", None)


def test_a_change_that_did_not_take_is_advised_to_restore_the_old_value():
    result = evaluate_config_change(EXAMPLES["fell_back"])
    assert result["change"]["observed"] == "none"
    assert result["recovery"] == {
        "action": "restore_before_snapshot",
        "key": "mail.sender",
        "value": "shop",
    }


def test_a_policy_that_says_nothing_of_approval_requires_it():
    scenario = with_changes(EXAMPLES["read_back"], {"policy.requiresApproval": None})
    result = evaluate_config_change(scenario)
    assert (result["state"], result["change"]["observed"]) == ("escalated", None)


def test_an_old_value_is_labelled_with_its_group():
    assert words_of(CHAPTER, "en").label("before.mail.sender") == "Group mail › Setting sender"
