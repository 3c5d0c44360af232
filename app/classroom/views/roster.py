"""The list of students: renaming and removing."""

from dataclasses import dataclass
from typing import ClassVar, Self

from flask import Response, abort, make_response, render_template, request, url_for

from ...web.i18n import _
from .. import names
from ..access import guards
from ..state import classes
from .routes import for_teachers


@dataclass(frozen=True)
class Page:
    SIZE: ClassVar[int] = 100
    number: int
    last: int

    @classmethod
    def asked_for(cls, students: int) -> Self:
        last = max(-(-students // cls.SIZE), 1)
        return cls(min(names.whole_number(request.args.get("page")) or 1, last), last)

    @property
    def skip(self) -> int:
        return (self.number - 1) * self.SIZE


@for_teachers.get("/rooms/<room:id>/students")
def students(id: str, problem: str = "") -> str:
    room, store = classes().room(id), classes().store
    page = Page.asked_for(size := store.students.count(id))
    return render_template(
        "classroom/students.html",
        room=room,
        size=size,
        page=page,
        students=store.students.listed(id, page.skip, page.SIZE),
        problem=problem,
        typed=request.form,
    )


@for_teachers.post("/rooms/<room:id>/students")
def edit_students(id: str) -> Response:
    stored, action = classes().store.students, request.form.get("do")
    seat = names.whole_number(request.form.get("seat"))
    if action == "remove-silent":
        stored.remove_silent(id)
    elif action == "remove" and seat:
        stored.remove(id, seat)
    elif action == "rename" and seat:
        name = names.tidy(request.form.get("name", ""))
        if problem := names.problem(name, _("Student name")):
            return make_response(students(id, problem), 400)
        stored.rename(id, seat, name)
    else:
        abort(400)
    classes().room(id)
    page = names.whole_number(request.args.get("page"))
    anchor = f"seat-{seat}" if action == "rename" else None
    return guards.redirect_to(url_for(".students", id=id, page=page, _anchor=anchor))
