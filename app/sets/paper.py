"""A worksheet and its key, for a page of the lab or for one file that needs nothing else."""

from flask import current_app
from markupsafe import Markup

from ..bridge import core
from ..scenarios.exercises import render_question
from ..web.templating import macro
from .versions import in_version, mark_of


def render_sheet(exercises: core.exercises.ExerciseSet, version: str) -> Markup:
    shown = in_version(exercises, version)
    return macro("sets/paper.html", "sheet")(shown, version, mark_of(shown), render_question)


def render_key(exercises: core.exercises.ExerciseSet, version: str) -> Markup:
    shown = in_version(exercises, version)
    return macro("sets/paper.html", "key")(shown, version, mark_of(shown))


def whole_file(exercises: core.exercises.ExerciseSet, version: str) -> bytes:
    html = current_app.jinja_env.get_template("sets/whole_file.html").render(
        set=exercises,
        sheet=render_sheet(exercises, version),
        key=render_key(exercises, version),
    )
    return html.encode(errors="replace")
