"""An exercise's question and its feedback as HTML."""

from collections.abc import Iterator
from itertools import groupby

from markupsafe import Markup

from ...bridge import core
from ...web.i18n import words_of
from ...web.templating import macro
from .answers import Answer, Exercise, Line, text_of
from .links import scenario_link

marking = core.exercises.marking


def render_question(
    exercise: Exercise, answer: Answer | None = None, *, controls: bool = True
) -> Markup:
    """The controls go inside the caller's form, and show `answer`. Without them, it is to read."""
    words = words_of(exercise.chapter)
    if exercise.kind == "repair" and controls:
        form = macro("components/repair.html", "repair_form")
        body = form(words, list(_parts(exercise)), answer, text_of)
    else:
        body = macro("components/question.html", "choice_form")(words, exercise, answer, controls)
    return macro("components/question.html", "question")(exercise, body)


def render_feedback(
    exercise: Exercise, answer: Answer | None, *, actions: str = "", scenario: bool = False
) -> Markup:
    """With no answer, only the key. `actions` is markup for what the learner may do next."""
    decision = exercise.decision
    if exercise.kind == "repair" and answer is not None:
        decision = marking.attempt_of(exercise, answer).decision
    return macro("components/feedback.html", "feedback")(
        exercise,
        answer,
        mark=None if answer is None else marking.mark(exercise, answer),
        decision=decision,
        shows_scenario=scenario,
        link=scenario_link(decision),
        actions=actions,
    )


def _parts(exercise: Exercise) -> Iterator[list[Line]]:
    """The repair's lines, by the top-level field that they lie in."""
    for _key, lines in groupby(exercise.repair.lines, lambda line: line.path.partition(".")[0]):
        yield list(lines)
