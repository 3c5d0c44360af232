"""A live room, as browsers without scripts see it."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.classroom import questions
from core.formats import documents, links
from tests.app.classroom.people import (
    EXERCISES,
    SCRIPT,
    SET,
    Student,
    Teacher,
    right_answer,
    wrong_answer,
)
from tests.app.sample_scenarios import example, noise, token_of
from tests.app.visitor import Visitor, text_of

RIGHT, WRONG = right_answer(EXERCISES[0]), wrong_answer(EXERCISES[0])
every_kind = pytest.mark.parametrize("number", range(1, 5), ids=[each.kind for each in EXERCISES])


def votes_for(page, choice):
    return [int(each.text) for each in page.all(f'[data-choice="{choice}"] [data-vote]')]


@every_kind
def test_a_round_of_each_kind(room, number):
    exercise, student = EXERCISES[number - 1], room.join("Ana")
    room.press(f"{number}:first")
    assert "Saved" in student.answer(wrong_answer(exercise)).text(".receipt")
    room.press("Close the vote and discuss")
    assert not student.page().all("#ballot")
    room.press("Vote again")
    assert student.page().text(".receipt") == ""
    student.answer(
        {"move": None} | right_answer(exercise) if number == 3 else right_answer(exercise)
    )
    room.press("Reveal the answer")
    assert student.page().one(".mark")["data-right"] == "true"
    wall = room.page("/projector")
    assert wall.decision[1] == exercise.decision.code
    assert wall.all(".path .is-decided")
    assert wall.text(".chart-key") == "Alone 0% right After discussion 100% right"
    assert [row["right"] for row in room.rows("answers")] == ["0", "1"]
    for page in (wall, room.page(), student.page(), room.page("/report")):
        assert page.repeated_ids() == page.broken_references() == []


@every_kind
def test_before_the_reveal_nothing_tells_the_answer(room, number):
    exercise, ana, bo = EXERCISES[number - 1], room.join("Ana"), room.join("Bo")
    room.press(f"{number}:first")
    ana.answer(right_answer(exercise))
    bo.answer(wrong_answer(exercise))
    for step in ("Close the vote and discuss", "Vote again", "Reveal the answer"):
        pages = [
            ana.page(),
            bo.page(),
            ana.get(f"{ana.address}/poll?whose=1"),
            room.page("/projector"),
        ]
        for page in pages:
            assert not page.all("#decision, .path, .chart, .key, .mark, .is-right, [data-check]")
            source = page.response.text
            assert not re.search(r"[?&]s=|fewest changes|Not repaired|% right", source)
            if exercise.kind in ("cause", "repair"):
                assert exercise.decision.check.id not in source
        room.press(step)
    assert ana.page().all("#decision")


def test_the_projector_counts_and_only_the_teacher_sees_the_split(room):
    students = [room.join(name) for name in "ABC"]
    room.start()
    students[0].answer(RIGHT)
    students[1].answer(WRONG)
    wall, own = room.page("/projector"), room.page()
    assert wall.text("#count") == "2 / 3 answered"
    assert (votes_for(own, RIGHT["choice"]), own.one("#advice")["data-advice"]) == ([1], "discuss")
    students[1].answer(RIGHT)
    assert room.page().one("#advice")["data-advice"] == "reveal"
    assert room.page("/projector").response.text == wall.response.text


def test_a_phone_that_reloads_or_submits_twice_is_one_student_with_one_answer(app, room):
    phone = Student(app)
    joining = phone.get("/join").form("#join").fill({"code": room.code.lower(), "name": "Ana"})
    joining.enter()
    room.start()
    ballot = joining.enter().form("#ballot").fill(RIGHT)
    ballot.enter()
    ballot.enter()
    again = phone.get(f"/join/{room.id}").click("Carry on as Ana")
    assert (again.text("#who .student"), again.form("#ballot")["choice"]) == (
        "Ana #1",
        RIGHT["choice"],
    )
    assert (len(room.rows("totals")), len(room.rows("answers"))) == (1, 1)


def test_a_late_student_joins_in_any_phase_with_the_code_on_the_projector(app, room):
    for step in ("Start", "1:discuss", "1:second", "1:reveal"):
        room.press(step)
        code = room.page("/projector").text("#invitation .room-code")
        page = Student(app).get("/join").form("#join").fill({"code": code, "name": step}).enter()
        assert page.one("#stage")["data-phase"] == room.phase
    room.press("End the class")
    assert "has ended" in Student(app).join(room, "Too late", 403).landed.text("#error")


@pytest.mark.parametrize("step", ["1:discuss", "1:second", "1:reveal", "2:first", "End the class"])
def test_a_vote_from_a_stale_page_is_refused(room, step):
    student = room.join("Ana")
    room.start()
    stale = student.ballot().fill(RIGHT)
    room.press(step)
    assert "has closed" in stale.enter(409).text("#problem")
    by_script = student.post(student.address, stale.values, 409, headers=SCRIPT)
    assert "has closed" in by_script.text("#error")
    assert room.rows("answers") == []


def test_sending_no_answer_asks_for_one(room):
    student = room.join("Ana")
    room.start()
    assert "Choose an answer" in student.ballot().enter(400).text("#problem")


def test_a_double_click_or_a_second_tab_takes_one_step_which_can_be_taken_back(room):
    student = room.join("Ana")
    tab = room.press("Start")
    student.answer(RIGHT)
    tab.click("Close the vote and discuss")
    assert "already moved on" in tab.click("Close the vote and discuss").text("#problem")
    assert "already moved on" in tab.click("1:reveal").text("#problem")
    assert room.phase == "discuss"
    room.press("Take back a step")
    assert student.ballot()["choice"] == RIGHT["choice"]


def test_a_similar_question_is_new_and_on_the_same_check(room):
    student = room.join("Ana")
    room.start()
    first = student.answer(WRONG).text(".scenario")
    room.press("1:second")
    student.answer(RIGHT)
    room.press("Reveal the answer", "Ask a similar one")
    page = student.answer(RIGHT)
    assert page.text("#stage h1").startswith("Question 1a")
    assert page.text(".scenario") != first
    assert "Question 2" in room.press("Reveal the answer", "Next question").text("#controls h2")
    assert "on question 1, 1 of 1 got this one right" in room.page("/report").text(".learned")


def test_a_poll_is_empty_until_something_changes(room):
    student = room.join("Ana")
    page = student.page()
    room.join("Bo")
    assert student.poll(page, 204).response.data == b""
    room.start()
    page = student.poll(page, 200)
    assert page.all("#ballot")
    student.poll(page, 204)


def test_the_room_goes_on_after_a_restart_and_on_another_server(new_server, location):
    one = new_server(location)
    room = Teacher(one).open_room()
    student = room.join("Ana")
    room.start()
    ballot = student.ballot().fill(RIGHT)
    other = new_server(location)
    student.client.application = other
    assert "Saved" in ballot.enter().text(".receipt")
    page = student.page()
    # The first server closes the vote while the other still has it open in its copy.
    room.press("Close the vote and discuss")
    ballot.fill(WRONG).enter(409)
    assert student.poll(page, 200).one("#stage")["data-phase"] == "discuss"
    on_one = room.rows("totals")
    room.teacher.client.application = other
    assert room.rows("totals") == on_one
    assert (room.phase, on_one[0]["right_alone"]) == ("discuss", "1")


def test_two_students_of_one_name_are_told_apart(room):
    twins = [room.join("李明"), room.join("李明", status=409)]
    twins[1].landed.form("#join").enter()
    room.start()
    for twin, answer in zip(twins, (RIGHT, WRONG), strict=True):
        twin.answer(answer)
    assert [twin.page().text("#who .student") for twin in twins] == ["李明 #1", "李明 #2"]
    assert room.page().text("#present .names") == "李明 #1 李明 #2"
    assert [(row["seat"], row["right"]) for row in room.rows("answers")] == [("1", "1"), ("2", "0")]


@pytest.mark.parametrize(
    ("name", "message"),
    [(" ", "is needed"), ("\u200b\u3164", "is needed"), ("\0", "is needed"), ("名" * 41, "has 41")],
)
def test_a_name_that_will_not_do_is_explained_and_kept(app, room, name, message):
    page = Student(app).join(room, name, 400).landed
    assert message in page.text("#name-hint")
    assert room.rows("totals") == []
    assert name == "\0" or page.form("#join")["name"] == name


@pytest.mark.parametrize("name", ["😀" * 40, '<b>"O\'Neil"</b>', "{{ 7 * 7 }} %s"])
def test_a_name_stays_text(room, name):
    assert room.join(name).page().text("#who bdi") == room.page().text("#present bdi") == name


def test_the_teacher_renames_removes_and_locks(app, room):
    ana, bo = room.join("Ana"), room.join("Bo")
    room.start()
    page = bo.answer(RIGHT)
    key = ana.page().one("#stage")["data-key"]
    renaming = room.page("/students").form("#seat-1")
    assert "has 41" in renaming.fill({"name": "x" * 41}).enter(400).text("#error")
    renaming.fill({"name": "Anna"}).enter()
    assert (ana.page().text("#who bdi"), ana.page().one("#stage")["data-key"]) == ("Anna", key)
    room.press("Lock the room")
    room.page("/students").form("#seat-2").press("remove")
    assert "removed" in bo.poll(page, 403).text("#error")
    page.form("#ballot").enter(403)
    assert room.rows("answers") == []
    assert "locked" in bo.join(room, "Bo", 403).landed.text("#error")
    assert "Saved" in ana.answer(RIGHT).text(".receipt")
    room.press("Unlock the room")
    assert bo.join(room, "Bo").landed.text("#who .student") == "Bo #3"
    room.page("/students").form("#remove-silent").enter()
    assert [row["name"] for row in room.rows("totals")] == ["Anna"]


def test_a_shared_computer_is_handed_on(room):
    computer = room.join("Ana")
    computer.page().click("Hand this device to someone else")
    computer.page(403)
    assert computer.join(room, "Bo").landed.text("#who .student") == "Bo #2"


def test_a_scenario_on_screen_is_put_to_a_class_that_has_joined(teacher, room):
    student = room.join("Ana")
    token = links.encode({"kind": "scenario", "chapter": 37, "scenario": EXERCISES[1].scenario})
    form = teacher.get(f"/teach/new?s={token}")
    form.click(f"Ask in {room.code}")
    form.click(f"Ask in {room.code}")
    assert student.page().one(".exercise")["data-kind"] == "predict"
    assert student.page().text("#stage h1").startswith("Question 5")
    assert len(room.page().all("#plan li")) == 5


def test_every_open_room_is_offered_and_one_that_has_moved_on_keeps_the_page(teacher, room):
    for _ in range(5):
        teacher.open_room()
    page = teacher.get("/teach/new?chapter=5")
    room.start()
    page = page.click(f"Ask in {room.code}", 409)
    assert "nothing was asked" in page.text() and len(room.page().all("#plan li")) == 4
    assert len(page.click(f"Ask in {room.code}").all("#plan li")) == 14


def test_a_question_that_was_taken_back_can_be_removed(room):
    ana = room.join("Ana")
    room.press("Start", "2:first")
    ana.answer(right_answer(EXERCISES[1]))
    page = room.press("Take back a step", "2:remove")
    assert [each.text for each in page.all("#plan .number")] == ["1", "3", "4"]
    assert room.rows("answers") == []
    assert room.press("1:reveal", "Next question").text("#controls h2").startswith("Question 3")


def test_next_goes_to_a_question_that_was_opened_and_not_revealed(room):
    page = room.press("Start", "1:reveal", "Next question", "Reopen", "1:reveal", "Next question")
    assert page.text("#controls h2").startswith("Question 2")


def test_a_mark_stands_where_a_later_release_marks_otherwise(app, room):
    ana = room.join("Ana")
    room.start()
    stored = questions.marked(EXERCISES[0], WRONG["choice"], 1, 1, 1)._replace(right=True)
    app.extensions["classes"].store.answers.record(room.id, stored)
    room.press("1:reveal")
    assert "Your mark stands: right" in ana.page().text("#changed")


def test_switching_language_keeps_an_unsent_repair_and_does_not_send_it(room):
    ana = room.join("Ana")
    room.press("3:first")
    page = ana.ballot().fill({"task.subject": "My own words"}).press("中文")
    assert page.form("#ballot")["task.subject"] == "My own words"
    assert page.all("#ballot.is-unsent") and room.rows("answers") == []


def test_votes_after_a_reveal_are_marked_and_kept_apart(room):
    ana = room.join("Ana")
    for step in ("Start", "1:second"):
        room.press(step)
        ana.answer(WRONG)
    assert room.press("1:reveal", "Next question", "Reopen").text("#count") == "0 of 1 answered"
    ana.answer(RIGHT)
    room.press("1:reveal")
    assert ana.page().one(".mark")["data-right"] == "true"
    assert room.page("/projector").text(".chart-key") == (
        "Alone 0% right After discussion 0% right After the reveal 100% right"
    )
    rows = [(row["vote"], row["right"], row["after_reveal"]) for row in room.rows("answers")]
    assert rows == [("1", "0", "0"), ("2", "0", "0"), ("3", "1", "1")]
    report = room.page("/report")
    assert (report.text("#before"), report.text("#after")) == ("0%", "0%")
    assert "1 of 1 right" in report.text(".asked-again")


def test_a_plain_form_that_is_held_up_does_not_replace_a_later_vote(room, monkeypatch):
    ana, marked = room.join("Ana"), questions.marked
    room.start()

    def held_up(*arguments):
        monkeypatch.setattr(questions, "marked", marked)
        with ThreadPoolExecutor(1) as pool:
            assert "Saved" in pool.submit(ana.answer, RIGHT).result().text(".receipt")
        return marked(*arguments)

    monkeypatch.setattr(questions, "marked", held_up)
    assert ana.answer(WRONG).form("#ballot")["choice"] == RIGHT["choice"]


def test_a_student_discusses_with_their_own_repair_in_view(room):
    ana, bo = room.join("Ana"), room.join("Bo")
    room.press("3:first")
    ballot = ana.ballot().fill({"task.subject": "My own words"})
    move = ballot.controls["move"][0]
    ballot.fill({"move": move["value"]}).enter()
    room.press("3:discuss")
    shown = ana.page().text("#first-answer")
    assert "My own words" in shown and text_of(move.parent) in shown
    assert bo.page().all("#no-answer")


def test_the_teacher_sees_the_smallest_repair_before_the_class_does(room):
    assert room.press("3:first").all("#split .key li")
    assert not room.page("/projector").all(".key")
    room.press("3:reveal")
    assert room.page("/projector").all(".key li")


def test_the_projector_shows_the_same_question_while_it_is_discussed(room):
    room.start()
    asked = room.page("/projector").text("#stage")
    room.press("1:discuss")
    wall = room.page("/projector")
    assert (wall.text("#stage"), "Find someone" in wall.text("#controls")) == (asked, True)


def test_an_exercise_of_ones_own_opens_in_class(teacher):
    maker = card_of(teacher, 20)[0].click("Make this an exercise")
    made = maker.form("#exercise").fill({"kind": "proves", "prompt": "Mine"}).enter()
    assert made.click("Open in class").text(".plan li") == "1 What does it prove? Mine"


def ask_the_class(card, status=200):
    if card.all("#link"):
        return card.click("Ask the class", status)
    return card.click("Ask the class").click("Continue", status)


def card_of(visitor, length):
    scenario = example(5, {"contextData.0.content": noise(length)})
    return visitor.post("/chapters/5", {"s": token_of(5, scenario)}), scenario


def scenario_asked(page):
    (exercise,) = links.decode(page.form("#open-room")["s"], "set")["exercises"]
    return exercise["scenario"]


@pytest.mark.parametrize("length", [20, 20_000], ids=["link", "too long for a link"])
def test_a_card_leads_to_the_class(teacher, room, length):
    card, scenario = card_of(teacher, length)
    page = ask_the_class(card)
    assert scenario_asked(page) == scenario
    assert page.click(f"Ask in {room.code}").text("#controls h2").startswith("Question 5")


@pytest.mark.parametrize("length", [20, 20_000], ids=["link", "too long for a link"])
def test_a_card_asks_for_the_key_and_its_scenario_outlasts_signing_in(app, teacher, length):
    card, scenario = card_of(Visitor(app), length)
    page = ask_the_class(card, 403)
    assert "terminal" in page.text("#error")
    page = page.form("#sign-in").fill({"key": "wrong"}).enter(403)
    page = page.form("#sign-in").fill({"key": teacher.key}).enter()
    assert scenario_asked(page if page.token else page.click("Continue")) == scenario


def test_a_room_opens_from_a_ready_set_a_link_or_a_file(teacher):
    home, exercise = teacher.get("/teach"), documents.write_exercise(EXERCISES[2])
    token = links.encode({"kind": "exercise", "exercise": exercise})
    file = repr({"exercises": [{"kind": "predict", "chapter": 37, "scenario": {}}] * 2}).encode()
    forms = [
        home.follow(home.all(".ready-sets a")[0]),
        home.form("#from-link").fill({"link": f"http://elsewhere/x?s={token}。"}).enter(),
        home.form("#from-file").attach("file", file).enter().click("中文").click("English"),
    ]
    for page, size in zip(forms, (10, 1, 2), strict=True):
        form = page.form("#open-room")
        assert form.enter().url == form.enter().url
        assert len(form.enter().all("#plan li")) == size
    assert len(teacher.get("/teach").all("#rooms li")) == 3


@pytest.mark.parametrize(
    "text",
    [
        f"Try http://a/sets?s={SET} on Monday",
        f"https://mail.example/go?s=1&url=http%3A%2F%2Fa%2Fsets%3Fs%3D{SET}",
        SET,
    ],
    ids=["sentence", "two s", "token"],
)
def test_a_pasted_link_is_found_as_on_the_home_page(teacher, text):
    page = teacher.get("/teach").form("#from-link").fill({"link": text}).enter()
    assert page.form("#open-room")["title"] == "Monday"


def test_a_pasted_link_that_holds_no_exercise_is_explained_at_its_field(teacher):
    link = links.encode({"kind": "exercise"})
    page = teacher.get("/teach").form("#from-link").fill({"link": link}).enter(400)
    assert "must be an object" in page.text("#link-hint")


def test_what_cannot_open_a_room_is_explained(teacher):
    home = teacher.get("/teach")
    page = home.form("#from-link").fill({"link": "http://a/?s=1abc"}).enter(400)
    assert ("cut off" in page.text("#link-hint"), page.one("#link")["value"][-4:]) == (True, "1abc")
    assert "Line 1" in home.form("#from-file").attach("file", b"{a").enter(400).text("#file-hint")
    for document in ({"kind": "set", "exercises": []}, {"kind": "scenario", "chapter": []}):
        teacher.get(f"/teach/new?s={links.encode(document)}", 400)
    form = teacher.get("/teach/new?chapter=5").form("#open-room")
    page = form.fill({"title": " ", "pace": "self"}).enter(400)
    assert ("is needed" in page.text("#title-hint"), page.form("#open-room")["pace"]) == (
        True,
        "self",
    )


def test_a_reopened_vote_does_not_confirm_an_answer_that_was_replaced(room):
    room.start()
    ana, right = room.join("Ana"), right_answer(EXERCISES[0])
    ana.answer(right)
    room.press("1:discuss", "1:second")
    ana.answer(wrong_answer(EXERCISES[0]))
    room.press("1:first")
    assert (ana.ballot()["choice"], ana.page().text(".receipt")) == (None, "")
    assert "Saved" in ana.answer(right).text(".receipt")
    assert [row["right"] for row in room.rows("answers") if row["stands"] == "1"] == ["1"]
