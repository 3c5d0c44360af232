"""Random terms. The gradebook, each student's own page and the export are compared with a model.

`TERM_SEEDS=100` plays that many terms, half of them on PostgreSQL.
"""

import os
import sys
from concurrent.futures import wait
from datetime import datetime, timedelta
from fractions import Fraction
from random import Random

import pytest
from werkzeug.middleware.http_proxy import ProxyMiddleware

from app.classroom.access.throttle import Throttle
from app.classroom.logic import clock
from app.classroom.state import Classes
from app.courses.homework import judging
from benchmarks.real_server import real_server
from tests.app.classroom.people import Teacher
from tests.app.courses import term_checks as checks
from tests.app.courses.people import Course, Homework, enter, give_code, vote
from tests.app.courses.term_model import (
    BACK,
    FORWARD,
    HOUR,
    MINUTE,
    Meeting,
    Record,
    Sent,
    Task,
    meant_by,
    on_the_wall,
)
from tests.app.courses.term_work import KINDS, archive_of, list_file, random_work

DAY, INSTANT = timedelta(days=1), timedelta(milliseconds=1)
DOOMED = (sys.executable, "-m", "tests.app.courses.doomed_server", "--no-browser")


def typed(wall):
    return f"{wall:%Y-%m-%dT%H:%M}"


class Term:
    """Does each thing through the pages, and notes it in `record`."""

    def __init__(self, app, location, seed, monkeypatch):
        self.app, self.location, self.chance = app, location, Random(seed)
        self.monkeypatch = monkeypatch
        self.change, self.has_workbook = (FORWARD, BACK)[seed % 2], seed % 4 in (1, 2)
        self.record, self.happened = Record(self.change - 3 * DAY), set()
        self.homework, self.rooms, self.devices, self.joined = {}, {}, {}, 0
        start = judging.start
        monkeypatch.setattr(judging, "start", lambda *args: self.is_dying or wait([start(*args)]))
        monkeypatch.setattr(clock, "now", lambda: self.in_ms(self.record.now))
        self.start_a_server()
        self.course = Course(Teacher(app), route="")
        for _ in range(3):
            self.new_student()
        self.upload_the_list()
        self.staff = {"The teacher": self.course.teacher, "Kim": self.course.assistant("Kim")}
        for kind in KINDS:
            self.set_homework(kind)

    @staticmethod
    def in_ms(time):
        return (time - datetime(1970, 1, 1)) // INSTANT

    def start_a_server(self):
        """All that a server holds is in `Classes`. The rest of an app is slow to make again."""
        self.app.extensions["classes"].close()
        where = {"HARNESS_LAB_DATA": self.location.folder}
        fresh = Classes(where | {"HARNESS_LAB_DATABASE_URL": self.location.url})
        fresh.hand_ins = fresh.votes = fresh.joins = Throttle(1000, 1)
        self.app.extensions["classes"], self.is_dying = fresh, False

    def play(self):
        times = {
            self.hand_in: 22,
            self.pass_time: 7,
            self.mark: 7,
            self.extend: 5,
            self.attend: 5,
            self.upload_an_archive: 3,
            self.excuse: 2,
            self.edit: 2,
            self.set_homework: 2,
            self.join_late: 2,
            self.leave: 1,
            self.move_a_room: 1,
            self.kill: 1,
        }
        steps = self.chance.sample([*times], sum(times.values()), counts=times.values())
        for number, step in enumerate(steps):
            step()
            if number % 20 == 19:
                self.check_everything()
        self.record.now += 30 * DAY
        self.check_everything()

    def check_everything(self):
        checks.check_the_gradebook(self.course, self.record)
        checks.check_the_export(self.course, self.record, self.listed)
        for name in self.record.students:
            self.check_own_page(name)

    def check_own_page(self, name):
        page = self.device_of(name).get(f"/course/{self.course.id}")
        checks.check_own_page(page, self.record, name)
        self.happened.update(self.record.states(name))

    def anyone(self):
        return self.chance.choice([*self.record.students])

    def any_work(self, is_favoured=lambda task, name: False):
        """An assignment that has opened, and a student."""
        pairs = [(task, name) for task in self.record.opened() for name in self.record.students]
        favoured = [pair for pair in pairs if is_favoured(*pair)]
        return self.chance.choice(favoured if favoured and self.chance.random() < 0.7 else pairs)

    def state_of(self, task, name):
        return task.standing(name, self.record.now)[0]

    def any_wall_time(self):
        """Half are in the night in which the clocks change."""
        if self.record.now < self.change and self.chance.random() < 0.5:
            return self.change + self.chance.randrange(1, 6) * 30 * MINUTE
        today = self.record.now.replace(hour=23, minute=59, second=0, microsecond=0)
        return today + self.chance.randrange(4) * DAY

    def device_of(self, name):
        devices = self.devices.setdefault(name, [])
        if not devices:
            devices.append(self.course.student(name))
        elif len(devices) == 1 and self.chance.random() < 0.2:
            laptop = type(devices[0])(self.app)
            laptop.home = give_code(laptop, devices[0].home.text("#own-code"))
            devices.append(laptop)
            self.happened.add("a second device")
        return self.chance.choice(devices)

    def new_student(self):
        self.joined += 1
        name, number = f"学生{self.joined:02}", f"{self.joined:05}"
        self.record.students[name] = number
        return {"name": name, "number": number}

    def upload_the_list(self):
        self.listed = self.chance.sample([*self.record.students], len(self.record.students))
        rows = [("姓名", "学号"), *((name, self.record.students[name]) for name in self.listed)]
        self.course.upload(list_file(rows, self.has_workbook))

    def join_late(self):
        student = self.new_student()
        if self.chance.random() < 0.5:
            self.upload_the_list()
        else:
            self.course.page("/students").form("#add").fill(student).enter(303)
        self.happened.add("a late joiner")

    def leave(self):
        if len(self.listed) > 3:
            name = self.listed.pop(self.chance.randrange(len(self.listed)))
            self.course.student_page(name).click("Delete for good", 303)
            del self.record.students[name]

    def set_homework(self, kind=None):
        opens = self.record.now.replace(second=0, microsecond=0) - DAY
        opens += 0 * DAY if kind else self.chance.randrange(3) * DAY
        opens, wall = meant_by(on_the_wall(opens)), self.any_wall_time()
        while not meant_by(wall) or meant_by(wall) <= opens:
            wall += HOUR
        kind = kind or self.chance.choice([*KINDS])
        (parts, fields), title = KINDS[kind], f"Task {len(self.homework)}"
        week, points = self.chance.randint(1, 3), self.chance.choice([1, 5, 8, 10, 15])
        task = Task(title, kind, parts, week, points, opens, meant_by(wall))
        times = {"opens": typed(on_the_wall(opens)), "due": typed(wall)}
        about = {"title": title, "week": str(week), "points": str(points)}
        self.homework[task] = Homework(self.course, kind, **fields, **times, **about)
        self.record.tasks.append(task)

    def edit(self):
        task, wall = self.chance.choice(self.record.tasks), self.any_wall_time()
        week, points, due = self.chance.randint(1, 3), self.chance.randint(1, 25), meant_by(wall)
        is_taken = due and due > task.opens
        fields = {"week": str(week), "points": str(points), "due": typed(wall)}
        self.homework[task].edit(303 if is_taken else 400, **fields)
        if is_taken:
            task.week, task.points, task.due = week, points, due

    def pass_time(self):
        """Mostly to an edge of the next due time, or to an hour from it, and someone hands in."""
        now, name = self.record.now, self.anyone()
        coming = [task for task in self.record.opened() if task.due_for(name) + MINUTE > now]
        if not coming or self.chance.random() < 0.2:
            self.record.now += self.chance.randrange(24 * 60) * MINUTE
            return
        task = min(coming, key=lambda task: task.due_for(name))
        edge = self.chance.choice([MINUTE - INSTANT, MINUTE, -HOUR / 2, HOUR / 2])
        self.record.now = max(now, task.due_for(name) + edge)
        self.hand_in(task, name)
        if abs(task.due_for(name) - self.change) < 2 * HOUR:
            self.happened.add("due as the clocks change")

    def hand_in(self, *whose):
        task, name = whose or self.any_work()
        device, sent = self.device_of(name), task.of(name).sent
        work = random_work(task.kind, self.chance)
        earlier = [each.work for each in sent if (each.part, each.said_late) == (work.part, None)]
        is_repeat = earlier[-1:] == [work.form]
        has_no_try = task.kind == "set" and earlier and not is_repeat
        form = work.form | {"csrf": device.home.one(".seat [name=csrf]")["value"]}
        device.post(self.homework[task].own_address, form, 409 if has_no_try else 303)
        if not (is_repeat or has_no_try):
            sent.append(Sent(self.record.now, *work, not self.is_dying))
            self.happened.update([task.kind], ["a resubmission"] if earlier else [])
            self.happened.update(["Python"] if work.is_python else [])

    def upload_an_archive(self):
        task = self.chance.choice([each for each in self.record.opened() if each.kind != "set"])
        is_from_canvas = self.chance.random() < 0.6
        handed = [
            (
                name,
                random_work(task.kind, self.chance),
                is_from_canvas and self.chance.random() < 0.5,
            )
            for name in self.chance.sample([*self.record.students], 3)
        ]
        form = self.homework[task].page(by=self.staff["Kim"]).form("#archive")
        form.attach("file", archive_of(handed, is_from_canvas), "all.zip").enter(303)
        for name, work, is_late in handed:
            sent = task.of(name).sent
            if (work.form, is_late) not in [(each.work, each.said_late) for each in sent]:
                sent.append(Sent(self.record.now, *work, True, is_late))
            self.happened.add("late in an archive" if is_late else "on time in an archive")

    def mark(self):
        """On the page for all, if they are on it. A blank takes a mark back."""
        task, name = self.any_work(
            lambda task, name: task.of(name).share or self.state_of(task, name) == "waiting"
        )
        marker = self.chance.choice([*self.staff])
        homework, entry = self.homework[task], task.of(name)
        points = Fraction(self.chance.randint(0, 4 * task.points), 4)
        points = None if self.chance.random() < 0.2 else points
        comment = f"Comment {self.chance.getrandbits(40)}"
        if entry.sent and task.kind == "written":
            page = homework.page("/marks", self.staff[marker])
            [id] = (each["id"][8:] for each in page.all("#marks section") if name in each.h3.text)
            given = {f"points-{id}": checks.written(points), f"comment-{id}": comment}
            page.form("#marks").fill(given).enter(303)
            self.happened.add("a written answer was marked")
        else:
            homework.mark(name, checks.written(points), comment, self.staff[marker], 303)
        self.happened.update([] if entry.share is None else ["a changed mark"])
        entry.share = None if points is None else points / task.points
        entry.comment = f"{marker} {comment}"
        self.check_own_page(name)

    def extend(self):
        task, name = self.any_work(
            lambda task, name: task.of(name).extension or self.state_of(task, name) == "late"
        )
        was_late = self.state_of(task, name) == "late"
        wall = None if self.chance.random() < 0.2 else self.any_wall_time()
        is_taken = not wall or (meant_by(wall) and meant_by(wall) > task.due)
        until, status = typed(wall) if wall else "", 303 if is_taken else 400
        self.homework[task].extend(name, until, self.staff["Kim"], status)
        if is_taken:
            task.of(name).extension = wall and meant_by(wall)
        if was_late and self.state_of(task, name) != "late":
            self.happened.add("an extension saved late work")
        self.check_own_page(name)

    def excuse(self):
        task, name = self.any_work()
        entry = task.of(name)
        self.homework[task].work(name).click("Stop excusing" if entry.is_excused else "Excuse", 303)
        entry.is_excused = not entry.is_excused

    def attend(self):
        """Some only come in, and give no answer."""
        if not self.rooms or self.chance.random() < 0.25:
            self.record.meetings.append(meeting := Meeting(self.chance.randint(1, 4)))
            self.rooms[meeting] = self.course.open_room(meeting.week)
        meeting, name = self.chance.choice(self.record.meetings), self.anyone()
        if self.chance.random() < 0.3:
            enter(self.device_of(name), self.rooms[meeting])
        else:
            vote(self.device_of(name), self.rooms[meeting])
            meeting.answered.add(name)
            self.happened.add("attendance")

    def move_a_room(self):
        if self.rooms:
            meeting = self.chance.choice(self.record.meetings)
            meeting.week = self.chance.randint(1, 4)
            form = self.course.page().form(f"[action$='{self.rooms[meeting].id}/week']")
            form.fill({"week": str(meeting.week)}).enter(303)

    def may_improve(self, task, name):
        is_in_time = self.record.now < task.due_for(name)
        return task.kind == "mission" and is_in_time and self.state_of(task, name) == "marked"

    def kill(self):
        """A real server confirms some hand-ins, and gets SIGKILL while it judges them."""
        settings = {
            "HARNESS_LAB_DATA": str(self.location.folder),
            "HARNESS_LAB_DATABASE_URL": self.location.url or "",
            "NOW": str(clock.now()),
        }
        self.set_homework("mission")
        self.hand_in(self.record.tasks[-1], self.anyone())
        self.is_dying = True
        with (
            real_server(command=DOOMED, env=settings) as server,
            self.monkeypatch.context() as patch,
        ):
            routes = {f"/course/{self.course.id}/homework": {"target": server.url, "host": None}}
            patch.setattr(self.app, "wsgi_app", ProxyMiddleware(self.app.wsgi_app, routes))
            for _ in range(5):
                task, name = self.any_work(self.may_improve)
                had_a_score = self.may_improve(task, name)
                self.hand_in(task, name)
                if had_a_score and self.state_of(task, name) == "waiting":
                    self.happened.add("killed during a resubmission")
            server.process.kill()
            server.process.wait()
        checks.check_the_gradebook(self.course, self.record)
        self.start_a_server()
        self.course.page("/gradebook")
        for task in self.record.tasks:
            for each in (each for entry in task.entries.values() for each in entry.sent):
                if not each.is_judged and task.kind != "written":
                    self.happened.add("a killed server")
                each.is_judged = True
        checks.check_the_gradebook(self.course, self.record)


EVERYTHING = {
    *("marked", "late", "missing", "excused", "open", "waiting", "attendance", "a late joiner"),
    *("a second device", "a resubmission", "an extension saved late work", "a changed mark"),
    *("due as the clocks change", "a written answer was marked", "a killed server"),
    *("killed during a resubmission", "late in an archive", "on time in an archive", "Python"),
    *KINDS,
}
# Each has EVERYTHING. They differ in their database, their change of the clocks and their list.
KEPT = (5, 32)
SEEDS = sorted({*KEPT, *range(int(os.environ.get("TERM_SEEDS", 0)))})


@pytest.mark.parametrize(
    ("location", "seed"),
    [("sqlite" if seed % 8 < 4 else "postgresql", seed) for seed in SEEDS],
    indirect=["location"],
)
def test_the_record_is_of_what_happened(app, location, seed, monkeypatch):
    try:
        term = Term(app, location, seed, monkeypatch)
        term.play()
    finally:
        app.extensions["classes"].close()
    assert seed not in KEPT or term.happened == EVERYTHING
