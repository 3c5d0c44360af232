"""The ways into practice, and from one exercise to the next."""

from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from core.exercises import ExerciseSet, making, marking
from core.formats import documents, links
from tests.app.practice.steps import (
    CHAPTERS,
    FROZEN_LINK,
    answer,
    answer_rightly,
    exercise_on,
)
from tests.app.sample_scenarios import address, noise, scenario_in, stale


@pytest.mark.parametrize("padding", [0, 1900], ids=["as a link", "too long for a link"])
def test_a_set_is_worked_through_in_order(visitor, padding):
    ready = documents.write_set(making.ready_set(CHAPTERS[5], "en"))
    for number, item in enumerate(ready["exercises"]):
        item["prompt"] = noise(padding * 10)[number * padding :][:padding]
    whole = documents.read_set(ready)
    page = visitor.post("/practice/set", {"s": links.encode(ready)})
    for number, exercise in enumerate(whole.exercises, 1):
        assert page.text("#place") == f"Exercise {number} of 10"
        if number == 1:
            wrong = set(exercise.options) - set(marking.right_choices(exercise))
            page = answer(page, {"choice": wrong.pop()})
        else:
            page = answer_rightly(page, exercise)
        assert (page.token is None) == bool(padding)
        page = page.click("Next exercise" if number < 10 else "See how you did")
    assert page.text("#score") == "9 of 10 right"
    assert page.click("Start this set again").text("#place") == "Exercise 1 of 10"


def test_the_next_exercise_keeps_what_was_asked_for(visitor):
    form = visitor.get("/practice").form("#start")
    page = form.fill({"chapter": "13", "kind": "cause", "level": "3"}).enter()
    page = answer_rightly(page, exercise_on(page)).click("Next exercise")
    asked = parse_qs(urlsplit(page.url).query)
    assert (asked["chapter"], asked["kind"], asked["level"]) == (["13"], ["cause"], ["3"])


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/practice?chapter=98", "“chapter” must be one of"),
        ("/practice?chapter=5&check=nothing", "“check” must be one of"),
        ("/practice?chapter=5&level=²", "“level” must be one of"),
        (f"/practice/exercise?s={FROZEN_LINK[:-9]}", "cut off or damaged"),
        (f"/practice/set?s={FROZEN_LINK}", "cut off or damaged"),
        (f"/practice/exercise?s={links.encode({'kind': 'exercise'})}", "must be an object"),
        (
            f"/practice/set?s={links.encode(documents.write_set(ExerciseSet('', ())))}",
            "no exercises",
        ),
    ],
    ids=range(7),
)
def test_a_bad_address_gets_a_message(visitor, path, message):
    assert message in visitor.get(path, 400).text()


def test_a_scenario_in_the_lab_becomes_an_exercise_and_a_chapter_leads_to_practice(visitor):
    chapter = visitor.get(address(37, stale()))
    assert scenario_in(chapter.click("Make this an exercise").token) == stale()
    assert exercise_on(chapter.click("Practise this chapter")).chapter.number == 37


@pytest.mark.parametrize("start", ["", "http://10.0.0.9:9000/lab/practice/exercise?chapter=37&s="])
def test_an_exercise_from_another_copy_opens_from_the_home_page(visitor, start):
    page = visitor.get("/").form("#open").fill({"link": start + FROZEN_LINK}).enter()
    assert page.text(".prompt") == "审查 👩‍🏫"


def test_a_learner_opens_a_sets_file_without_its_answers(visitor):
    form = visitor.get("/practice").click("Open a set's file").form("#open-set")
    assert form.enter(400).text("#mistake") == "Choose a file first."
    refused = form.attach("file", b'{"exercises": [{"kind": "guess"}]}').enter(400)
    assert "Exercise 1, “kind”" in refused.text("#mistake")
    assert refused.click("中文").all("#open-set")
    page = form.attach(
        "file", (Path(__file__).parents[1] / "frozen/set.v1.json").read_bytes()
    ).enter()
    assert page.all("#place") and page.all("#exercise") and not page.all(".key")
