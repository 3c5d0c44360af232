"""What one student is shown. Nothing that tells the answer gets in before it is revealed."""

from dataclasses import dataclass, field
from typing import Any, NoReturn

from flask import url_for
from markupsafe import Markup
from werkzeug.datastructures import MultiDict

from ..bridge import core
from ..web.addresses import Link
from ..web.errors import Refusal, refuse
from ..web.i18n import _, listed_words
from . import questions
from .contest.student import StudentContest
from .logic import counting, round
from .missions.asked import link_to_go_on
from .state import classes
from .storage.records import CONTEST, FIRST_VOTE, Answer, Judged, Phase, Room, Student

_CONTEST_BOXES = ["rules", "readOnly", "hidden", "hosts", "hook"]


@dataclass
class StudentView:
    room: Room
    student: Student
    number: int
    label: str
    asked: questions.Asked | None = None
    # In place of `asked`.
    contest: StudentContest | None = None
    # The vote that may be given now, and the student's stored answers by vote.
    vote: int | None = None
    answers: dict[int, Answer] = field(default_factory=dict)
    question: Markup = field(default_factory=Markup)
    feedback: Markup = field(default_factory=Markup)
    # Whether the ballot holds something other than the stored answer.
    is_unsent: bool = False
    # What was posted too late, and has no ballot to come back in.
    unsent_text: str = ""
    # In a self-paced room: all the questions' numbers, and the marks of those that were answered.
    numbers: list[int] = field(default_factory=list)
    marks: dict[int, bool | None] = field(default_factory=dict)
    # Once a class has ended: a link to the last harness that they sent for each mission.
    harnesses: dict[str, Link] = field(default_factory=dict)

    def address(self, **more: Any) -> str:
        """It names the seat, so that a reload cannot turn this page into another student's."""
        if self.room.self_paced:
            more.setdefault("question", self.number)
        return url_for("class.open.room", id=self.room.id, whose=self.student.seat, **more)

    @property
    def standing(self) -> counting.StandingAnswers:
        return counting.standing(self.answers.values())

    @property
    def last(self) -> Answer | None:
        return self.standing.last

    @property
    def saved(self) -> Answer | None:
        """In the open vote. If that was reopened, a later answer may have replaced it."""
        own = self.answers.get(self.vote or 0)
        return own if own == self.last else None

    @property
    def first(self) -> Answer | None:
        """The first vote of this round."""
        return self.answers.get(self.room.sealed + FIRST_VOTE)

    @property
    def is_own(self) -> bool:
        return isinstance(self.asked, questions.AskedOwnQuestion)

    @property
    def is_text(self) -> bool:
        return isinstance(self.asked, questions.AskedOwnQuestion) and not self.asked.is_choice

    @property
    def awaits_mark(self) -> bool:
        """If so the page will change, even though the room does not."""
        if self.contest:
            return self.contest.is_waiting
        return bool(self.feedback and self.last and self.last.judged == Judged.NOT_YET)

    @property
    def key(self) -> str:
        """It changes only with the step, so that nothing else wipes what is being typed."""
        room, given = self.room, len(self.answers) if self.room.self_paced else ""
        if self.contest:
            return f"{room.position.phase} {self.number} {self.vote}"
        return f"{room.position.phase} {room.sealed} {self.number} {given} {self.awaits_mark}"

    @property
    def poll_query(self) -> str:
        query = f"v={'' if self.awaits_mark else self.room.version}&whose={self.student.seat}"
        return f"{query}&question={self.number}" if self.room.self_paced else query

    @property
    def poll_milliseconds(self) -> int:
        return poll_milliseconds(self.room)

    @property
    def next_to_do(self) -> int | None:
        left = [number for number in self.numbers if number not in self.marks]
        return min(left, key=lambda number: (number <= self.number, number), default=None)


def of(
    room: Room, student: Student, asked_for: int | None, posted: "MultiDict[str, str] | None" = None
) -> StudentView:
    """`posted` is a ballot that was not stored."""
    view = _self_paced(room, student, asked_for) if room.self_paced else _in_class(room, student)
    if view.asked:
        _fill_in(view, view.asked, posted)
    if posted and posted.get("whose", type=int) == student.seat:
        own = ["code"] if posted.get("by") == "python" else ["text", "rules"]
        has_ballot = view.vote and posted.get("question", type=int) == view.number
        boxes = _CONTEST_BOXES if "hosts" in posted else own
        typed = "\n\n".join(filter(None, map(posted.get, boxes)))
        view.unsent_text = "" if has_ballot else typed
        if view.contest and has_ballot:
            view.contest.posted = posted
            view.is_unsent = view.contest.is_unsent
    # The server that took the answer may have been stopped.
    if view.awaits_mark and view.contest:
        classes().contest_judging.start(room.id, view.number)
    elif view.awaits_mark:
        classes().judging.start(room.id)
    return view


def poll_milliseconds(room: Room) -> int:
    """Every 2 s, and less often past 400 students, to 5 s at most."""
    return min(max(5 * room.last_seat, 2_000), 5_000)


def asked_of(room: Room, student: Student, number: int) -> questions.Asked:
    """In a self-paced room, the student's own variant, which is made once and then kept."""
    document = classes().document(room, number)
    if not room.self_paced:
        return questions.asked_in(document)
    answers, key = classes().store.answers, (room.id, student.seat, number)
    own = answers.variant(*key)
    if own is None:
        made = questions.asked_in(document).variant(repr(key))
        own = answers.keep_variant(*key, made.document) or not_in_room()
    return questions.asked_in(own)


def not_in_room() -> NoReturn:
    message = _("This browser has no seat here. You may have been removed, or moved your seat.")
    refuse(403, "not_in_room", message)


def _in_class(room: Room, student: Student) -> StudentView:
    number, phase = room.position
    view = StudentView(room, student, number, round.labels(classes().questions(room))[number])
    if phase is Phase.ENDED:
        view.harnesses = _own_harnesses(room, student)
    if phase not in round.ROUND:
        return view
    if classes().questions(room)[number - 1].kind == CONTEST:
        view.contest = StudentContest(room, student.seat)
        view.vote = room.vote if view.contest.takes_harness else None
        return view
    view.answers = classes().store.answers.own(room.id, student.seat, number)
    view.asked, view.vote = asked_of(room, student, number), room.vote
    if phase is Phase.REVEAL:
        view.feedback = view.asked.feedback_html(view.last)
    return view


def _own_harnesses(room: Room, student: Student) -> dict[str, Link]:
    """By the mission's title."""
    missions = {each.number: each.mission for each in classes().questions(room) if each.mission}
    sent = classes().store.answers.of_seats(room.id, student.seat, student.seat) if missions else []
    last = {missions[each.question]: each for each in sent if each.question in missions}
    entries = core.missions.all_missions().entries
    return {
        listed_words(entries[id])["title"]: link_to_go_on(id, answer)
        for id, answer in last.items()
        if id in entries
    }


def _self_paced(room: Room, student: Student, asked_for: int | None) -> StudentView:
    given = classes().store.answers.of_seats(room.id, student.seat, student.seat)
    view = StudentView(room, student, 0, "", marks=counting.marks(given))
    view.numbers = [question.number for question in classes().questions(room)]
    view.number = asked_for if asked_for and asked_for in view.numbers else view.next_to_do or 1
    view.label = str(view.number)
    answer = next((each for each in given if each.question == view.number), None)
    if answer or room.position.phase is Phase.WORKING:
        view.asked = asked_of(room, student, view.number)
        if answer:
            view.answers = {answer.vote: answer}
            view.feedback = view.asked.feedback_html(answer)
        else:
            view.vote = room.vote
    return view


def _fill_in(
    view: StudentView, asked: questions.Asked, posted: "MultiDict[str, str] | None"
) -> None:
    if not view.vote:
        view.question = asked.question_html(None, controls=False)
        return
    # A choice is made afresh in each vote, but nobody should type a repair or a harness twice.
    stored = view.saved
    shown = stored if asked.is_choice else stored or view.last
    is_this_ballot = (
        posted
        and posted.get("whose", type=int) == view.student.seat
        and posted.get("question", type=int) == view.number
        and (posted.get("vote", type=int) == view.vote or not asked.is_choice)
    )
    typed = posted if is_this_ballot else None
    view.question = asked.question_html(shown, controls=True, typed=typed)
    if typed:
        try:
            given = asked.answer_in(typed, view.student.seat, view.number, view.vote).given
            view.is_unsent = not shown or given != shown.given
        except Refusal as refusal:
            view.is_unsent = refusal.code != "no_answer"
