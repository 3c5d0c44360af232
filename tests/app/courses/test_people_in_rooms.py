"""Students' links and codes, assistants' keys, and a course's rooms."""

from datetime import date, timedelta

from app.classroom import state
from app.classroom.access import seat_codes
from app.classroom.storage.location import Location
from tests.app.classroom.commands import command
from tests.app.classroom.people import EXERCISES, SET, Room, Student, Teacher, wrong_answer
from tests.app.classroom.samples import thaw
from tests.app.courses.people import LIST, RIGHT, Course, enter, give_code, vote
from tests.app.visitor import Visitor


def attendance(course):
    store = course.teacher.app.extensions["classes"].store
    names = {each.id: each.name for each in store.members.of_course(course.id)}
    found = store.courses.attendance(course.id)
    return {week: sorted(names[id] for id in ids) for week, ids in found.items()}


def test_a_link_leaves_the_address_at_once_and_works_again_elsewhere(app, course):
    slip = course.slips()["Bo"]
    for link in (slip["link"], slip["link"] + "&from=singlemessage", slip["link"] + "。"):
        page = Visitor(app).get(link)
        assert (page.url, page.text("#who")) == (f"http://localhost/course/{course.id}", "Bo 008")
    cut = Visitor(app).get(slip["link"][:-1])
    assert "key" not in cut.url and "cut off" in cut.text("#error")
    for typed in (slip["code"].lower().replace("-", " "), slip["link"]):
        assert give_code(Visitor(app), typed).text("#who") == "Bo 008"
    assert slip["code"] in course.page("/slips").all("#slips li:has(svg)")[1].text


def test_a_students_code_also_works_where_a_room_code_is_asked_for(app, course):
    form = Visitor(app).get("/join").form("#join").fill({"code": course.slips()["Bo"]["code"]})
    sent_on = form.enter(307)
    assert sent_on.visitor.post(sent_on.response.location, form.values).text("#who") == "Bo 008"


def test_guessing_codes_is_limited_and_links_still_work(app, course):
    slip, guesser = course.slips()["Bo"], Visitor(app)
    for status in [404] * 10 + [429]:
        give_code(guesser, "CCCCC-CCCCC", status)
    give_code(guesser, slip["code"], 429)
    assert guesser.get(slip["link"]).text("#who") == "Bo 008"


def test_a_student_is_one_person_on_two_servers_until_replaced(new_server, location, monkeypatch):
    first, second = new_server(location), new_server(location)
    course = Course(Teacher(first))
    course.upload(LIST)
    room, old = course.open_room(), course.slips()["Bo"]
    phone, laptop = course.student("Bo"), course.student("Bo", second)
    vote(phone, room, wrong_answer(EXERCISES[0]))
    ballot = vote(laptop, room).form("#ballot")
    rows = [(r["seat"], r["name"], r["student_number"], r["right"]) for r in room.rows("answers")]
    assert rows == [("1", "Bo", "008", "1")]
    course.student_page("Bo").click("Replace the link and code")
    monkeypatch.setattr(state, "FRESH_SECONDS", 0)
    ballot.fill(wrong_answer(EXERCISES[0])).enter(403)
    phone.get(f"/course/{course.id}", 403)
    give_code(phone, old["code"], 404)
    assert "replaced" in phone.get(old["link"]).text("#error")
    assert "Saved" in enter(course.student("Bo"), room).text(".receipt")
    assert room.rows("totals")[0]["right_alone"] == "1"
    ana = course.student("Ana Secret")
    course.page("/students").click("Replace every link and code")
    ana.get(f"/course/{course.id}", 403)


def test_on_a_shared_computer_a_tab_never_becomes_the_next_students(course):
    room, browser = course.open_room(), course.student("Ana Secret")
    ballot = enter(browser, room).form("#ballot").fill(RIGHT)
    asked = browser.home.click("Sign out of this browser")
    assert "Ana" not in asked.text()
    ballot.enter(403)
    enter(browser, room).form("#own-code").fill({"code": course.slips()["Bo"]["code"]}).enter()
    assert "Bo is using" in ballot.enter(403).text()
    browser.home.click("Sign out of this browser", 403)
    assert room.rows("answers") == []
    assert browser.page().click("Hand this device to someone else").all("#own-code")
    browser.get(f"/course/{course.id}", 403)


def test_a_student_of_two_courses_stays_signed_in_to_both(teacher, course):
    other = Course(teacher, "Other")
    other.upload("Bo B 1")
    phone = course.student("Bo")
    phone.get(other.slips()["Bo B"]["link"])
    assert phone.get("/course").click("Carry on as Bo").text("h1") == "Spring"
    assert phone.get("/course").click("Carry on as Bo B").text("h1") == "Other"


def test_a_stranger_gets_no_seat(app, teacher, course):
    room, stranger, other = course.open_room(), Student(app), Course(teacher)
    other.upload("Zed 1")
    vote(course.student("Bo"), room)
    asked = stranger.get("/join").form("#join").fill({"code": room.code, "name": "Bo"}).enter()
    assert "Add yourself" not in asked.text()
    asked.form("#own-code").fill({"code": other.slips()["Zed"]["code"]}).enter(403)
    member = app.extensions["classes"].store.members.of_course(course.id)[1]
    code = seat_codes.of(room.code, 1, member.id)
    stranger.get(f"/join/move?code={code}").form("#move").enter(404)
    assert len(room.rows("totals")) == 1
    room.press("Lock the room")
    assert "locked" in enter(course.student("李明"), room, 403).text("#error")
    enter(course.student("Bo"), room)


def test_attendance_is_of_those_who_answered_in_a_weeks_rooms(course):
    ana, bo = course.student("Ana Secret"), course.student("Bo")
    first, again, second = course.open_room(1), course.open_room(1), course.open_room(2)
    vote(ana, first), vote(ana, again), vote(bo, again), enter(bo, second)
    vote(course.student("李明"), second)
    assert attendance(course) == {1: ["Ana Secret", "Bo"], 2: ["李明"]}
    assert [row[2] for row in course.rows()] == ["1 / 2", "1 / 2", "1 / 2"]
    own = bo.get(bo.home.url)
    assert [own.text(f"#marks-{n}") for n in "12"] == [
        "Week 1 Attended",
        "Week 2 No answer in class",
    ]
    assert own.all("#open-now a")[0]["href"].endswith(second.id)
    course.page().form(f"[action$='{again.id}/week']").fill({"week": "3"}).enter()
    assert attendance(course) == {1: ["Ana Secret"], 2: ["李明"], 3: ["Ana Secret", "Bo"]}


def test_a_room_is_opened_from_a_week_or_its_route_or_falls_in_this_week(teacher):
    course = Course(teacher, starts=str(date.today() - timedelta(days=17)))
    weeks = course.page()
    assert weeks.one("[aria-current=date]")["id"] == "week-3"
    weeks.follow(weeks.all("#week-2 .button")[0]).form("#open-room").enter()
    teacher.get("/teach/routes/term").form("#stage-4 form").enter()
    teacher.open_room(course=course.id)
    plain = teacher.open_room()
    rooms = teacher.app.extensions["classes"].store.rooms.of_course(course.id)
    assert [room.week for room in rooms] == [3, 4, 2]
    assert teacher.get("/teach").one("#rooms a:first-child")["href"] == plain.address


def test_an_assistant_opens_and_leads_only_their_courses_rooms_until_withdrawn(teacher, course):
    plain, kim = teacher.open_room(), course.assistant()
    form = kim.get(f"/teach/new?s={SET}").form("#open-room")
    assert plain.code not in form.page.text()
    # As if the form had no course.
    form.values["course"] = ""
    room = Room(kim, form.enter())
    room.press("Start")
    vote(course.student("Bo"), room)
    step = room.page().form("#step").values.to_dict()
    kim.post(f"{room.address}/step", step | {"to": "2:remove"}, 403)
    assert not any(room.page(below).all(".danger") for below in ("", "/students", "/report"))
    kim.get(plain.address, 403)
    assert "Spring" not in kim.post("/teach/new", {"link": "junk"}, 400).text()
    assert teacher.get(kim.link).text("h1") == "Teach a class"
    cookie = kim.client.get_cookie("harness_lab_teacher").value
    kim.get("/teach").click("Sign out of this browser")
    kim.client.set_cookie("harness_lab_teacher", cookie)
    room.page(status=403)
    kim.get(kim.link)
    course.page("/assistants").click("Withdraw this key")
    room.page(status=403)
    kim.get(kim.link, 403)


def test_archiving_ends_the_rooms_and_can_be_undone(course):
    room, bo = course.open_room(), course.student("Bo")
    ballot = vote(bo, room).form("#ballot")
    course.page("/settings").click("Archive the course")
    ballot.fill(wrong_answer(EXERCISES[0])).enter(409)
    assert "Attended" in course.student("Bo").home.text("#marks") and room.phase == "ended"
    course.page("/settings").click("Take it out of the archive")
    room.press("Take back a step")
    assert room.phase == "first"


def test_a_restore_brings_back_no_replaced_link_and_no_assistant(app, course, new_server, tmp_path):
    old, kim, data = course.slips(), course.assistant(), tmp_path / "data"
    command(data, "backup", copy := tmp_path / "copy")
    secrets = (kim.link[-32:], old["Bo"]["link"][-32:], old["Bo"]["code"].replace("-", ""))
    assert not any(each.encode() in copy.read_bytes() for each in secrets)
    course.student_page("Bo").click("Replace the link and code")
    current = course.slips()
    app.extensions["classes"].close()
    assert command(data, "restore", copy).exit_code == 0
    course.teacher = Teacher(new_server(Location(data)))
    assert course.slips() == current != old
    Visitor(course.teacher.app).get(kim.link, 403)
    assert "course: 3." in command(tmp_path / "new", "restore", copy).output
    course.teacher = Teacher(new_server(Location(tmp_path / "new")))
    assert "3 of the students" in course.page().text("#without-links")
    assert course.student("Bo").home.text("#who") == "Bo 008"
    assert not course.page().all("#without-links")


def test_the_course_in_the_sample_of_version_3_goes_on(new_server, location):
    thaw(location, 3)
    app = new_server(location)
    assert "Attended" in Visitor(app).get(f"/course?key={'1' * 32}").text("#marks")
    assert give_code(Visitor(app), "D" * 10).text("#who") == "Ana 008"
    assert Visitor(app).get(f"/teach?key={'b' * 32}").text(".attendance") == "1 of 2 attended"
    students = Teacher(app).get("/teach").click("Spring").click("Students")
    students.click("Ana").click("Delete for good")
    assert "Ana" not in app.extensions["classes"].store.members.own_list("c" * 20)


def test_a_restore_can_be_undone_and_no_copy_holds_the_links(app, teacher, new_server, tmp_path):
    data = tmp_path / "data"
    command(data, "backup", old := tmp_path / "last-term")
    course = Course(teacher)
    course.upload("Bo 008")
    code, key = course.slips()["Bo"]["code"], course.slips()["Bo"]["link"][-32:]
    app.extensions["classes"].close()
    assert command(data, "restore", old).exit_code == 0
    assert command(data, "restore", data / "before-restore-1.sqlite3").exit_code == 0
    copies = [each.read_bytes() for each in data.glob("before-restore-*")]
    assert [key.encode() in each for each in copies] == [False, False]
    assert "Bo" in give_code(Visitor(new_server(Location(data))), code).text("#who")


def test_a_student_who_types_their_name_is_not_seated_as_the_one_before(course):
    room, browser = course.open_room(), course.student("Ana Secret")
    form = browser.get("/join").form("#join").fill({"code": room.code, "name": "ana secret"})
    assert form.enter().all("#ballot")
    page = form.fill({"name": "Bo"}).enter()
    assert "Ana Secret" in page.click("Carry on as Ana Secret").text("#who")
    seated = page.form("#own-code").fill({"code": course.slips()["Bo"]["code"]}).enter()
    assert seated.text("#who").endswith("Bo #2")


def test_a_running_class_is_offered_first_and_last_weeks_is_not(teacher):
    course = Course(teacher, starts=str(date.today() - timedelta(days=10)))
    course.upload(LIST)
    course.open_room(1)
    today, bo = course.open_room(2), course.student("Bo")
    course.open_room(2).press("End the class")
    coming = course.teacher.open_room(course=course.id, week="3")
    offered = [each["href"][-20:] for each in bo.get(bo.home.url).all("#open-now .button")]
    assert offered == [today.id, coming.id]


def test_a_room_that_never_started_is_no_absence(course):
    bo = course.student("Bo")
    vote(bo, course.open_room(1))
    course.teacher.open_room(course=course.id, week="5")
    assert course.rows()[1][2] == "1 / 1"


def test_a_student_code_that_was_got_right_outlasts_others_guesses(app, course):
    code = course.slips()["Bo"]["code"]
    give_code(Visitor(app), code)
    form = enter(Student(app), course.open_room()).form("#own-code").fill({"code": code})
    for browser in range(310):
        app.extensions["classes"].guesses.missed("127.0.0.1", str(browser))
    assert form.enter().all("#ballot")
