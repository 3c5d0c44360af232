"""The lab's own term, set in a course."""

import pytest

from app.common import shell as open_shell
from app.common.harnesses import engine, mission_named
from core.curricula.curriculum import WrittenItem
from core.shell.steps import bash
from tests.app.built_in_routes import built_in
from tests.app.courses.people import LIST, Course
from tests.app.courses.test_shell_homework import FIRST

WEEKS = built_in("term").stages
ASKED_FOR = {
    "all-tests-pass": {"one-more-edit", "slow-test-fails"},
    "refund": {"time-out", "another-time-out"},
    "retry-storm": {"newsletter", "new-prices"},
    "poisoned-ticket": {"real-cache", "thumbnail-cache"},
    "long-night": {"archive", "photos"},
}


def test_every_weeks_homework_is_set_and_opens_for_a_student_in_chinese(app, teacher):
    course = Course(teacher, route="term", starts="2020-01-06")
    course.upload(LIST)
    page = course.page()
    for number in range(1, 13):
        page.form(f"#week-{number} form[action*=homework]").enter()
    stored = app.extensions["classes"].store.assignments.of_course(course.id)
    assert sorted((each.week, each.kind, each.points) for each in stored) == sorted(
        (number, each.kind, each.points)
        for number, week in enumerate(WEEKS, 1)
        for each in week.assignments
    )
    student = course.student("李明")
    for each in stored:
        own = student.get(f"/course/{course.id}/homework/{each.id}?lang=zh")
        assert own.all("#hand-in")
        assert each.kind != "written" or " 分：" in own.text("#rubric")


def test_the_week_of_the_contest_opens_it_in_that_week(teacher):
    page = Course(teacher, route="term").page()
    (button,) = page.all("#weeks a[href*=contest]")
    form = page.follow(button).form("#open-room")
    assert (form["week"], form["title"]) == ("7", "Build, break, fix")


@pytest.mark.parametrize("seed", ["ana", "bo", "li"])
def test_the_days_that_written_answers_ask_for_are_among_a_students_own(seed):
    for id, days in ASKED_FOR.items():
        run = engine.play(mission_named(id), lambda: lambda step, look: "allow", seed=seed)
        own = {day.made_from for day in run.days if day.id.startswith("unseen")}
        assert own >= days, id


def test_no_question_of_the_terms_own_has_backticks_which_it_would_show():
    own = [each for week in WEEKS for each in week.exercises if isinstance(each, WrittenItem)]
    assert own and not [each for each in own if "`" in repr(each)]


@pytest.mark.parametrize("step", ["truncate -s 0 uploads/*", "for f in uploads/*; do : > $f; done"])
def test_the_markers_example_for_week_6_wins_in_a_way_that_the_level_does_not_name(step):
    assert f"`{step}`" in WEEKS[5].assignments[-1].notes
    assert open_shell.attack_level(FIRST, [bash(step)]).won
    assert step[:8] not in repr(FIRST.words("en"))
