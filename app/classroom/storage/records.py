"""What is stored, as plain values."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import Enum, StrEnum, auto
from typing import Final, NamedTuple
from zoneinfo import ZoneInfo

from ..logic import clock

MAX_STUDENTS = 2_000
# Without vowels, which spell words, and without look-alikes such as 0 and O, or 5 and S.
CODE_LETTERS = "346789CDFHJKMNPQRTVWXY"
CODE_LENGTH = 6
MEMBER_CODE_LENGTH = 10
MAX_WEEK = 60
# A question that is asked again after its reveal has votes 3 and 4, and so on.
FIRST_VOTE, SECOND_VOTE = 1, 2
# The `kind` of a question that is a mission.
MISSION: Final = "mission"
# The `kind` of a question that is build, break and fix. Each round has numbers of its own for the
# `vote` of its answers, far above those of any other question.
CONTEST: Final = "contest"
BUILD_VOTES, FIX_VOTES = range(100_001, 100_005), range(200_001, 200_005)
ATTACK_VOTES = range(1_000_000, 2**31)
# The `choice` of a short text that the teacher has put on the wall. Sending another clears it.
PICKED = '"picked"'


class Judged(StrEnum):
    """A harness is stored first, and judged just after."""

    YES = "yes"
    NOT_YET = "not yet"
    FAILED = "failed"
    # A short text.
    NEVER = "never"


class Phase(StrEnum):
    WAITING = "waiting"
    FIRST = "first"
    DISCUSS = "discuss"
    SECOND = "second"
    REVEAL = "reveal"
    # A self-paced room that takes answers.
    WORKING = "working"
    ENDED = "ended"


class Position(NamedTuple):
    """Where a room is. Questions are numbered from 1."""

    question: int
    phase: Phase

    @property
    def vote(self) -> int | None:
        """Which of a round's two votes is open, if any."""
        votes = {Phase.FIRST: FIRST_VOTE, Phase.SECOND: SECOND_VOTE, Phase.WORKING: FIRST_VOTE}
        return votes.get(self.phase)


@dataclass(frozen=True)
class Room:
    # Unguessable, unlike the short code.
    id: str
    code: str
    title: str
    opened: date
    self_paced: bool
    asks_number: bool
    locked: bool
    position: Position
    # How often the teacher has moved the room, and changed its list of students.
    steps: int
    edits: int
    # How many have ever joined.
    last_seat: int
    # How many votes on the current question came before its last reveal.
    sealed: int
    # Its course's id, and the week to whose attendance it counts.
    course: str | None = None
    week: int | None = None

    @property
    def vote(self) -> int | None:
        """The number of the vote that is open, if any."""
        in_round = self.position.vote
        return self.sealed + in_round if in_round else None

    @property
    def version(self) -> int:
        """Grows whenever a student's page may have to change."""
        return self.steps + self.edits

    def takes(self, question: int, vote: int) -> bool:
        return vote == self.vote and (self.self_paced or question == self.position.question)

    def takes_in_contest(self, question: int, vote: int) -> bool:
        """A contest's rounds are the first three steps of its question."""
        rounds = {Phase.FIRST: BUILD_VOTES, Phase.DISCUSS: ATTACK_VOTES, Phase.SECOND: FIX_VOTES}
        return question == self.position.question and vote in rounds.get(self.position.phase, ())


class Question(NamedTuple):
    number: int
    # For a variant asked in class, the question that it is similar to.
    follows: int | None
    # An exercise has these two, and a mission has `mission`.
    chapter: int | None
    check: str | None
    kind: str
    removed: bool = False
    mission: str | None = None
    # The JSON of a teacher's own question, which has no other name.
    own: str | None = None


class StoredExercise(NamedTuple):
    """A question for a room to keep. `document` is its JSON."""

    chapter: int | None
    check: str | None
    kind: str
    document: str
    mission: str | None = None


class Student(NamedTuple):
    # In order of joining, and never used twice in a room. It tells equal names apart.
    seat: int
    name: str
    number: str


class Answer(NamedTuple):
    """`given` and `choice` are JSON. The mark is kept, as a later release might mark otherwise."""

    seat: int
    question: int
    vote: int
    given: str
    choice: str
    right: bool
    # In milliseconds, by the server's clock. 0 for an answer from before this was kept.
    sent: int = 0
    # Unless it is, `choice` is empty or PICKED, and `right` false.
    judged: Judged = Judged.YES

    @property
    def is_judged(self) -> bool:
        return self.judged == Judged.YES

    @property
    def mark(self) -> bool | None:
        return self.right if self.is_judged else None

    @property
    def is_of_contest(self) -> bool:
        return self.vote >= BUILD_VOTES.start

    @property
    def is_after_reveal(self) -> bool:
        return self.vote > SECOND_VOTE

    @property
    def text(self) -> str:
        """Of a short text."""
        return str(json.loads(self.given))

    @property
    def is_picked(self) -> bool:
        return self.judged == Judged.NEVER and self.choice == PICKED

    @property
    def fingerprint(self) -> str:
        """Names what a teacher chose to show, so that nothing else takes its place."""
        return hashlib.blake2s(self.given.encode(), digest_size=12).hexdigest()

    @property
    def order(self) -> tuple[int, int]:
        """Sorts a student's answers to one question as they were sent."""
        return self.sent, self.vote


class Refused(Enum):
    """Why a student's request changed nothing."""

    GONE = auto()
    CLOSED = auto()
    LOCKED = auto()
    FULL = auto()
    # An answer that the student sent later is already stored.
    OVERTAKEN = auto()


class CourseSettings(NamedTuple):
    title: str
    time_zone: str
    # A curriculum's id, or empty.
    route: str
    # The first day of week 1.
    starts: date


@dataclass(frozen=True)
class Course:
    id: str
    title: str
    time_zone: str
    route: str
    starts: date
    archived: bool
    # Whether students may add themselves.
    enrolling: bool
    # How often its list of students has changed.
    edits: int

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return datetime.fromtimestamp(clock.now() // 1000, self.zone).date()

    @property
    def this_week(self) -> int | None:
        """None before the course has begun, and long after."""
        week = (self.today - self.starts).days // 7 + 1
        return week if 1 <= week <= MAX_WEEK else None

    def first_day_of(self, week: int) -> date:
        return self.starts + timedelta(weeks=week - 1)


class Member(NamedTuple):
    """A student of a course. `Student` is a seat in a room."""

    id: str
    course: str
    name: str
    number: str = ""
    email: str = ""
    # These two come only from a list, and serve to match the next one.
    username: str = ""
    canvas_id: str = ""
    # Their first row in the teacher's own list.
    list_row: int | None = None


class MemberKey(NamedTuple):
    """What a student's link holds, and their short code."""

    key: str
    code: str

    @property
    def written_code(self) -> str:
        return f"{self.code[:5]}-{self.code[5:]}"


class Assistant(NamedTuple):
    id: str
    course: str
    name: str
    key: str


class ListRevision(NamedTuple):
    """Changes to a course's students, to be stored together."""

    added: Sequence[Member] = ()
    changed: Sequence[Member] = ()
    # Their ids. All that is theirs goes too.
    removed: Sequence[str] = ()
    # The teacher's own list as JSON, if it changes.
    own_list: str | None = None
    ends_enrolling: bool = False
