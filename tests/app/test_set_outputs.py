"""Worksheets, keys and Moodle XML."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from app.sets.versions import in_version
from core.exercises import ExerciseSet, making, marking, sentences
from core.formats import documents
from tests.app.sample_sets import LINK, MARKUP, address, document
from tests.app.visitor import text_of
from tests.cases import CHAPTERS, chapter_id

FROZEN = documents.read_set(document())


def ready(chapter, language="en"):
    return documents.write_set(making.ready_set(chapter, language))


def quiz_of(visitor, data):
    return ElementTree.fromstring(visitor.get(address(data, "/sets/moodle")).response.data)


def html_in(element, path):
    return BeautifulSoup(element.findtext(path), "html.parser")


@pytest.mark.parametrize("chapter", CHAPTERS, ids=chapter_id)
def test_version_b_asks_about_the_same_checks_in_other_scenarios(chapter):
    a = making.ready_set(chapter, "zh")
    b = in_version(a, "B")

    def topics(exercises):
        return [(each.kind, each.decision.check.id) for each in exercises.exercises]

    assert sorted(topics(a)) == sorted(topics(b)) and topics(a) != topics(b)
    scenarios = [each.scenario for each in a.exercises]
    assert sum(each.scenario not in scenarios for each in b.exercises) >= 8
    again = in_version(documents.read_set(documents.write_set(a) | {"title": "Other"}), "B")
    assert documents.write_set(again)["exercises"] == documents.write_set(b)["exercises"]


def test_a_teachers_own_exercises_only_move_in_version_b():
    own = [replace(each, prompt=f"Number {n}") for n, each in enumerate(FROZEN.exercises)]
    scenario = FROZEN.exercises[0].scenario
    scenario = scenario | {"task": scenario["task"] | {"subject": "Our canteen"}}
    own.append(replace(FROZEN.exercises[0], scenario=scenario, prompt=""))
    b = in_version(ExerciseSet("", tuple(own)), "B").exercises
    for place, first in enumerate(own):
        (second,) = (each for each in b if each.prompt == first.prompt)
        assert b[place] is not second and second.scenario == first.scenario
        assert sorted(first.options) == sorted(second.options)
        assert all(one != other for one, other in zip(first.options, second.options, strict=True))


@pytest.mark.parametrize("version", "AB")
def test_the_key_fits_its_sheet_in_any_language(visitor, version):
    data = ready(CHAPTERS[-1], "zh")
    sheet = visitor.get(address(data, f"/sets/worksheet/{version}") + "&lang=en")
    key = visitor.get(address(data, f"/sets/key/{version}") + "&lang=zh")
    assert sheet.text(".version small") == key.text(".version small")
    assert sheet.all("#key, .key, .answers") == [] and "Your name" in sheet.text()

    exercises = in_version(documents.read_set(data), version).exercises
    for exercise, task, answer in zip(
        exercises, sheet.all(".task"), key.all(".answers li"), strict=True
    ):
        assert [text_of(line) for line in answer.select(".right")] == sentences.key(exercise, "zh")
        printed = {text_of(item.b): text_of(item.span) for item in task.select(".lettered li")}
        letters = text_of(answer.select_one(".letters")).replace("/", "").split()
        right = sentences.key(exercise, "en") if exercise.options else []
        assert [printed[letter].replace(":", "") for letter in letters] == [
            line.replace(":", "") for line in right
        ]


def test_the_versions_have_different_marks(visitor):
    page = visitor.get(LINK)
    a, b = (page.click(f"Worksheet {name}").text(".version small") for name in "AB")
    assert a != b


@pytest.mark.parametrize("chapter", CHAPTERS, ids=chapter_id)
def test_moodle_marks_and_explains_as_the_lab_does(visitor, chapter):
    exercises = [each for each in making.ready_set(chapter, "en").exercises if each.options]
    quiz = quiz_of(visitor, ready(chapter))
    category, *questions = quiz
    assert (quiz.tag, category.get("type")) == ("quiz", "category")
    for exercise, question in zip(exercises, questions, strict=True):
        assert question.get("type") == "multichoice"
        assert 0 < len(question.findtext("name/text")) <= 255
        assert question.findtext("single") == question.findtext("shuffleanswers") == "true"
        asked = html_in(question, "questiontext[@format='html']/text")
        assert sentences.question(exercise, "en") in asked.get_text()
        assert asked.select("svg, [class]") == []
        assert "does not prove" in question.findtext("generalfeedback/text")
        for option, answer in zip(exercise.options, question.findall("answer"), strict=True):
            assert answer.get("fraction") == str(100 * marking.mark(exercise, option).right)
            assert html_in(answer, "text").get_text() == sentences.choice(exercise, option, "en")
            feedback = [each.get_text() for each in html_in(answer, "feedback/text").select("p")]
            assert feedback == sentences.feedback(exercise, option, "en")


def test_a_users_text_stays_text_in_moodle(visitor):
    typed = f'{MARKUP} class="card" <svg></svg>'
    data = document(title="a/b <c>\x0b")
    data["exercises"][1]["prompt"] = f"{typed}\x01\ufffe\n审查"
    data["exercises"][1]["scenario"]["taskBrief"]["stopWhen"] = typed
    category, _predict, cause, _proves = quiz_of(visitor, data)
    assert category.findtext("category/text") == "$course$/top/Harness Lab/a//b <c>"
    asked = html_in(cause, "questiontext/text")
    assert f"{typed}\n审查" in asked.get_text() and f"Stop when: {typed}" in asked.get_text()
    options = [html_in(answer, "text") for answer in cause.findall("answer")]
    assert any("<script>" in option.get_text() for option in options)
    assert not any(each.find("script") for each in (asked, *options))


def test_what_moodle_leaves_out_is_named(visitor):
    page = visitor.get(LINK)
    note = page.text("#left-out")
    assert note.endswith("leaves out these exercises: 3.")
    assert f"<!-- {note} -->" in page.click("Moodle XML").response.text

    repairs = document(exercises=[document()["exercises"][2]] * 2)
    assert "Moodle XML" not in visitor.get(address(repairs)).text()
    assert "1, 2" in visitor.get(address(repairs, "/sets/moodle"), 400).text("#error")


def test_a_title_is_a_safe_file_name(visitor):
    response = visitor.get(address(document(title='../第 3 周\r\n"x"'), "/sets/download")).response
    assert response.headers["Content-Disposition"] == (
        "attachment; filename=exercises.json; filename*=UTF-8''%E7%AC%AC-3-%E5%91%A8-x.json"
    )


def test_moodle_questions_are_in_the_readers_language(visitor):
    quiz = ElementTree.fromstring(visitor.get(LINK + "&lang=zh").click("Moodle XML").response.data)
    assert "时效： stale" in html_in(quiz[1], "questiontext/text").get_text()
