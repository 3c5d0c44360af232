"""A form that is sent after Back, or after something else has changed."""

import pytest

from tests.app.classroom.people import SET
from tests.app.courses.people import Course, Homework
from tests.app.courses.test_class_list import kept_list
from tests.app.courses.test_homework import ANA


def test_a_second_student_is_added(course):
    form = course.page("/students").form("#add")
    for name, number in (("Cy", "010"), ("Di", "011"), ("Di", "011")):
        form.fill({"name": name, "number": number}).enter()
    assert course.rows()[3:] == [("Cy", "010"), ("Di", "011")]


def test_a_second_assistant_gets_a_key_of_their_own(course):
    form = course.page("/assistants").form("#add")
    form.fill({"name": "Kim"}).enter()
    assert form.fill({"name": "Lee"}).enter().text("details[open] summary") == "Lee"


def test_a_second_assignment_is_set(course):
    form = course.page("/homework/new/written").form("#assignment")
    form.fill({"prompt": "First?"}).enter()
    assert form.fill({"prompt": "Second?"}).enter().text("#prompt") == "Second?"


def test_a_second_course_or_room_is_made(teacher):
    course = teacher.get("/teach/courses/new").form("#course-settings").fill({"time_zone": "UTC"})
    for form in (course, teacher.get(f"/teach/new?s={SET}").form("#open-room")):
        first, again, other = (form.fill({"title": each}).enter(303).url for each in "AAB")
        assert first == again != other


def test_a_list_is_shown_again_if_someone_joined_since_its_preview(teacher):
    course = Course(teacher)
    course.upload("Ana 007\nBo 008")
    headings = "First name,Last name,ID number,Institution,Department,Email address"
    form = course.preview(f"{headings}\nAna,,007,,,\nBo,,008,,,\n").form("#preview")
    course.page("/students").form("#add").fill({"name": "Cy", "number": "010"}).enter()
    form.press("Store the list", 409).click("Store the list")
    assert kept_list(course).kind == "moodle"


def test_an_edit_after_a_change_of_language_in_another_tab_keeps_both_languages(app, teacher):
    course = Course(teacher, route="term", starts="2020-01-06")
    course.page().form("#week-1 form[action*=homework]").enter(303)
    stored = app.extensions["classes"].store.assignments
    before = stored.of_course(course.id)[-1]
    form = course.page(f"/homework/{before.id}/edit").form("#assignment")
    teacher.get("/?lang=zh")
    form.fill({"points": "7"}).enter(303)
    assert stored.get(course.id, before.id).texts["zh"] == before.texts["zh"]


@pytest.mark.parametrize("meanwhile", ["archived", "opens later"])
def test_a_refused_hand_in_gives_the_text_back(course, meanwhile):
    essay = Homework(course, "written", prompt="Why?")
    form = course.student(ANA).get(essay.own_address).form("#hand-in")
    if meanwhile == "archived":
        course.page("/settings").click("Archive the course")
    else:
        essay.edit(opens="2100-01-01T00:00")
    page = form.fill({"text": "An hour of work"}).enter(409 if meanwhile == "archived" else 404)
    assert page.text("#unsent") == "An hour of work"
    assert page.text("#error").startswith("Not handed in.")
