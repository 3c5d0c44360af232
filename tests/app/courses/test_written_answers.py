"""What a marker is shown beside a written answer, and how class work leads into homework."""

from tests.app.classroom.people import MISSION
from tests.app.classroom.test_python import WINNER, python
from tests.app.courses.people import Homework, enter
from tests.app.courses.test_homework import ANA, LOSING
from tests.app.courses.test_shell_homework import FIRST, link
from tests.app.visitor import text_of


def section_of(page, name):
    return next(each for each in page.all("#marks section") if name in each.h3.text)


def test_each_answer_has_its_writers_runs_of_that_week_beside_it(course):
    essay, ana = Homework(course, "written", prompt="Quote a day."), course.student(ANA)
    mission = Homework(course, "mission", mission="poisoned-ticket")
    Homework(course, "mission", mission="refund", week="2")
    receipt = mission.hand_in(ana, pasted=LOSING)
    assert "Hand-in 1" in receipt.text("#receipt h2")
    assert {text_of(each) for each in receipt.all("#lost-days b")} == set(
        receipt.text("#outcome").removeprefix("Lost: ").split(" · ")
    )
    for student in (ana, course.student("Bo")):
        essay.hand_in(student, text="Hand-in 1, day 3.")
    page = essay.page("/marks")
    (run,) = section_of(page, ANA).select(".runs a")
    assert page.follow(run).text("#outcome") == receipt.text("#outcome")
    assert ["No run" in each.text for each in section_of(page, "Bo").select(".runs")] == [True]
    assert [a["href"] for a in ana.get(essay.own_address).all("#same-week a")] == [
        mission.own_address
    ]


def test_the_labs_links_lead_to_this_copy_and_a_shared_one_is_pointed_out(course):
    essay = Homework(course, "written", prompt="Give the link.")
    won, other = (link(FIRST, way).replace("localhost", "evil.example") for way in FIRST.ways[:2])
    foreign = "<b>https://evil.example/?s=1abc</b>"
    for name, text in {ANA: f"See {won}. {foreign}", "Bo": f"见{won}。", "李明": other}.items():
        essay.hand_in(course.student(name), text=text)
    page = essay.page("/marks")
    hers = section_of(page, ANA).select_one(".written")
    assert hers.text == f"See /shell/{FIRST.id}. {foreign}"
    assert [a["href"] for a in hers.select("a")] == [won.removeprefix("http://evil.example")]
    assert "Bo" in section_of(page, ANA).select_one(".same-links").text
    assert ANA in section_of(page, "Bo").select_one(".same-links").text
    assert not section_of(page, "李明").select(".same-links")


def test_code_from_class_is_offered_to_its_writer_at_the_end_and_in_the_homework(course):
    homework = Homework(course, "mission", mission="poisoned-ticket")
    room = course.teacher.open_room(MISSION, course=course.id, week="1")
    room.start()
    ana, bo = course.student(ANA), course.student("Bo")
    enter(ana, room).form("#ballot").fill(python(WINNER)).enter()
    enter(bo, room)
    room.press("End the class")
    for page, where in ((ana.page(), ".go-on a"), (ana.get(homework.own_address), "#from-class a")):
        assert page.follow(page.one(where)).form("#harness")["code"].strip() == WINNER.strip()
    assert not bo.page().all(".go-on") and not bo.get(homework.own_address).all("#from-class")


def test_the_export_and_the_archive_warn_of_homework_that_is_still_open(course):
    homework = Homework(course, "written", prompt="Why?", due="2002-01-01T00:00")
    assert not course.page("/export").all("#still-open")
    assert not course.page("/settings").all("#still-due")
    homework.extend(ANA, "2101-01-01T00:00")
    assert "due: 1." in course.page("/export").text("#still-open")
    assert "2101-01-01" in course.page("/settings").text("#still-due")
