import pytest

from app.sets import read_set_file
from core.formats import links
from tests.app.sample_sets import FILE, KINDS, LINK, MARKUP, TITLE, address, document, set_on
from tests.cases import base_of

STALE = document()["exercises"][0]["scenario"]


def opened(visitor, scenario=STALE, status=200):
    linked = {"kind": "scenario", "chapter": 37, "scenario": scenario}
    return visitor.get(address(linked, "/sets/exercise"), status)


def made(visitor, kind="cause"):
    return opened(visitor).form("#exercise").fill({"kind": kind, "prompt": MARKUP}).enter()


@pytest.mark.parametrize("kind", KINDS)
def test_a_scenario_becomes_a_link_and_a_file(visitor, kind):
    page = made(visitor, kind)
    link = page.one("#exercise-link")["value"]
    assert link.startswith("http://localhost/practice/exercise?s=")
    exercise = links.decode(link.partition("=")[2], "exercise")["exercise"]
    assert (exercise["kind"], exercise["prompt"], exercise["scenario"]) == (kind, MARKUP, STALE)
    assert visitor.get(link).text(".prompt") == MARKUP
    file = page.click("Download the exercise").response
    assert file.json["exercises"] == [exercise] and read_set_file(file.data)[1] == []
    assert page.repeated_ids() == page.broken_references() == []


def test_the_prompt_survives_a_change_of_language(visitor):
    form = made(visitor).click("中文").form("#exercise")
    assert (form["kind"], form["prompt"]) == ("cause", MARKUP)


def test_it_starts_a_set_or_joins_one(visitor):
    page = made(visitor)
    assert [each.prompt for each in set_on(page.click("Start a set with it")).exercises] == [MARKUP]
    for form in (page.form("#join").fill({"link": LINK}), page.form("#join").attach("file", FILE)):
        joined = set_on(form.enter())
        assert (joined.title, len(joined.exercises)) == (TITLE, 5)
        assert joined.exercises[-1].prompt == MARKUP


def test_a_kind_that_does_not_suit_says_why(visitor):
    page = opened(visitor, base_of(37))
    assert [tag["value"] for tag in page.all("#pick-kind [disabled]")] == ["cause", "repair"]
    posted = {"s": page.token, "kind": "repair", "prompt": "Mine"}
    refused = visitor.post("/sets/exercise", posted, 400)
    assert "already passes" in refused.text("#mistake")
    assert refused.form("#exercise")["prompt"] == "Mine"


def test_a_prompt_past_the_limit_is_kept(visitor):
    typed = {"kind": "repair", "prompt": "x" * 2001}
    page = opened(visitor).form("#exercise").fill(typed).enter(400)
    assert "limit of 2,000" in page.text("#mistake") and page.all("#made") == []
    assert {name: page.form("#exercise")[name] for name in typed} == typed


@pytest.mark.parametrize("scenario", [{}, [], None, {"task": 7}])
def test_any_scenario_can_be_predicted(visitor, scenario):
    assert opened(visitor, scenario).form("#exercise").enter().one("#exercise-link")
