"""The teacher's form for an assignment."""

import re

from flask import request

from ...bridge import core
from ...classroom.access.form_ids import named_id
from ...classroom.logic import names
from ...classroom.storage.homework_records import Assignment
from ...classroom.storage.records import Course
from ...web.i18n import _, language, speaking
from .. import forms
from ..forms import FormFaults
from . import times
from .kinds import HomeworkTask, task_of
from .planning import LANGUAGES, new_seed

MAX_POINTS = core.curricula.MAX_POINTS
MAX_TEXT = 10_000


def typed_lines(name: str) -> str:
    """Without the control characters that a database or a page cannot hold."""
    return re.sub(r"[\x00-\x08\x0b-\x1f]", "", request.form.get(name, "")).strip()


def as_typed(course: Course, assignment: Assignment) -> dict[str, str]:
    when = {
        name: times.for_input(getattr(assignment, name), course.zone) for name in ("opens", "due")
    }
    numbers = {"week": str(assignment.week), "points": str(assignment.points)}
    return assignment.texts[language.get()] | when | numbers | {"shown_in": language.get()}


def new_assignment(course: Course, kind: type[HomeworkTask]) -> Assignment:
    """Raises FormFaults, here and below."""
    id, errors, task = named_id(), {}, None
    try:
        task = kind.of_form(request.form)
    except FormFaults as faults:
        errors = faults.errors
    schedule, typed = _read(course, errors)
    assert task
    texts = {code: typed | {"title": typed["title"] or _title(task, code)} for code in LANGUAGES}
    what = (kind.kind, len(task.parts), task.named)
    return Assignment(id, course.id, *schedule, *what, texts, new_seed())


def changed_assignment(course: Course, before: Assignment) -> Assignment:
    """A text that is left as it was keeps its other language. A changed one replaces both."""
    (week, points, opens, due), typed = _read(course, {})
    # Another tab may have changed the language since.
    shown = before.texts.get(request.form.get("shown_in", ""), before.texts[language.get()])
    changed = {name: text for name, text in typed.items() if text != shown[name]}
    texts = {code: own | changed for code, own in before.texts.items()}
    for code, own in texts.items():
        own["title"] = own["title"] or _title(task_of(before), code)
    return before._replace(week=week, points=points, opens=opens, due=due, texts=texts)


def _read(
    course: Course, errors: dict[str, str]
) -> tuple[tuple[int, int, int, int], dict[str, str]]:
    """The week, the points and both times; and the texts. `errors` are those found so far."""
    labels = {
        "title": _("Title"),
        "prompt": _("What to do"),
        "rubric": _("How it is marked"),
        "notes": _("For whoever marks it"),
    }
    texts = {name: typed_lines(name) for name in labels} | {"title": forms.typed("title")}
    for name, text in texts.items():
        most = names.MAX_TITLE if name == "title" else MAX_TEXT
        if text and (problem := names.problem(text, labels[name], most)):
            errors[name] = problem
    if problem := names.week_problem(forms.typed("week") or "0"):
        errors["week"] = problem
    points = names.whole_number(forms.typed("points")) or 0
    if not 1 <= points <= MAX_POINTS:
        errors["points"] = _("Points are a whole number from 1 to %(most)d.", most=MAX_POINTS)
    when = {}
    for name in ("opens", "due"):
        try:
            when[name] = times.read_time(forms.typed(name), course.zone)
        except times.UnusableTime as error:
            errors[name] = str(error)
    if len(when) == 2 and when["due"] <= when["opens"]:
        errors["due"] = _("It must be due after it opens.")
    if errors:
        raise FormFaults(**errors)
    return (int(forms.typed("week")), points, when["opens"], when["due"]), texts


def _title(task: HomeworkTask, code: str) -> str:
    with speaking(code):
        return task.title
