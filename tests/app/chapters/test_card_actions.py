"""With no script, the card's buttons and the language switch act on what is typed."""

import pytest

from tests.app.sample_scenarios import READY, address, example, scenario_in, shown, stale

TYPED = {"task.subject": "Unsent"}


@pytest.mark.parametrize("button", ["中文", "share", "guess", "pin", "unpin", "exercise", "show"])
def test_a_button_takes_the_typing_along(visitor, button):
    form = visitor.get(address(37, example(37), pinned=stale())).form().fill(TYPED)
    assert scenario_in(form.press(button).token) == example(37, TYPED)


def test_the_file_and_the_fix_have_the_typing(visitor):
    form = visitor.get(address(37, stale())).form().fill(TYPED)
    assert form.press("Download JSON").response.json["task"]["subject"] == "Unsent"
    fixed = form.press("Try it")
    assert (fixed.decision, shown(fixed)["task"]["subject"]) == (READY, "Unsent")


def test_an_untouched_example_follows_the_language(visitor):
    english = visitor.get("/chapters/37").click("Stale evidence")
    chinese = english.click("中文")
    assert shown(chinese) == shown(chinese.follow(chinese.one("[data-example=stale]"))) != stale()
    assert shown(chinese.click("English")) == stale()
