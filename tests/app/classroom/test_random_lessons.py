"""Random lessons. The report and both CSV files are compared with a model of what was sent."""

from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

import pytest

from app.classroom.access.throttle import Throttle
from app.classroom.logic import clock
from core.exercises import ExerciseSet, marking
from core.formats import documents, links
from tests.app.classroom.people import EXERCISES, SCRIPT, Student

ASKED = dict(enumerate(EXERCISES[:2], 1))
SET = links.encode(documents.write_set(ExerciseSet("Random", tuple(ASKED.values()))))
VOTES = {"first": 1, "second": 2}


@dataclass(eq=False)
class Person:
    name: str
    seat: int
    code: str
    # None while someone else is using theirs.
    browser: Student | None
    # Every form that they were shown: the browser, the question and vote, and the hidden values.
    ballots: list = field(default_factory=list)


class Lesson:
    def __init__(self, teacher, seed):
        self.room, self.chance, self.time = teacher.open_room(SET), Random(seed), 10**12
        self.people, self.on_the_way = [], []
        self.question, self.phase, self.sealed = 1, "waiting", dict.fromkeys(ASKED, 0)
        # By seat, question and vote: each answer that got there in time, with when it was sent.
        self.counted, self.overtaken = {}, 0

    @property
    def open_vote(self):
        vote = VOTES.get(self.phase)
        return vote and (self.question, self.sealed[self.question] + vote)

    def someone(self):
        return self.chance.choice([each for each in self.people if each.browser])

    def step(self):
        following = {"first": "second", "second": "reveal"}.get(self.phase)
        if following and self.chance.random() < 0.7:
            self.phase = following
        else:
            self.question = self.chance.choice(list(ASKED))
            self.phase = self.chance.choice(["first", "first", "first", "second", "discuss"])
        store = self.room.teacher.app.extensions["classes"].store
        form = {"csrf": self.token, "steps": store.rooms.get(self.room.id).steps}
        to = f"{self.question}:{self.phase}"
        self.room.teacher.client.post(f"{self.room.address}/step", data={**form, "to": to})
        if self.phase == "reveal":
            votes = [vote for _seat, question, vote in self.counted if question == self.question]
            self.sealed[self.question] = (max(votes, default=1) + 1) // 2 * 2
            person = self.someone()
            last = self.last_marks(person.seat).get(self.question)
            marks = [each["data-right"] for each in person.browser.page().all(".mark")]
            assert marks == ([] if last is None else [str(last).lower()])

    def join(self, browser=None):
        name, browser = f"S{len(self.people)}", browser or Student(self.room.teacher.app)
        self.vacate(browser)
        code = browser.join(self.room, name).landed.text("#seat-code")
        self.people.append(Person(name, len(self.people) + 1, code, browser))

    def share_a_browser(self):
        self.join(self.someone().browser)

    def change_device(self):
        person = self.chance.choice(self.people)
        browser = self.chance.choice([Student(self.room.teacher.app), self.someone().browser])
        browser.address = f"/room/{self.room.id}"
        page = browser.get("/join/move").form("#move").fill({"code": person.code}).enter()
        self.vacate(browser)
        person.browser, person.code = browser, page.text("#seat-code")

    def vacate(self, browser):
        for each in self.people:
            each.browser = None if each.browser is browser else each.browser

    def look(self, person):
        values = person.browser.ballot().values.to_dict()
        person.ballots.append((person.browser, person.code, self.open_vote, values))
        return person.ballots[-1]

    def vote(self):
        if self.open_vote:
            person = self.someone()
            self.send(person, self.look(person))

    def change_their_mind(self):
        """On a slow server, so that several answers of one student are on their way together."""
        if self.open_vote:
            ballot = self.look(person := self.someone())
            for _ in range(3):
                self.time += 100
                self.send(person, ballot, promptly=0.2)
            self.catch_up()

    def go_back_and_vote(self):
        person = self.chance.choice(self.people)
        if person.ballots:
            self.send(person, self.chance.choice(person.ballots[-2:]))

    def send(self, person, ballot, promptly=0.6):
        choice = self.chance.choice(ASKED[ballot[2][0]].options)
        request = (person, ballot, choice, self.time, self.chance.random() < 0.5)
        self.on_the_way += [request] * self.chance.choice([1, 1, 2])
        if self.chance.random() < promptly:
            self.handle(-1)

    def catch_up(self):
        while self.on_the_way:
            self.handle(self.chance.randrange(len(self.on_the_way)))
        # Now too, as a later vote would cover a mistake up.
        stored = [row["answer"] for row in self.room.rows("answers")]
        assert stored == [choice for _sent, choice, _right in self.standing().values()]

    def handle(self, which):
        person, (browser, code, vote, values), choice, sent, script = self.on_the_way.pop(which)
        form = {**values, "choice": choice, **({"sent": sent} if script else {})}
        headers = SCRIPT if script else {}
        # A script's request may be late on the network; a plain form's, inside the server.
        with self.at(self.time if script else sent):
            response = browser.client.post(browser.address, data=form, headers=headers)
        is_theirs = person.browser is browser and person.code == code
        counts = is_theirs and vote == self.open_vote
        assert (response.status_code < 400) == counts
        if counts:
            answers = self.counted.setdefault((person.seat, *vote), [])
            answers.append((sent, choice))
            self.overtaken += max(answers)[1] != choice

    @contextmanager
    def at(self, time):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(clock, "now", lambda: time)
            yield

    def play(self, turns):
        self.token = self.room.page().one("#step [name=csrf]")["value"]
        for act in (self.join, self.join, self.step):
            act()
        weights = {self.vote: 6, self.go_back_and_vote: 3, self.catch_up: 2, self.step: 3}
        weights |= {self.change_their_mind: 4, self.share_a_browser: 0.5, self.change_device: 1}
        for act in self.chance.choices(list(weights), list(weights.values()), k=turns):
            self.time += 1000
            act()

    def standing(self):
        """By seat, question and vote: when the last answer was sent, what it was, and its mark."""
        last = {key: max(answers) for key, answers in sorted(self.counted.items())}
        return {
            key: (sent, choice, marking.mark(ASKED[key[1]], choice).right)
            for key, (sent, choice) in last.items()
        }

    def last_marks(self, seat, votes=range(1, 999)):
        in_order = sorted(self.standing().items(), key=lambda item: item[1])
        return {q: answer[2] for (s, q, vote), answer in in_order if s == seat and vote in votes}


def share(marks):
    return f"{sum(marks)}/{len(marks)}"


@pytest.mark.parametrize("seed", range(4))
def test_the_record_is_what_was_sent(app, teacher, seed):
    app.extensions["classes"].votes = Throttle(1000, 1)
    lesson = Lesson(teacher, seed)
    lesson.play(70)
    room, standing, people = lesson.room, lesson.standing(), lesson.people
    assert lesson.overtaken and len(standing) > 3

    columns = ("name", "question", "vote", "answer", "right", "after_reveal")
    assert [[row[name] for name in columns] for row in room.rows("answers")] == [
        [people[seat - 1].name, f"{question}", f"{vote}", choice, f"{right:d}", f"{vote > 2:d}"]
        for (seat, question, vote), (_sent, choice, right) in standing.items()
    ]

    def totals(person):
        marks = [lesson.last_marks(person.seat, votes) for votes in ([1], range(999), [1, 2])]
        counts = [len(marks[1]), *(sum(each.values()) for each in marks)]
        return [f"{person.seat}", person.name, "", *map(str, counts)]

    assert [list(row.values()) for row in room.rows("totals")] == list(map(totals, people))

    report = room.page("/report")
    for question in ASKED:
        first, second, again = (
            {p.name: m[question] for p in people if question in (m := lesson.last_marks(p.seat, v))}
            for v in ([1], [2], range(3, 999))
        )

        def shown(selector, question=question):
            return [each.text for each in report.all(f'[data-question="{question}"] {selector}')]

        assert shown(".score small") == [share(each.values()) for each in (first, second) if each]
        ways = {"up": (0, 1), "down": (1, 0), "wrong": (0, 0), "right": (1, 1)}
        for way, marks in ways.items():
            moved = [name for name in first if (first[name], second.get(name)) == marks]
            assert shown(f'[data-moved="{way}"] bdi') == moved
        said = f"Asked again after the reveal: {sum(again.values())} of {len(again)} right."
        assert shown(".asked-again") == ([said] if again else [])
