"""After the class: the report, the exports, and deleting it all."""

from functools import partial

from flask import Response, render_template, request, url_for

from ..storage.records import Room
from . import copies, guards, results, round, spreadsheets, wording
from .routes import for_teachers
from .state import classes


@for_teachers.get("/rooms/<room:id>/report")
def report(id: str) -> str:
    room = classes().room(id)
    questions = classes().questions(room)
    return render_template(
        "classroom/report.html",
        room=room,
        size=classes().store.students.count(id),
        labels=round.labels(questions),
        report=results.report(questions, classes().sheets(room, questions)),
    )


@for_teachers.get("/rooms/<room:id>/<any(answers, totals):table>.csv")
def export(id: str, table: str) -> Response:
    room, excel = classes().room(id), request.args.get("for") == "excel"
    questions = classes().questions(room)
    sheets = classes().sheets(room, questions)
    if table == "answers":
        body = spreadsheets.answers_csv(questions, sheets, partial(_in_words, room), excel)
    else:
        body = spreadsheets.totals_csv(sheets, excel)
    disposition = f'attachment; filename="{room.opened}-{room.code}-{table}.csv"'
    return Response(body, mimetype="text/csv", headers={"Content-Disposition": disposition})


@for_teachers.get("/rooms/<room:id>/delete")
def confirm_delete(id: str) -> str:
    room, size = classes().room(id), classes().store.students.count(id)
    return render_template("classroom/delete.html", room=room, size=size)


@for_teachers.post("/rooms/<room:id>/delete")
def delete(id: str) -> Response:
    classes().store.rooms.delete(id)
    classes().forget(id)
    return guards.redirect_to(url_for(".home"))


def _in_words(room: Room, number: int, choice: str) -> str:
    """Blank for a question that this release cannot ask: its marks must still be exported."""
    exercise = copies.readable_exercise_in(classes().document(room, number))
    return wording.choice_in_any_variant(exercise, choice) if exercise else ""
