"""Homework that is a set of questions, or a chapter's challenges."""

import json

import pytest

from app.classroom import questions
from app.classroom.logic import clock
from app.courses.homework.kinds.challenges import ChallengesTask
from core.chapters import all_chapters
from core.exercises import challenges, lessons
from core.formats import documents, links
from tests.app.classroom.people import CHAPTER, EXERCISES, SET, right_answer, wrong_answer
from tests.app.courses.people import Homework

ANA = "Ana Secret"
OWN = [
    {"kind": "choice", "question": "Proof?", "options": ["Yes", "No"], "answer": "No"},
    {"kind": "text", "question": "Why?", "answer": "The model answer."},
]


def paper_of(app, homework, place):
    store = app.extensions["classes"].store
    member = store.members.of_course(homework.course.id)[place]
    paper = json.loads(store.hand_ins.paper(homework.id, member.id))
    return [questions.asked_in(each).exercise for each in paper]


def numbered(answers):
    return {
        f"q{number}-{name}": value if isinstance(value, str) or name == "move" else value[0]
        for number, answer in enumerate(answers, 1)
        for name, value in answer.items()
    }


@pytest.fixture
def quiz(course):
    return Homework(course, "set", link=SET, points="8")


def test_a_set_has_one_try_and_says_why_only_afterwards(app, course, quiz):
    ana = course.student(ANA)
    page, other_tab = ana.get(quiz.own_address), ana.get(quiz.own_address)
    assert not page.all(".key, .mark") and page.repeated_ids() == []
    assert page.text("#hand-in") == other_tab.text("#hand-in")
    paper = paper_of(app, quiz, 0)
    assert [each.kind for each in paper] == [each.kind for each in EXERCISES]
    right = list(map(right_answer, paper))
    handed = quiz.hand_in(ana, **numbered([wrong_answer(paper[0]), *right[1:]]))
    assert [each["data-right"] for each in handed.all(".mark")] == ["false", *["true"] * 3]
    assert "The right answer" in handed.text() and handed.repeated_ids() == []
    other_tab.form("#hand-in").fill(numbered(right)).press("Hand in", 409)
    assert quiz.grades()[0] == "6 / 8"
    assert not ana.get(quiz.own_address).all("#hand-in")


def test_a_classmates_answers_do_not_fit(app, course):
    many = links.encode(documents.set_of("", [documents.write_item(EXERCISES[0])] * 8))
    quiz = Homework(course, "set", link=many)
    for name in (ANA, "Bo"):
        course.student(name).get(quiz.own_address)
    hers, his = ([right_answer(each) for each in paper_of(app, quiz, n)] for n in (0, 1))
    assert sum(one == other for one, other in zip(hers, his, strict=True)) < 7


def test_a_blank_is_asked_about_before_it_costs_the_try(app, course, quiz):
    ana = course.student(ANA)
    ana.get(quiz.own_address)
    first = numbered([right_answer(paper_of(app, quiz, 0)[0])])
    asked = quiz.hand_in(ana, 400, **first)
    assert "Question 2" in asked.text("#error") and not asked.all(".key, .mark")
    unanswered = [f"#question-{n}" for n in (2, 3, 4)]
    assert [each["href"] for each in asked.all("#unanswered .button")] == unanswered
    assert all(asked.all(f"{each} .problem") for each in unanswered)
    quiz.judged(asked.form("#hand-in").fill({"with_blanks": "on"}).press("Hand in"))
    assert quiz.grades()[0] == "2 / 8"


def test_the_key_of_a_shared_question_waits_for_the_last_extension(course, monkeypatch):
    quiz = Homework(course, "set", link=links.encode(documents.set_of("", OWN)))
    page = quiz.hand_in(course.student(ANA), **{"q1-choice": "Yes", "q2-text": "Because."})
    quiz.extend("Bo", "2101-01-02T00:00")
    for day, is_shown in ((0.5, False), (1.5, True)):
        monkeypatch.setattr(clock, "now", lambda day=day: int((47847 + day) * 86_400_000))
        text = page.visitor.get(page.url).text()
        assert ("The right answer" in text) == ("The model answer." in text) == is_shown
    assert "The right answer" in quiz.work(ANA).text()


def test_challenges_are_handed_in_from_the_chapters_page_or_as_links(course):
    homework, ana = Homework(course, "challenges", chapter="37", points="9"), course.student(ANA)
    own = ana.get(homework.own_address)
    unsolved = own.follow(own.all("#hand-in li a")[1]).form().press("Hand in")
    assert "This does not count" in homework.judged(unsolved).text()
    solved = [
        challenges.model_attempt(each, "en").decision.scenario
        for each in lessons.lesson_of(CHAPTER).challenges
    ]
    tokens = [links.encode({"kind": "scenario", "chapter": 37, "scenario": s}) for s in solved]
    solved_page = ana.get(f"/chapters/37?challenge=1&s={tokens[0]}")
    assert "Hand in" in solved_page.text("#hand-in-first")
    met = solved_page.form().press("Hand in")
    assert "Challenge met" in homework.judged(met).text()
    assert homework.grades()[0] == "Partly handed in"
    own = ana.get(homework.own_address)
    assert [each.text for each in own.all("#unmet b")] == [
        a.text for a in own.all("#hand-in li a")[1:]
    ]
    homework.hand_in(ana, pasted="\n".join(f"http://lab/chapters/37?s={t}" for t in tokens[1:]))
    assert homework.grades()[0] == "9 / 9"
    assert "chapter 37" in homework.hand_in(ana, 400, pasted=f"http://lab/?s={SET}").text("#error")


def parts_answered(chapter, scenario, query=""):
    token = links.encode({"kind": "scenario", "chapter": chapter.number, "scenario": scenario})
    address = f"http://lab/chapters/{chapter.number}?{query}s={token}"
    return [each.part for each in ChallengesTask({"chapter": chapter.number}).read(address, "")]


def test_each_solutions_link_counts_for_its_own_challenge_though_it_may_meet_another():
    for chapter in all_chapters().values():
        for part, challenge in enumerate(lessons.lesson_of(chapter).challenges):
            solved = challenges.model_attempt(challenge, "en").decision.scenario
            assert parts_answered(chapter, solved, f"challenge={part + 1}&") == [part]
            assert part in parts_answered(chapter, solved)


def test_a_challenges_untouched_link_earns_no_other():
    untouched = lessons.lesson_of(CHAPTER).challenges[0].example.scenario
    assert parts_answered(CHAPTER, untouched, "challenge=9&") == [1, 2]
    assert parts_answered(CHAPTER, untouched, "lang=zh&challenge=1&") == [0]
