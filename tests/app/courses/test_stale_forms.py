"""A form that is sent after Back, or after something else has changed."""

import pytest

from core.formats import documents, links
from tests.app.classroom.people import SET, Room
from tests.app.courses.people import Course, Homework, enter
from tests.app.courses.test_class_list import kept_list
from tests.app.courses.test_homework import ANA
from tests.app.courses.test_sets_and_challenges import OWN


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


def test_a_refused_set_gives_its_text_back(course):
    quiz = Homework(course, "set", link=links.encode(documents.set_of("", OWN)))
    form = course.student(ANA).get(quiz.own_address).form("#hand-in")
    quiz.edit(opens="2100-01-01T00:00")
    page = form.fill({"q1-choice": "No", "q2-text": "An hour of work"}).press("Hand in", 404)
    assert page.text("#unsent") == "An hour of work"


def test_a_refused_ask_keeps_the_course_and_week(course):
    room, weeks = course.open_room(1), course.page()
    new = weeks.follow(weeks.all("#week-2 .button")[0])
    room.press("End the class")
    form = new.click(f"Ask in {room.code}", 409).form("#open-room")
    assert (form["course"], form["week"]) == (course.id, "2")


def test_sign_out_works_after_one_courses_link_was_replaced(teacher, course):
    other = Course(teacher, "Other")
    other.upload("Bo B 1")
    browser = course.student("Bo")
    browser.get(other.slips()["Bo B"]["link"])
    course.student_page("Bo").click("Replace the link and code")
    browser.home.click("Sign out of this browser")
    browser.get(f"/course/{other.id}", 403)


def test_a_deleted_rooms_question_does_not_come_back(teacher, course):
    def ask(room, words):
        form = room.page().click("Ask a question of your own").form("#write")
        form.fill({"new-question": words, "new-A": "Yes", "new-B": "No", "new-right": "A"}).enter()

    opening = teacher.get("/teach/routes/term").form("#stage-1 form")
    room = Room(teacher, opening.enter())
    ask(room, "Old?")
    room.page("/delete").click("Delete for good")
    room = Room(teacher, opening.enter())
    ask(room, "New?")
    assert enter(course.student("Bo"), room).text(".asks") == "New?"
