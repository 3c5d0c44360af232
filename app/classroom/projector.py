"""The page for the wall."""

from flask import render_template

from .board import Board
from .routes import for_teachers
from .state import classes


@for_teachers.get("/rooms/<room:id>/projector")
def projector(id: str) -> str:
    return render_template("classroom/projector.html", board=Board(classes().room(id)))
