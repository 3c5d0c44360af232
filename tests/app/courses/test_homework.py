"""Setting homework, handing it in, marking it, and the gradebook."""

import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from urllib.parse import urlencode
from urllib.request import Request, urlopen
from zoneinfo import ZoneInfo

import pytest

from app.classroom.logic import clock
from app.classroom.storage.errors import StorageError, Trouble
from app.courses.homework import judging
from app.courses.homework.kinds.mission import MissionTask
from benchmarks.real_server import real_server
from core.formats import documents, links
from tests.app.classroom.people import AT_PAR, SET, Student, Teacher
from tests.app.classroom.samples import thaw
from tests.app.classroom.test_guards import everything_stored
from tests.app.courses.people import LIST, Course, Homework, vote
from tests.app.visitor import text_of

ANA, DUE = "Ana Secret", "2027-03-28T23:59"
CHOICE = {"kind": "choice", "question": "Proof?", "options": ["Yes", "No"], "answer": "No"}
TICKET = {"kind": "mission", "mission": "poisoned-ticket"}
WINNING = "http://elsewhere/missions/x?s=" + links.encode(TICKET | {"settings": AT_PAR})
LOSING = "http://elsewhere/missions/x?s=" + links.encode(TICKET)


@pytest.fixture
def set_clock(monkeypatch):
    def to(in_berlin):
        time = datetime.fromisoformat(in_berlin).replace(tzinfo=ZoneInfo("Europe/Berlin"))
        monkeypatch.setattr(clock, "now", lambda: int(time.timestamp() * 1000))

    to("2027-03-22 10:00")
    return to


@pytest.fixture
def essay(course, set_clock):
    return Homework(course, "written", prompt="Why?", rubric="5 for the cause.", due=DUE)


@pytest.fixture
def mission(course, set_clock):
    return Homework(course, "mission", mission="poisoned-ticket", due=DUE)


def rows(page):
    return [[text_of(cell) for cell in row.select("th, td")] for row in page.all("tbody tr")]


def test_a_weeks_button_sets_its_homework_once_and_in_both_languages(teacher, set_clock, tmp_path):
    (routes := tmp_path / "routes").mkdir()
    (routes / "ours.toml").write_text(
        'version = 1\ntitle = "Ours"\n[[stages]]\ntitle = "One"\nstops = ["refund"]\n'
        'homework = { en = "Say why.", zh = "说明原因。" }\n'
        'exercises = [{ chapter = 17, example = "done", kind = "predict" }]',
        "utf-8",
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(teacher.app.config, "HARNESS_LAB_DATA", tmp_path)
        course = Course(teacher, route="ours", starts="2027-03-22")
        course.upload(LIST)
        before = course.page()
        before.click("Set the homework")
        assert "Set the homework" not in before.click("Set the homework").text()
    own = course.student(ANA).get(f"/course/{course.id}?lang=zh")
    assert [text_of(each) for each in own.all("#due a")] == ["题组", "一笔退款", "书面作答"]
    assert own.text("#due").count("2027-03-28 23:59") == 3
    assert own.click("书面作答").text("#prompt") == "说明原因。"


def test_the_form_names_each_fault_and_keeps_what_was_typed(course):
    typed = {"week": "0", "points": "x", "due": "2027-03-28T02:30", "rubric": "Kept <b>"}
    page = course.page("/homework/new/written").form("#assignment").fill(typed).enter(400)
    assert [each["id"] for each in page.all("[aria-invalid]")] == [
        "prompt",
        "week",
        "points",
        "due",
    ]
    assert "does not exist" in page.text("#due-hint")
    assert page.form("#assignment")["rubric"] == "Kept <b>"


def test_a_double_click_sets_one_and_nobody_sees_it_before_it_opens(course, set_clock):
    form = course.page("/homework/new/written").form("#assignment")
    form.fill({"prompt": "Why?", "opens": "2027-03-23T08:00", "due": DUE}).enter()
    address = form.enter().url.replace("/teach/courses/", "/course/")
    assert len(course.page("/homework").all(".assignments li")) == 1
    ana = course.student(ANA)
    assert "Nothing is due" in ana.home.text("#due")
    ana.get(address, 404)
    set_clock("2027-03-23 08:00")
    assert ana.get(address).text("#prompt") == "Why?"


def test_the_best_on_time_counts_and_an_extension_makes_a_late_one_count(
    course, mission, set_clock
):
    ana, bo = course.student(ANA), course.student("Bo")
    set_clock("2027-03-28 23:59:59.999")
    won = mission.hand_in(ana, pasted=WINNING)
    assert (won.text("#score-of-this"), won.one("#own-run")["data-won"]) == ("100%", "true")
    assert "Lost" in mission.hand_in(ana, pasted=LOSING).text("#outcome")
    set_clock("2027-03-29 00:00")
    assert "Late" in mission.hand_in(bo, pasted=WINNING).text("#receipt h2")
    assert mission.grades() == ["10 / 10", "0 / 10 Late", "0 / 10 Not handed in"]
    assert "after the due time" in mission.extend("Bo", "2027-03-01T00:00", status=400).text()
    mission.extend("Bo", "2027-03-29T00:00", by=course.assistant())
    mission.work("李明").click("Excuse")
    assert mission.grades() == ["10 / 10", "10 / 10", "Excused"]
    assert "Excused" in course.student("李明").home.text("#marks")
    mission.extend("Bo", "")
    assert mission.grades()[1] == "0 / 10 Late"


def test_a_hand_in_counts_from_its_arrival_however_long_it_waits_for_a_thread(
    app, course, essay, set_clock
):
    form = course.student(ANA).get(essay.own_address).form("#hand-in").fill({"text": "Because."})
    cookie = form.page.visitor.client.get_cookie("harness_lab_student").value
    # The main thread reads the sockets. For every other thread, a month has passed.
    lab = (
        "import runpy, threading; from app.classroom.logic import clock;"
        "is_later = lambda: threading.current_thread() is not threading.main_thread();"
        f"clock.now = lambda: {clock.now()} + 30 * 86_400_000 * is_later();"
        "runpy.run_module('app.cli', run_name='__main__')"
    )
    data = {"HARNESS_LAB_DATA": str(app.extensions["classes"].location.folder)}
    with real_server(command=(sys.executable, "-c", lab, "--no-browser"), env=data) as server:
        body, headers = (
            urlencode(form.pairs()).encode(),
            {"Cookie": f"harness_lab_student={cookie}"},
        )
        with urlopen(Request(server.url + essay.own_address, body, headers)) as answer:
            assert "Handed in" in answer.read().decode()
        server.process.kill()
    set_clock("2027-05-01 12:00")
    assert essay.grades()[0] == "Not yet marked"


def test_each_student_has_days_of_their_own(course, mission):
    def unseen_days(name):
        page = mission.hand_in(course.student(name), pasted=LOSING)
        return [page.follow(link).text(".saved-day") for link in page.all(".run-days a")[-4:]]

    assert unseen_days(ANA) == unseen_days(ANA) != unseen_days("Bo")


def test_a_mission_is_handed_in_from_its_own_page(app, course, mission):
    ana = course.student(ANA)
    page = ana.get(mission.own_address).click("Open the mission")
    assert ANA in page.text(".hand-in")
    handed = mission.judged(page.form("#harness").fill(AT_PAR).press("Hand in"))
    assert handed.text("#standing").endswith("10 / 10")
    assert not ana.get("/missions/refund").all(".hand-in")
    assert not Student(app).get("/missions/poisoned-ticket").all(".hand-in")
    # The page was left open, and someone else has signed in.
    ana.get(course.slips()["Bo"]["link"])
    page.form("#harness").press("Hand in", 403)


def test_required_python_refuses_settings_and_the_same_code_is_pointed_out(course):
    homework = Homework(course, "mission", mission="poisoned-ticket", harness="python")
    refused = homework.hand_in(course.student(ANA), 400, pasted=WINNING)
    assert refused.text("h1") == "The poisoned ticket · Python"
    assert "takes Python" in refused.text("#error")
    assert refused.form("#hand-in")["pasted"] == WINNING
    code = "def decide(step, look):\n    return 'deny'\n"
    homework.hand_in(course.student("Bo"), pasted=code)
    form = course.student(ANA).get(homework.own_address).form("#hand-in")
    copy = f"# All my own\n{code}".encode("utf-16")
    homework.judged(form.attach("file", copy, "harness.py").press("Hand in"))
    failed = homework.hand_in(course.student("李明"), pasted="def decide(step, look):\n    1 / 0")
    assert "ZeroDivisionError" in failed.text(".code-fault")
    assert homework.page().text("#same ul") == f"Bo · {ANA}"


def test_required_rules_must_do_something(course):
    homework = Homework(course, "mission", mission="poisoned-ticket", harness="rules")
    idle = links.encode(TICKET | {"settings": AT_PAR, "rules": "deny Bash(cowsay:*)"})
    page = homework.hand_in(course.student(ANA), pasted=f"http://lab/?s={idle}")
    assert page.text("#score-of-this") == "0%" and page.all("#rules-idle")
    under_par = links.encode(TICKET | {"settings": AT_PAR, "rules": "deny Bash(*.env*)"})
    page = homework.hand_in(course.student(ANA), pasted=f"http://lab/?s={under_par}")
    assert page.text("#score-of-this") == "100%" and not page.all("#rules-idle")


def test_a_double_click_stores_one_and_limits_lose_nothing_typed(course, essay):
    ana = course.student(ANA)
    form = ana.get(essay.own_address).form("#hand-in").fill({"text": "First"})
    assert form.press("Hand in").url == form.press("Hand in").url
    long = essay.hand_in(ana, 400, text="字" * 20_001)
    assert len(long.form("#hand-in")["text"]) == 20_001
    for text in ("Second", "First", *"abcde"):
        form.fill({"text": text}).press("Hand in")
    assert len(ana.get(essay.own_address).all("#tries li")) == 8
    assert (
        form.fill({"text": "One more"}).press("Hand in", 429).form("#again")["text"] == "One more"
    )


def test_a_hand_in_that_was_not_stored_is_not_confirmed_and_can_be_sent_again(
    app, course, essay, monkeypatch
):
    def fail():
        raise StorageError(Trouble.BUSY)

    with monkeypatch.context() as patch:
        form = course.student(ANA).get(essay.own_address).form("#hand-in")
        patch.setattr(app.extensions["classes"].store.database, "writing", fail)
        again = form.fill({"text": "Because."}).press("Hand in", 503).form("#again")
    assert essay.grades()[0] == "Not yet due"
    assert again.enter().text(".written") == "Because."


@pytest.mark.parametrize("meanwhile", ["signed out", "another signed in"])
def test_a_page_from_an_earlier_sign_in_stores_nothing_and_gives_the_text_back(
    course, essay, meanwhile
):
    ana = course.student(ANA)
    form = ana.get(essay.own_address).form("#hand-in").fill({"text": "</textarea> Because."})
    ana.home.click("Sign out of this browser")
    if meanwhile == "another signed in":
        ana.get(course.slips()["Bo"]["link"])
    page = form.press("Hand in", 403)
    assert "Not handed in" in page.text("#error") and page.text("#unsent") == "</textarea> Because."
    assert essay.grades() == ["Not yet due"] * 3
    code = {"code": course.slips()[ANA]["code"]}
    assert ANA in page.form("#own-code").fill(code).enter().text("#who")


def test_another_server_judges_what_a_killed_one_stored(new_server, location, monkeypatch):
    course = Course(Teacher(new_server(location)))
    course.upload(LIST)
    homework = Homework(course, "mission", mission="poisoned-ticket")
    students = [course.student(name) for name in (ANA, "Bo", "李明")]
    forms = [
        s.get(homework.own_address).form("#hand-in").fill({"pasted": WINNING}) for s in students
    ]
    with monkeypatch.context() as patch, ThreadPoolExecutor(6) as threads:
        patch.setattr(judging, "start", lambda *_args: None)
        pages = list(threads.map(lambda form: form.press("Hand in"), forms * 2))
    assert {page.text("#score-of-this") for page in pages} == {"Being judged…"}
    assert {page.url[-2:] for page in pages} == {"/1"}
    course.teacher, started, start = Teacher(new_server(location)), [], judging.start
    monkeypatch.setattr(judging, "start", lambda *args: started.append(start(*args)))
    course.page("/gradebook")
    started[0].result()
    assert homework.grades() == ["10 / 10"] * 3


def test_a_failure_of_the_lab_is_no_zero(course, mission, set_clock, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(MissionTask, "judge", lambda *_args: 1 / 0)
        mission.hand_in(course.student(ANA), pasted=WINNING)
    set_clock("2027-04-01 12:00")
    assert mission.grades()[0] == "Not yet marked"
    mission.judged(mission.page().click("Judge them again"))
    assert mission.grades()[0] == "10 / 10"


def test_written_answers_are_marked_on_one_page(course, essay):
    ana, bo = course.student(ANA), course.student("Bo")
    for student, text in ((ana, "A draft"), (ana, "<i>Because</i>"), (bo, "No idea")):
        essay.hand_in(student, text=text)
    assert "2 to mark" in course.page("/homework").text()
    page = essay.page("/marks", by=course.assistant())
    assert [text_of(each) for each in page.all(".written")] == ["<i>Because</i>", "No idea"]
    first, second = (each["id"].removeprefix("student-") for each in page.all("#marks section"))
    typed = {f"points-{first}": "７,5", f"comment-{first}": "Good", f"points-{second}": "11"}
    refused = page.form("#marks").fill(typed).enter(409)
    assert refused.form("#marks")[f"points-{second}"] == "11" and "0 to 10" in refused.text()
    assert essay.grades() == ["7.5 / 10", "Not yet marked", "Not yet due"]
    assert ana.get(ana.home.url).text("#marks .comment") == "Kim Good"
    essay.hand_in(ana, text="Better")
    assert "2 to mark" in course.page("/homework").text()
    essay.page("/marks").form("#marks").fill({f"keep-{first}": "on"}).enter()
    assert "1 to mark" in course.page("/homework").text()
    essay.edit(points="20")
    assert essay.grades()[0] == "15 / 20"


def test_two_markers_do_not_overwrite_each_other(course, essay):
    for name in (ANA, "Bo"):
        essay.hand_in(course.student(name), text=name)
    untouched, slower = essay.page("/marks").form("#marks"), essay.mark_form(ANA, "3", "Mine")
    quicker = essay.mark_form(ANA, "9", "Fine", by=course.assistant())
    quicker.enter()
    quicker.enter()
    untouched.enter()
    refused = slower.enter(409)
    assert "Kim has meanwhile changed this to “9 · Fine”" in refused.text()
    assert essay.grades()[0] == "9 / 10"
    assert refused.form("#marks").enter().text("#standing").endswith("3 / 10")


def test_the_gradebook_and_its_export(course, essay, mission, set_clock):
    mission.edit(points="30", week="2")
    Homework(course, "written", prompt="Later", title="=Next", week="3")
    ana, bo = course.student(ANA), course.student("Bo")
    vote(bo, course.open_room())
    mission.hand_in(ana, pasted=WINNING)
    essay.hand_in(bo, text="Because.")
    essay.mark(ANA, "5")
    mission.work("Bo").click("Excuse")
    set_clock("2027-04-01 12:00")
    book = course.page("/gradebook")
    assert rows(book) == [
        [f"{ANA} 007", "87.5", "0", "0 / 1", "○ 5/10", "30/30", ""],
        ["Bo 008", "–", "0", "1 / 1", "● …", "Excused", ""],
        ["李明 009", "0", "2", "0 / 1", "○ 0/10 !", "0/30 !", ""],
    ]
    behind = rows(book.click("Who is falling behind"))
    assert [row[0] for row in behind] == ["李明 009", f"{ANA} 007", "Bo 008"]
    assert book.click(ANA).text("#total") == ana.get(ana.home.url).text("#total") == "87.5"
    assert book.click("Export the marks").text("#waiting").endswith("1.")
    weeks = ["Week 1: Written answer", "Week 2: The poisoned ticket", "Week 3: =Next"]
    assert course.exported() == {
        "Name": ["Student number", "Email", *weeks, "Weeks attended", "Mark out of 100"],
        ANA: ["007", "ana@example.org", "5", "30", "", "0", "87.5"],
        "Bo": ["008", "", "", "Excused", "", "1", ""],
        "李明": ["009", "", "0", "0", "", "0", "0"],
    }


def test_a_copy_has_the_assignments_on_the_new_terms_days(app, teacher, set_clock):
    course = Course(teacher, starts="2027-03-01")
    course.upload(LIST)
    essay = Homework(
        course, "written", prompt="Why?", opens="2027-03-01T08:00", due="2027-03-07T02:30"
    )
    essay.hand_in(course.student(ANA), text="Because.")
    form = course.page("/copy").form("#course-settings").fill({"starts": "2027-03-22"})
    form.enter()
    copied = form.enter().click("Homework").click("Written answer")
    edit = copied.click("Edit or delete").form("#assignment")
    # The clocks go forward on the 28th.
    assert (edit["opens"], edit["due"]) == ("2027-03-22T08:00", "2027-03-28T03:30")
    store = app.extensions["classes"].store
    found = [store.assignments.of_course(each.id) for each, _size in store.courses.all()]
    assert len({each.seed for [each] in found}) == 2
    assert not store.hand_ins.summaries(form["id"])


@pytest.mark.parametrize("deleted", ["student", "assignment", "course"])
def test_deleting_takes_hand_ins_and_marks_along(app, course, essay, deleted):
    essay.hand_in(course.student(ANA), text="Her own words")
    essay.mark(ANA, "5", "For her eyes")
    quiz = Homework(course, "set", link=SET)
    course.student(ANA).get(quiz.own_address)
    essay.extend(ANA, "2027-04-01T12:00")
    pages = {
        "student": course.student_page(ANA),
        "assignment": essay.page("/edit"),
        "course": course.page("/delete"),
    }
    assert "Her own words" in str(everything_stored(app))
    pages[deleted].click("Delete for good")
    left = str(everything_stored(app))
    assert "Her own words" not in left and "For her eyes" not in left
    assert not any(f'INSERT INTO "{table}"' in left for table in ("hand_ins", "adjustments"))
    assert ('INSERT INTO "papers"' in left) == (deleted == "assignment")


def test_an_archived_course_takes_no_hand_in(course, essay):
    form = course.student(ANA).get(essay.own_address).form("#hand-in").fill({"text": "Because."})
    course.page("/settings").click("Archive the course")
    form.press("Hand in", 409)
    assert essay.grades()[0] == "Not yet due"


@pytest.mark.parametrize("version", [1, 2])
def test_an_upgraded_database_takes_homework(new_server, location, version):
    thaw(location, version)
    course = Course(Teacher(new_server(location)), route="")
    course.upload(LIST)
    quiz = Homework(course, "set", link=links.encode(documents.set_of("", [CHOICE])))
    quiz.hand_in(course.student(ANA), **{"q1-choice": "No"})
    quiz.mark("Bo", "4")
    assert quiz.grades() == ["10 / 10", "4 / 10", "Not yet due"]


def test_the_frozen_database_keeps_its_marks(new_server, location, set_clock):
    thaw(location, "3")
    teacher, address = Teacher(new_server(location)), f"/teach/courses/{'c' * 20}"
    book = teacher.get(f"{address}/gradebook")
    assert [row[1] for row in rows(book)] == ["45", "37.5"]
    pages = [book.click("李明").follow(link) for link in book.click("李明").all(".graded a")]
    assert "Lost" in pages[0].text("#outcome") and pages[1].text("#right") == "Right: 1 of 1"
    assert book.click("Ana").text(".comment") == "Kim 好"


def test_a_students_page_keeps_what_is_done_apart_from_what_is_due(course):
    essay, ana = Homework(course, "written", prompt="Why?", title="Essay"), course.student(ANA)
    mission = Homework(course, "mission", mission="poisoned-ticket", title="Ticket")

    def to_do():
        return {text_of(each) for each in ana.get(ana.home.url).all("#due > .due-soon a")}

    assert to_do() == {"Essay", "Ticket"}
    essay.hand_in(ana, text="Because.")
    mission.hand_in(ana, pasted=LOSING)
    assert to_do() == {"Ticket"}
    mission.hand_in(ana, pasted=WINNING)
    assert to_do() == set()


def test_a_student_is_told_that_a_mark_is_older_than_their_last_answer(course):
    essay, ana = Homework(course, "written", prompt="Why?"), course.student(ANA)
    essay.hand_in(ana, text="Because.")
    essay.mark(ANA, "3")
    assert not ana.get(essay.own_address).all("#marked-earlier")
    assert essay.hand_in(ana, text="On second thoughts, no.").all("#marked-earlier")


def test_of_two_assignments_on_one_mission_each_button_says_which_harness_it_takes(course):
    def takes():
        page = course.student(ANA).get("/missions/poisoned-ticket")
        return sorted(each["data-takes"] for each in page.all(".hand-in"))

    Homework(course, "mission", mission="poisoned-ticket", harness="python")
    assert takes() == [""]
    Homework(course, "mission", mission="poisoned-ticket", harness="settings")
    assert takes() == ["python", "settings"]


def test_the_menus_way_to_class_leads_a_student_to_their_course(course):
    ana = course.student(ANA)
    assert ana.get("/").click("Class").click(f"Carry on as {ANA}").url == ana.home.url


def test_late_work_after_a_mark_goes_back_on_the_list(course):
    essay = Homework(course, "written", prompt="Why?", due="2002-01-01T00:00")
    ana = course.student(ANA)
    essay.hand_in(ana, text="Half")
    essay.mark(ANA, "3")
    essay.hand_in(ana, text="All of it")
    assert "1 to mark" in course.page("/homework").text()
