"""A class on a server that has much to do."""

from dataclasses import replace

import pytest
from flask import request

from app.classroom.student_view import poll_milliseconds
from app.classroom.views import student
from app.web import workload
from core.exercises import marking
from tests.app.classroom.people import EXERCISES, SCRIPT, SET, right_answer

RIGHT = right_answer(EXERCISES[0])


@pytest.fixture
def ana(room):
    room.press("Start")
    return room.join("Ana")


def test_a_vote_that_is_turned_away_is_not_called_saved_and_can_be_sent_again(room, ana):
    values = {**ana.ballot().values.to_dict(), **RIGHT}
    queue = {workload.QUEUED: workload.MAX_QUEUED + 1}
    busy = ana.post(ana.address, values, 503, environ_overrides=queue)
    assert "Saved" not in busy.text() and room.rows("answers") == []
    assert "Saved" in busy.form("#again").enter().text()
    assert [row["right"] for row in room.rows("answers")] == ["1"]


def test_a_class_goes_on_while_no_heavy_work_is_taken(app, teacher, room, ana):
    page, values = ana.page(), {**ana.ballot().values.to_dict(), **RIGHT}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workload, "HEAVY_SECONDS", 0)
        patch.setattr(workload, "HEAVY_PLACES", 0)
        assert "Saved" in ana.post(ana.address, values, headers=SCRIPT).text("#live")
        ana.poll(page, 204)
        teacher.post("/teach/new", {"s": SET}, 503)
        for heavy in ("/report", "/answers.csv", "/totals.csv"):
            room.page(heavy, 503)


def test_an_option_is_marked_once_for_the_whole_class(monkeypatch):
    exercise, trials = replace(EXERCISES[1]), []
    monkeypatch.setattr(marking, "truly_decided", lambda _decision, path: trials.append(path))
    for _ in range(3):
        marking.right_choices(exercise)
        marking.mark(exercise, exercise.options[0])
    assert trials == list(exercise.options)


@pytest.mark.parametrize(("size", "every"), [(30, 2000), (400, 2000), (700, 3500), (2000, 5000)])
def test_a_larger_room_polls_less_often(app, room, size, every):
    stored = app.extensions["classes"].store.rooms.get(room.id)
    assert poll_milliseconds(replace(stored, last_seat=size)) == every


def test_every_poll_says_when_the_next_is_due(room, ana):
    page = ana.page()
    assert ana.poll(page, 204).response.headers["X-Poll-Every"] == "2000"
    room.press("1:discuss")
    assert ana.poll(page, 200).response.headers["X-Poll-Every"] == "2000"


def test_a_page_of_the_first_release_can_still_poll_and_vote(room):
    ana = room.join("Ana")
    token = ana.landed.one("[name=csrf]")["value"]
    room.press("Start")
    ana.get(f"{ana.address}/poll?v=0&edits=0", headers=SCRIPT).one("#ballot")
    values = {"question": "1", "vote": "1", "v": "1", **RIGHT, "csrf": token}
    assert "Saved" in ana.post(ana.address, values, headers=SCRIPT).text("#receipt-1-1")


def test_only_in_a_large_room_do_polls_release_their_connection(ana, monkeypatch):
    def released():
        with ana.client as client:
            client.get(f"{ana.address}/poll?v=0")
            return workload.RELEASE_CONNECTION in request.environ

    assert not released()
    monkeypatch.setattr(student, "LARGE_ROOM", 0)
    assert released()
