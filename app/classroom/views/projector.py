"""The page for the wall."""

from flask import render_template

from ..state import classes
from ..teacher_view import TeacherView
from .routes import for_teachers


@for_teachers.get("/rooms/<room:id>/projector")
def projector(id: str) -> str:
    return render_template("classroom/projector.html", view=TeacherView(classes().room(id)))
