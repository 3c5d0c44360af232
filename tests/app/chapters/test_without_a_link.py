"""A scenario too long for a link travels by post."""

import json

import pytest

from tests.app.sample_scenarios import address, example, noise, shown, token_of

LONG = example(5, {"contextData.0.content": noise(20_000), "taskBrief.scope": "elsewhere"})


@pytest.fixture
def unlinked(visitor):
    """The page of a scenario that is too large for a link."""
    typed = {"contextData.0.content": noise(20_000), "taskBrief.scope": "elsewhere"}
    return visitor.get(address(5, example(5))).form().fill(typed).enter()


def test_without_a_link_the_page_offers_the_file(unlinked):
    assert (unlinked.token, shown(unlinked)) == (None, LONG)
    assert "too large for a link" in unlinked.text("#decision")
    assert max(len(link["href"]) for link in unlinked.all("a")) < 8000
    assert json.loads(unlinked.click("Download JSON").response.data) == LONG


def test_without_a_link_the_fix_and_the_language_switch_work(unlinked):
    assert unlinked.click("Try it").decision == ("ready", "assembled")
    asked = unlinked.form().fill({"show": "unclear_source"}).press("Show me")
    assert asked.click("Try it").decision[1] == "unclear_source"
    assert shown(unlinked.click("中文")) == LONG


def test_without_a_link_a_comparison_can_be_edited(unlinked):
    page = unlinked.click("Pin and compare").click("Continue").form().press("add:contextData")
    assert page.one("#pinned")["data-code"] == "scope_conflict"
    assert len(shown(page)["contextData"]) == 2


def test_without_a_link_a_guess_works(visitor):
    asked = visitor.post("/chapters/5/guess", {"s": token_of(5, LONG)})
    page = asked.form("main form").fill({"guess": "scope_conflict"}).enter()
    assert page.one(".mark")["data-right"] == "true"
    assert shown(page.click("Open in chapter 5")) == LONG


def test_without_a_link_the_language_switch_works_on_other_pages(visitor):
    token = token_of(5, LONG)
    assert shown(visitor.post("/open", {"link": token}).click("中文").click("English")) == LONG
    for page in ("/guess", "/share"):
        switched = visitor.post(f"/chapters/5{page}", {"s": token}).click("中文")
        assert switched.html.html["lang"] == "zh-Hans"
        assert switched.one("#same-document input")["value"] == token
