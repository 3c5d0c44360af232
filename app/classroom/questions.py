"""A room's questions: storing, reading, marking and showing them."""

import json
from functools import lru_cache
from typing import Any

from flask import request
from markupsafe import Markup

from ..bridge import core
from ..scenarios import exercises
from ..web.errors import refuse
from ..web.i18n import _, language
from ..web.messages import unfit_message
from .storage.records import Answer, StoredExercise

Exercise = core.exercises.Exercise
# Far more than anyone types into a repair, and little enough that a class cannot fill the disk.
MAX_ANSWER = 20_000


def to_store(exercise: Exercise) -> StoredExercise:
    document = json.dumps(core.formats.documents.write_exercise(exercise))
    return StoredExercise(
        exercise.chapter.number, exercise.decision.check.id, exercise.kind, document
    )


def exercise_in(document: str) -> Exercise:
    try:
        return _read(document)
    except core.exercises.Unfit as error:
        reason = unfit_message(error)
        message = _("This release cannot ask this question. %(reason)s", reason=reason)
        refuse(409, "unfit", message)


def readable_exercise_in(document: str) -> Exercise | None:
    try:
        return _read(document)
    except core.exercises.Unfit:
        return None


def similar_to(exercise: Exercise, seed: str) -> Exercise:
    """On the same check. Where the chapter has no other such scenario, the exercise itself."""
    try:
        made = core.exercises.making.similar(exercise, seed, language.get())
    except core.exercises.Unfit:
        return exercise
    return made if made.decision.check is exercise.decision.check else exercise


def marked(exercise: Exercise, given: Any, seat: int, question: int, vote: int) -> Answer:
    if len(json.dumps(given, ensure_ascii=False)) > MAX_ANSWER:
        message = _("In class, an answer may have %(n)s characters.", n=format(MAX_ANSWER, ","))
        refuse(413, "too_large", message)
    mark = core.exercises.marking.mark(exercise, given)
    return Answer(seat, question, vote, json.dumps(given), json.dumps(mark.choice), mark.right)


def question_html(exercise: Exercise, answer: Answer | None, *, controls: bool) -> Markup:
    if answer:
        return exercises.render_question(exercise, _given(answer), controls=controls)
    return _unanswered(exercise, controls, language.get(), request.script_root)


def feedback_html(exercise: Exercise, answer: Answer | None) -> Markup:
    return exercises.render_feedback(exercise, _given(answer))


@lru_cache(maxsize=128)
def _read(document: str) -> Exercise:
    return core.formats.documents.read_exercise(json.loads(document))


@lru_cache(maxsize=32)
def _unanswered(exercise: Exercise, controls: bool, _language: str, _root: str) -> Markup:
    """Two thirds of the work of a new step, which every phone asks for within seconds."""
    return exercises.render_question(exercise, None, controls=controls)


def _given(answer: Answer | None) -> Any:
    return json.loads(answer.given) if answer else None
