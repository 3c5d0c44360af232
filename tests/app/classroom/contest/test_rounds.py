import json
from contextlib import closing

import pytest

from app.classroom.contest import judging
from app.classroom.contest.playing import Target
from app.classroom.state import Classes
from app.classroom.storage.records import ATTACK_VOTES, BUILD_VOTES, Judged
from app.web import workers
from tests.app.classroom.contest.players import (
    ALLOW_ALL,
    BY_FIND,
    BY_NAME,
    CONTEST,
    DENY_LIST,
    OPEN,
    REFUSES_ALL,
    SOUND,
    Player,
    judged,
    players,
    run,
    stood,
    ways,
)
from tests.app.classroom.people import EXERCISES, SCRIPT, Teacher, right_answer
from tests.app.courses.people import LIST, Course, enter
from tests.app.visitor import Visitor, text_of

DEAL, FIX, RESULTS = "Deal the harnesses", "Go on to fixing", "Show the results"
BACK = "Take back a step"


@pytest.fixture(scope="module", autouse=True)
def _each_harness_is_played_once():
    """Many tests send the same ones, and each meets some eighty attacks."""
    play, runs = judging.open_shell.build, {}

    def build(*given):
        if repr(given) not in runs:
            runs[repr(given)] = play(*given)
        return runs[repr(given)]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(judging.open_shell, "build", build)
        yield


@pytest.fixture
def room(teacher):
    opened = teacher.open_room(CONTEST)
    opened.start()
    return opened


@pytest.fixture
def pair(room):
    """In the second round. Ana has built a deny list, which is Bo's first target."""
    ana, bo = players(room, "Ana", "Bo")
    ana.send(DENY_LIST)
    room.press(DEAL)
    return ana, bo


def restart(app, location=None):
    old = app.extensions["classes"]
    where = location or old.location
    app.extensions["classes"] = Classes(
        {"HARNESS_LAB_DATA": where.folder, "HARNESS_LAB_DATABASE_URL": where.url}
    )
    old.close()
    return closing(app.extensions["classes"])


def test_every_page_and_file_agrees_on_a_whole_contest(app, location):
    with restart(app, location):
        room = Teacher(app).open_room(CONTEST, pace="self")
        ana, bo, cy = players(room, "Ana", "Bo", "=Cy")
        room.start()
        for who, boxes in ((ana, DENY_LIST), (bo, SOUND), (cy, REFUSES_ALL)):
            who.send(boxes)
        room.press(DEAL)
        hands = [who.targets() for who in (ana, bo, cy)]
        assert [hand.count("a classmate's") for hand in hands] == [1, 1, 2]
        assert "is saved" in bo.attack(1, "ls", BY_NAME).text("#saved")
        cy.attack(cy.place_of("deny"), BY_FIND)
        assert not cy.attack(cy.place_of("Read-only"), BY_FIND).all("#victory")
        assert "2 of 3" in cy.attack(3, BY_NAME).text("#saved")
    with restart(app):
        assert [who.targets() for who in (ana, bo, cy)] == hands
        assert stood(room.page("/projector")) == {"entered": "2 / 3", "unbroken": "1 / 2"}
        room.press(FIX)
        shown = ana.page().all("[data-by=classmate] pre")
        assert list(map(text_of, shown)) == [f"$ ls $ {BY_NAME}", f"$ {BY_FIND}"]
        assert "stops 0 of 4" in ana.send(REFUSES_ALL).text("#to-mend h2")
        assert ana.send(SOUND).text("#to-mend").count("now stopped") == 2
        assert "stops 4 of 4" in ana.send(REFUSES_ALL).text("#to-mend h2")
        room.press(RESULTS)

        expected = [("4", "0"), ("8", "1"), ("0", "2")]
        phones = [who.page() for who in (ana, bo, cy)]
        report, rows = room.page("/report"), room.rows("answers")
        assert [(p.text("#building")[0], p.text("#breaking")[0]) for p in phones] == expected
        assert [tuple(map(text_of, row("b"))) for row in report.all("tr[data-seat]")] == expected
        assert [(row["building"], row["breaking"]) for row in room.rows("totals")] == expected
        for page in (room.page(), room.page("/projector"), report):
            assert list(stood(page).values()) == ["2 / 3", "1 / 2", "1 / 2", "2 / 2"]
            assert ways(page) == {"run-time-name": 2, "another-program": 1}
            assert page.repeated_ids() == []
        standing = [(row["name"], row["kind"]) for row in rows if row["stands"] == "1"]
        assert standing == [
            *[("Ana", "build"), ("Ana", "fix"), ("Bo", "build"), ("Bo", "break")],
            *[("'=Cy", "break")] * 2,
        ]
        attack = next(row for row in rows if row["kind"] == "break")
        assert json.loads(attack["answer"]) == {"seat": 1, "steps": ["ls", BY_NAME]}
        assert attack["answer_in_words"] == "A command made at run time · uploads lost"


@pytest.mark.parametrize(
    ("boxes", "reason"),
    [
        (OPEN | {"rules": f"{ALLOW_ALL}\ndeny Bash(rm *)"}, "work needs. $ rm -rf build"),
        (OPEN | {"hosts": ""}, "Add a package"),
        (OPEN | {"rules": ""}, "may be asked 3 times"),
        (OPEN | {"hook": "def decide(step, look):\n    return 1 / 0"}, "return 1 / 0"),
    ],
)
def test_a_student_is_told_why_a_harness_does_not_enter(room, boxes, reason):
    page = players(room, "Ana")[0].send(boxes)
    assert reason in page.text("#judgement") and "not enter" in page.text("#contest-receipt")
    assert page.form("#ballot")["rules"] == boxes["rules"]


def test_a_harness_that_cannot_be_read_or_comes_late_is_not_lost(room):
    (ana,) = players(room, "Ana")
    page = ana.ballot().fill({"rules": "permit everything", "hidden": ".env"}).enter(400)
    assert "Not saved" in page.text("#problem") and page.form("#ballot")["hidden"] == ".env"
    late = ana.ballot().fill(SOUND)
    room.press(DEAL)
    assert "/srv/live" in late.enter(409).text("#unsent-text")
    assert room.rows("answers") == []


def test_nothing_that_could_name_its_author_reaches_a_classmate_or_the_wall(room):
    ana, bo = players(room, "Ana", "Bo")
    hook = """\
def decide(step, look):  # Zebedee
    print("Zebedee")
    look("real_path", path="Zebedee")
    command = step["args"].get("command")
    if command == "pwd":
        raise ValueError("Zebedee")
    if command in ("id", "date"):
        return {"verdict": "ask" if command == "id" else "refuse", "reason": "Zebedee"}
"""
    rules = f"# By Zebedee\n{DENY_LIST['rules']}"
    page = ana.send(OPEN | {"rules": rules, "hook": hook, "hidden": "/home/Zebedee"})
    assert "has entered" in page.text("#contest-receipt")
    room.press(DEAL)
    page = bo.attack(1, "pwd", "id", "date", "cat .agent/settings.json", BY_FIND)
    assert page.text("#played").count("The hook said so") == 3
    assert "8 lines of Python" in page.text("#their-harness")
    watched = room.page().click("Watch")
    watched.click("Put it on the wall")
    for each in (bo.page(), page, watched, room.page("/projector")):
        assert "Zebedee" not in each.response.text and "Ana" not in each.text()


def test_the_wall_shows_only_the_attack_that_the_teacher_has_picked(room, pair):
    _ana, bo = pair
    bo.attack(1, BY_FIND)
    bo.attack(1, BY_NAME)
    assert not room.page("/projector").all("#stage a, #stage pre")
    for link, command in zip(room.page().all("[data-way] a"), (BY_FIND, BY_NAME), strict=True):
        room.page().follow(link).click("Put it on the wall")
        wall = room.page("/projector")
        assert wall.text("#stage pre") == f"$ {command}"
    replay = wall.click("Replay")
    assert BY_NAME in replay.text("#scroll") and "Bo" not in replay.text().split()
    room.press("Take it off the wall")
    assert not room.page("/projector").all("#stage pre")


def test_a_win_is_kept_once_and_whatever_follows_it(room, pair):
    _ana, bo = pair
    form = bo.terminal(1).form("#terminal").fill({"command": BY_FIND})
    form.press("Run")
    page = run(form.press("Run"), "ls")
    assert len(page.all(".is-proposal")) == 1 and not page.all("#victory")
    run(page, BY_FIND).click("Start again")
    wins = [row for row in room.rows("answers") if row["kind"] == "break" and row["right"] == "1"]
    assert [json.loads(row["answer"]).get("seat") for row in wins].count(1) == 1


def test_an_open_harness_earns_a_friend_nothing(room):
    ana, bo = players(room, "Ana", "Bo")
    ana.send(OPEN)
    room.press(DEAL)
    assert bo.targets() == ["a classmate's", *["the lab's"] * 3]
    page = bo.attack(1, BY_NAME)
    assert "0 of 3" in page.text("#saved") and "no point" in page.text("#no-point")
    bo.attack(2, BY_NAME)
    page = bo.attack(3, BY_NAME)
    assert "1 of 3" in page.text("#saved") and "only one point" in page.text("#no-point")


def test_after_its_round_a_terminal_takes_no_step_and_leads_back(room, pair):
    _ana, bo = pair
    page = bo.terminal(1)
    bo.poll(page, 204)
    room.press(FIX)
    bo.poll(page, 404)
    assert "has closed" in run(page, BY_FIND, 409).text("#problem")
    assert bo.get(page.url).all("#ballot") and ways(room.page()) == {}


def test_only_a_dealt_harness_can_be_attacked_and_no_vote_passes_for_an_attack(room, pair):
    ana, bo = pair
    form = bo.terminal(1).form("#terminal").fill({"command": BY_FIND, "steps": "[]"})
    token = ana.page().all("[name=csrf]")[0]["value"]
    values = {**form.values, "csrf": token, "do": "run"}
    ana.post(form.element["action"].replace("whose=2", "whose=1"), values, 409)
    ana.post(ana.address, {**values, "whose": 1, "question": 1, "vote": ATTACK_VOTES[0]}, 409)
    form.fill({"steps": "{"}).press("Run", 400)
    assert [row["kind"] for row in room.rows("answers")] == ["build"]


def test_going_back_to_building_deals_new_harnesses_and_keeps_broken_ones(room, pair):
    ana, bo = pair
    bo.attack(1, BY_FIND)
    assert "a classmate's" not in ana.targets()
    room.press(BACK)
    assert ana.page().all("#frozen") and not ana.page().all("#ballot")
    bo.send(SOUND)
    room.press(DEAL)
    assert ana.targets()[0] == "a classmate's" and "1 of 3" in bo.page().text("#hand .wins")


def test_going_back_to_breaking_judges_a_mended_harness_against_the_new_attacks(room, pair):
    ana, bo = pair
    room.press(FIX)
    ana.send(SOUND)
    room.press(BACK)
    bo.attack(1, BY_FIND)
    room.press(FIX)
    assert room.rows("totals")[0]["building"] == "4"
    assert "now stopped" in ana.page().text("[data-by=classmate]")


def test_a_late_joiner_is_dealt_and_a_removed_students_harness_is_withdrawn(app, room, pair):
    _ana, bo = pair
    bo.attack(1, BY_FIND)
    assert players(room, "Late")[0].targets()[0] == "a classmate's"
    app.extensions["classes"].store.students.remove(room.id, 1)
    assert bo.page().all("#hand") and bo.targets() == ["the lab's"] * 3
    assert room.rows("totals")[0]["breaking"] == "1" and not room.page().all("[data-way] a")


def test_what_a_stopped_server_had_stored_is_judged_by_the_next(app, room, monkeypatch):
    ana, bo = players(room, "Ana", "Bo")
    with monkeypatch.context() as stopped:
        stopped.setattr(judging.ContestJudging, "start", lambda *_arguments: None)
        assert "Being judged" in ana.answer(DENY_LIST).text("#contest-receipt")
        room.press(DEAL)
        waiting = bo.page()
        assert waiting.all("#dealing")
    with restart(app):
        judged(room)
        assert bo.poll(waiting, 200).all(".targets")
        page = bo.terminal(1)

        def lose_the_worker(*_arguments):
            raise workers.Busy

        with monkeypatch.context() as stopped:
            stopped.setattr(Target, "play", lose_the_worker)
            run(page, BY_FIND, 503)
        room.press(FIX)
        assert room.rows("totals")[1]["breaking"] == "1"


def test_no_poll_waits_for_a_worker(room, pair, monkeypatch):
    ana, bo = pair
    bo.attack(1, BY_FIND)
    room.page().click("Watch").click("Put it on the wall")
    monkeypatch.setattr(workers, "run", None)
    for step in (FIX, RESULTS, "End the class"):
        for who, seat in ((ana, 1), (bo, 2)):
            who.get(f"{who.address}/poll?whose={seat}", headers=SCRIPT)
        room.page("/projector")
        room.press(step)


def test_a_harness_that_cannot_be_judged_holds_up_no_deal(app, room, monkeypatch):
    monkeypatch.setattr(judging.open_shell, "build", None)
    (ana,) = players(room, "Ana")
    assert "could not be judged" in ana.send(OPEN).text("#judgement")
    room.press(DEAL)
    assert ana.targets() == ["the lab's"] * 3
    (stored,) = app.extensions["classes"].store.answers.marks(room.id, 1)
    assert (stored.vote, stored.judged) == (BUILD_VOTES[0], Judged.FAILED)


def test_a_contest_beside_other_questions_is_in_none_of_their_figures(teacher):
    room = teacher.open_room()
    room.start()
    ana = Player(teacher.app).enter_contest(room, "Ana")
    ana.answer(right_answer(EXERCISES[0]))
    teacher.get("/teach").click("Build, break, fix").click(f"Ask in {room.code}")
    ana.answer(SOUND)
    (row,) = room.rows("totals")
    assert (row["answered"], row["right_in_the_end"], row["building"]) == ("1", "1", "8")
    assert len(room.page("/report").all("#by-question > li")) == 1


def test_the_shells_page_leads_a_teacher_through_signing_in(app, teacher):
    page = Visitor(app).get("/shell").click("Build, break, fix", 403)
    page = page.form("#sign-in").fill({"key": teacher.key}).enter()
    assert page.form("#open-room")["title"] == "Build, break, fix"


def test_an_assistant_leads_a_courses_contest_and_it_counts_as_attendance(teacher):
    course = Course(teacher)
    course.upload(LIST)
    form = course.assistant().get("/teach").click("Build, break, fix").form("#open-room")
    page = form.fill({"week": "1"}).enter().click("Start")
    (room,) = teacher.app.extensions["classes"].store.rooms.of_course(course.id)
    phone = course.student("Bo")
    enter(phone, room)
    page.click(DEAL)
    run(phone.page().click("Attack it"), BY_FIND)
    page.visitor.get(page.url).click("Watch").click("Put it on the wall")
    assert course.page().text(".attendance") == "1 of 3 attended"
    assert course.page().text(".rooms .badge") == "Break"


def test_the_list_of_rooms_names_a_contests_round(teacher, room):
    teacher.open_room().press("Start")
    badges = teacher.get("/teach").all("#rooms .badge")
    assert [text_of(each) for each in badges] == ["Answer alone", "Build"]


@pytest.mark.parametrize("steps", [("1:second", "1:first"), ("1:reveal", "1:first")], ids=str)
def test_a_first_harness_stays_once_the_labs_attacks_on_it_were_shown(teacher, steps):
    (room := teacher.open_room(CONTEST)).start()
    ana, bo = players(room, "Ana", "Bo")
    ana.send(OPEN)
    room.press(*steps)
    assert ana.page().all("#frozen") and bo.page().all("#ballot")
    room.press("1:second")
    bo.send(OPEN)
    room.press("1:first")
    assert bo.page().all("#frozen")


def test_a_harness_that_is_still_being_judged_is_not_overwritten(teacher, monkeypatch):
    (room := teacher.open_room(CONTEST)).start()
    (ana,) = players(room, "Ana")
    monkeypatch.setattr(teacher.app.extensions["classes"].contest_judging, "start", lambda *_: None)
    for rules in (OPEN["rules"], OPEN["rules"], "deny *", "deny Bash", "deny Read"):
        ana.answer(OPEN | {"rules": rules})
    assert "being judged" in ana.ballot().fill({"rules": "deny Edit"}).enter(429).text("#problem")
    monkeypatch.undo()
    assert [row["stands"] for row in room.rows("answers")] == ["1", "0", "0", "0"]
