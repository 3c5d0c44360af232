"""The lane in the event loop must answer as Flask would, and store what it confirms."""

import asyncio
from urllib.parse import urlencode

import pytest
from werkzeug.test import EnvironBuilder

from app.classroom import state
from app.classroom.express import Express
from app.classroom.storage.errors import StorageError, Trouble
from app.cli.server.gateway import Gateway
from tests.app.classroom.people import EXERCISES, SCRIPT, right_answer, wrong_answer

RIGHT, WRONG = right_answer(EXERCISES[0]), wrong_answer(EXERCISES[0])


class Lane:
    def __init__(self, app):
        self.express, self.gateway, self.by_flask = Express(app.extensions), Gateway(app), 0

    async def run_app(self, environ):
        self.by_flask += 1
        await asyncio.sleep(0)
        return self.gateway._run_app(environ)

    def request(self, student, address, form=None, headers=None):
        cookie = student.client.get_cookie("harness_lab_browser").value
        return EnvironBuilder(
            address,
            method="POST" if form else "GET",
            data=urlencode(form) if form else None,
            content_type="application/x-www-form-urlencoded" if form else None,
            headers={**SCRIPT, "Cookie": f"harness_lab_browser={cookie}", **(headers or {})},
        ).get_environ()

    def send_together(self, requests):
        async def send():
            return await asyncio.gather(*(self.express(each, self.run_app) for each in requests))

        return asyncio.run(send())

    def send(self, *request, **options):
        return self.send_together([self.request(*request, **options)])[0]

    def vote(self, student, form, **options):
        return self.send(student, student.address, form, **options)


@pytest.fixture
def lane(app, monkeypatch):
    monkeypatch.setattr(state, "FRESH_SECONDS", 3600)
    return Lane(app)


@pytest.fixture
def students(room):
    room.press("Start")
    return [room.join(name) for name in ("Ana", "Bo", "Cy")]


def ballot(student, answer):
    return {**student.ballot().values.to_dict(), **answer}


def poll_of(student):
    return student.page().one("#live")["data-poll"]


def test_classmates_votes_skip_flask_and_are_stored_as_their_own(lane, room, students):
    forms = map(ballot, students, (RIGHT, RIGHT, WRONG))
    replies = list(map(lane.vote, students, forms))
    assert all(b"Saved" in reply.body for reply in replies)
    assert lane.by_flask == 2
    marks = [(row["name"], row["right"]) for row in room.rows("answers")]
    assert marks == [("Ana", "1"), ("Bo", "1"), ("Cy", "0")]


@pytest.mark.parametrize(
    ("fault", "status"),
    [
        ("token", 403),
        ("origin", 403),
        ("host", 400),
        ("removed", 403),
        ("closed", 409),
        ("disk", 503),
    ],
)
def test_a_vote_like_a_classmates_is_still_refused(
    app, lane, room, students, fault, status, monkeypatch
):
    ana, bo, _cy = students
    store, first, form = app.extensions["classes"].store, ballot(ana, RIGHT), ballot(bo, RIGHT)
    assert lane.vote(ana, first).status == 200
    headers = {"origin": {"Origin": "http://localhost:1"}, "host": {"Host": "rebound.example"}}
    # Behind this server's back, as another server would.
    if fault == "removed":
        store.students.remove(room.id, 2)
    elif fault == "closed":
        store.rooms.take_back(room.id, 1)
    elif fault == "disk":

        def full():
            raise StorageError(Trouble.FULL)

        monkeypatch.setattr(store.database, "writing", full)
    reply = lane.vote(bo, first if fault == "token" else form, headers=headers.get(fault))
    assert (reply.status, b"Saved:" in reply.body) == (status, False)
    assert [answer.seat for answer in store.answers.of_seats(room.id, 1, 3)] == [1]


def test_votes_are_limited_here_too(lane, students):
    form = ballot(students[0], RIGHT)
    assert any(lane.vote(students[0], form).status == 429 for _ in range(200))


def test_every_poll_is_answered_as_flask_would(lane, room, students):
    for student, answer in zip(students, (RIGHT, WRONG), strict=False):
        student.answer(answer)
    for step in ("1:discuss", "1:second", "1:reveal", "1:first"):
        before = poll_of(students[0])
        room.press(step)
        for address in (before, poll_of(students[0])):
            for student in students * 2:
                for headers in ({}, {"Accept-Language": "zh"}):
                    direct = lane.gateway._run_app(lane.request(student, address, None, headers))
                    assert lane.send(student, address, headers=headers) == direct
                    assert b"csrf" not in direct.body and b"Ana" not in direct.body
    assert lane.by_flask == 4 * 2 * (3 + 1)


def test_a_class_that_polls_at_once_asks_flask_once(lane, room, students):
    address = poll_of(students[0])
    room.press("1:discuss")
    students[0].get(address)
    replies = lane.send_together([lane.request(student, address) for student in students])
    assert ({reply.status for reply in replies}, lane.by_flask) == ({200}, 1)


def test_a_reply_with_a_name_or_a_variant_is_never_shared(lane, teacher, room, students):
    address = poll_of(students[0])
    room.page("/students").form("#seat-1").fill({"name": "Anna"}).enter()
    paced = teacher.open_room(pace="self")
    others = [paced.join(name) for name in ("Di", "Ed")]
    for who, where in ((students, address), (others, f"{others[0].address}/poll?v=9&edits=0")):
        for _ in range(2):
            replies = lane.send_together([lane.request(student, where) for student in who])
            assert [f"#{n}<".encode() in r.body for n, r in enumerate(replies, 1)] == [True] * len(
                who
            )


def test_a_stranger_or_a_removed_student_gets_no_classmates_reply(lane, teacher, room, students):
    address = poll_of(students[1])
    assert [lane.send(student, address).status for student in students] == [204] * 3
    assert lane.send(teacher.open_room().join("Di"), address).status == 403
    room.page("/students").form("#seat-2").press("remove")
    assert lane.send(students[1], address).status == 403


def test_another_servers_step_is_seen_once_the_copy_is_old(app, lane, room, students, monkeypatch):
    address = poll_of(students[0])
    assert lane.send(students[0], address).status == 204
    app.extensions["classes"].store.rooms.take_back(room.id, 1)
    monkeypatch.setattr(state, "FRESH_SECONDS", 0)
    assert [lane.send(student, address).status for student in students] == [200] * 3
