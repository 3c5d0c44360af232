"""A room as the teacher's page and the projector show it."""

from markupsafe import Markup

from ..bridge import core
from ..scenarios.cards import render_card, render_path
from . import questions, results, round
from .invitation import Invitation
from .state import classes
from .storage.records import FIRST_VOTE, SECOND_VOTE, Position, Question, Room

cached_property = core.explain.caching.cached_property


class TeacherView:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.number, self.phase = room.position
        self.questions = classes().questions(room)
        self.labels = round.labels(self.questions)
        self.invitation = Invitation(room)
        self.size = classes().store.students.count(room.id)
        self.history = classes().store.rooms.history(room.id)
        self.asked = round.asked_in([*self.history, room.position])

    @property
    def in_round(self) -> bool:
        return self.phase in round.ROUND

    @property
    def listed(self) -> list[Question]:
        return [question for question in round.in_order(self.questions) if not question.removed]

    @property
    def following(self) -> Position | None:
        return round.following(self.room.position, self.questions, self.asked)

    @cached_property
    def exercise(self) -> questions.Exercise:
        return questions.exercise_in(classes().document(self.room, self.number))

    @cached_property
    def chart(self) -> results.Chart:
        marking = core.exercises.marking
        tally = classes().store.answers.tally(self.room.id, self.number)
        choices, right = marking.choices(self.exercise), marking.right_choices(self.exercise)
        # While no vote is open, the last round in which anyone voted.
        last = max((vote for vote, *_rest in tally), default=FIRST_VOTE)
        sealed = self.room.sealed if self.room.vote else (last - 1) // 2 * 2
        return results.chart(choices, right, tally, sealed)

    @property
    def answered(self) -> int:
        """In the vote that is open, or else in the last that anyone gave."""
        counts = {vote: score.answered for vote, score in self.chart.scores.items()}
        vote = self.room.position.vote
        return counts[vote] if vote else counts[SECOND_VOTE] or counts[FIRST_VOTE]

    @property
    def advice(self) -> round.Advice | None:
        first = self.chart.scores[FIRST_VOTE]
        return round.advice(first.right, first.answered)

    def question(self) -> Markup:
        return questions.question_html(self.exercise, None, controls=False)

    def card(self) -> Markup:
        return render_card(self.exercise.decision)

    def path(self) -> Markup:
        return render_path(self.exercise.decision)
