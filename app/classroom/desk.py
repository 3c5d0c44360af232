"""What one student is shown. Nothing that tells the answer gets in before it is revealed."""

from dataclasses import dataclass, field
from typing import NoReturn

from markupsafe import Markup

from ..errors import refuse
from ..i18n import _
from ..storage.records import FIRST_VOTE, Answer, Phase, Room, Student
from . import copies, round
from .state import classes


@dataclass
class Desk:
    room: Room
    student: Student
    number: int
    label: str
    exercise: copies.Exercise | None = None
    # The vote that may be given now, and the student's stored answers by vote.
    vote: int | None = None
    answers: dict[int, Answer] = field(default_factory=dict)
    question: Markup = field(default_factory=Markup)
    feedback: Markup = field(default_factory=Markup)
    # In a self-paced room, each question's mark so far.
    marks: dict[int, bool | None] = field(default_factory=dict)

    @property
    def last(self) -> Answer | None:
        return self.answers[max(self.answers)] if self.answers else None

    @property
    def next_to_do(self) -> int | None:
        left = [number for number, mark in self.marks.items() if mark is None]
        return min(left, key=lambda number: (number <= self.number, number), default=None)


def of(room: Room, student: Student, asked_for: int | None) -> Desk:
    if room.self_paced:
        return _self_paced(room, student, asked_for)
    answers = classes().store.answers.own(room.id, student.seat, room.position.question)
    return in_class(room, student, answers)


def exercise_for(room: Room, student: Student, number: int) -> copies.Exercise:
    """In a self-paced room, the student's own variant, which is made once and then kept."""
    document = classes().document(room, number)
    if not room.self_paced:
        return copies.exercise_in(document)
    answers, key = classes().store.answers, (room.id, student.seat, number)
    own = answers.variant(*key)
    if own is None:
        made = copies.similar_to(copies.exercise_in(document), repr(key))
        own = answers.keep_variant(*key, copies.copy_of(made).document) or not_in_room()
    return copies.exercise_in(own)


def not_in_room() -> NoReturn:
    message = _("You are not in this room, or were removed from it. Join with its code.")
    refuse(403, "not_in_room", message)


def in_class(room: Room, student: Student, answers: dict[int, Answer]) -> Desk:
    number, phase = room.position
    desk = Desk(room, student, number, round.labels(classes().questions(room))[number])
    desk.answers = answers
    if phase not in round.ROUND:
        return desk
    desk.exercise, desk.vote = exercise_for(room, student, number), room.position.vote
    shown = desk.answers.get(desk.vote) if desk.vote else None
    if desk.vote and desk.exercise.kind == "repair":
        # A choice is made afresh, but nobody should have to type a repair twice.
        shown = shown or desk.last
    desk.question = copies.question_html(desk.exercise, shown, controls=bool(desk.vote))
    if phase is Phase.REVEAL:
        desk.feedback = copies.feedback_html(desk.exercise, desk.last)
    return desk


def _self_paced(room: Room, student: Student, asked_for: int | None) -> Desk:
    given = classes().store.answers.of_seats(room.id, student.seat, student.seat)
    answers = {answer.question: answer for answer in given}
    desk = Desk(room, student, 0, "")
    desk.marks = {question.number: None for question in classes().questions(room)}
    desk.marks |= {number: answer.right for number, answer in answers.items()}
    desk.number = asked_for if asked_for and asked_for in desk.marks else desk.next_to_do or 1
    desk.label, answer = str(desk.number), answers.get(desk.number)
    if answer or room.position.phase is Phase.WORKING:
        desk.exercise = exercise_for(room, student, desk.number)
        desk.question = copies.question_html(desk.exercise, None, controls=not answer)
        if answer:
            desk.answers = {FIRST_VOTE: answer}
            desk.feedback = copies.feedback_html(desk.exercise, answer)
        else:
            desk.vote = FIRST_VOTE
    return desk
