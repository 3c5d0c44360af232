"""A term's record by the rules of docs/course.md, in exact numbers. It imports nothing of the lab.

A time is a naive datetime in UTC, and the course is in Berlin in 2027.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from fractions import Fraction

HOUR, MINUTE = timedelta(hours=1), timedelta(minutes=1)
FORWARD, BACK = datetime(2027, 3, 28, 1), datetime(2027, 10, 31, 1)


def on_the_wall(time):
    return time + (2 if FORWARD <= time < BACK else 1) * HOUR


def meant_by(wall):
    """Of two, the later. None if the clocks skip it."""
    return max((t for t in (wall - HOUR, wall - 2 * HOUR) if on_the_wall(t) == wall), default=None)


def rounded(number, places):
    """A half goes up, as by hand or in a spreadsheet."""
    return Fraction(int(number * 10**places + Fraction(1, 2)), 10**places)


@dataclass
class Sent:
    time: datetime
    part: int
    work: object
    # None for what a person marks.
    score: Fraction | None
    is_judged: bool
    # What its archive said, if it came in one.
    said_late: bool | None = None


@dataclass
class Entry:
    """Of one student on one assignment."""

    sent: list = field(default_factory=list)
    extension: datetime | None = None
    is_excused: bool = False
    share: Fraction | None = None
    comment: str = ""


@dataclass(eq=False)
class Task:
    title: str
    kind: str
    parts: int
    week: int
    points: int
    opens: datetime
    due: datetime
    entries: dict = field(default_factory=dict)

    def of(self, name):
        return self.entries.setdefault(name, Entry())

    def due_for(self, name):
        return max(self.due, self.of(name).extension or self.due)

    def is_in_time(self, name, sent):
        if sent.said_late is None:
            return sent.time < self.due_for(name) + MINUTE
        return not sent.said_late or self.of(name).extension is not None

    def standing(self, name, now):
        """Its state, and its points if it counts."""
        entry, end = self.of(name), self.due_for(name) + MINUTE
        in_time = [each for each in entry.sent if self.is_in_time(name, each)]
        parts = {each.part for each in in_time}
        if entry.is_excused:
            return "excused", None
        if entry.share is not None:
            return "marked", rounded(entry.share * self.points, 2)
        if any(each.score is None or not each.is_judged for each in in_time):
            return "waiting", None
        if now < end and len(parts) < self.parts:
            return "open", None
        if not in_time:
            return "late" if entry.sent else "missing", 0
        best = [max(each.score for each in in_time if each.part == part) for part in parts]
        return "marked", rounded(Fraction(sum(best) * self.points, self.parts), 2)


@dataclass(eq=False)
class Meeting:
    week: int
    answered: set = field(default_factory=set)


@dataclass
class Record:
    now: datetime
    # Each student's number, by name.
    students: dict = field(default_factory=dict)
    tasks: list = field(default_factory=list)
    meetings: list = field(default_factory=list)

    def opened(self, week=None):
        tasks = [t for t in self.tasks if t.opens <= self.now and week in (None, t.week)]
        return sorted(tasks, key=lambda task: task.week)

    def weeks(self):
        return sorted({each.week for each in (*self.opened(), *self.held())})

    def held(self):
        return [each for each in self.meetings if each.answered]

    def attendance(self, name):
        """By week, of those in which anyone answered."""
        attended = {each.week for each in self.meetings if name in each.answered}
        return {each.week: each.week in attended for each in self.held()}

    def states(self, name, week=None):
        return [task.standing(name, self.now)[0] for task in self.opened(week)]

    def behind(self, name, week=None):
        return sum(state in ("late", "missing") for state in self.states(name, week))

    def total(self, name, week=None):
        """The points earned, and those of the work that counts."""
        pairs = [(task.standing(name, self.now)[1], task.points) for task in self.opened(week)]
        counted = [pair for pair in pairs if pair[0] is not None]
        return sum(earned for earned, _ in counted), sum(points for _, points in counted)

    def mark(self, name):
        earned, out_of = self.total(name)
        return rounded(Fraction(100 * earned, out_of), 1) if out_of else None
