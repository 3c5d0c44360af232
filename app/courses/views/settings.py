"""Starting a course, and changing, copying, archiving and deleting it."""

from collections.abc import Mapping
from datetime import date, timedelta

from flask import Response, make_response, render_template, request, url_for

from ...classroom.access.form_ids import named_id
from ...classroom.logic import clock
from ...classroom.logic.ids import new_id
from ...classroom.state import classes
from ...classroom.storage.records import Course
from ...common import curricula
from ...web import addresses
from ...web.i18n import language
from .. import enrolment, forms
from ..access import current_course, even_if_archived
from ..homework.grading import is_past
from ..homework.planning import copy_homework
from .routes import for_teacher


@for_teacher.route("/new", methods=["GET", "POST"])
def new() -> Response:
    zone = "Asia/Shanghai" if language.get() == "zh" else ""
    return _start({"title": "", "time_zone": zone, "route": "term"}, None)


@for_teacher.route("/<id:course>/copy", methods=["GET", "POST"])
@even_if_archived
def copy() -> Response:
    return _start(vars(current_course()), current_course())


@for_teacher.route("/<id:course>/settings", methods=["GET", "POST"])
def settings() -> Response:
    course = current_course()
    if request.method != "POST":
        return _page("settings", vars(course), course)
    try:
        classes().store.courses.change(course.id, forms.course_settings(_routes(course)))
    except forms.FormFaults as faults:
        return _page("settings", request.form, course, faults.errors)
    return addresses.redirect_to(url_for("courses.staff.overview"))


@for_teacher.post("/<id:course>/archive")
@even_if_archived
def archive() -> Response:
    classes().store.courses.set_archived(current_course().id, request.form.get("archived") == "yes")
    enrolment.forget_rooms(current_course())
    return addresses.redirect_to(url_for("courses.staff.overview"))


@for_teacher.route("/<id:course>/delete", methods=["GET", "POST"])
@even_if_archived
def delete() -> Response:
    course, store = current_course(), classes().store
    rooms = store.rooms.of_course(course.id)
    if request.method != "POST":
        size = len(store.members.of_course(course.id))
        return make_response(render_template("courses/delete.html", size=size, rooms=len(rooms)))
    store.courses.delete(course.id)
    for room in rooms:
        classes().forget(room.id)
    return addresses.redirect_to(url_for("class.teach.home"))


def _start(offered: Mapping[str, object], original: Course | None) -> Response:
    """`original` is the course that is being copied."""
    if request.method != "POST":
        monday = date.today() - timedelta(days=date.today().weekday())
        return _page("new", {**offered, "starts": monday}, original)
    id = named_id()
    try:
        classes().store.courses.create(id, forms.course_settings(_routes(original)))
    except forms.FormFaults as faults:
        return _page("new", request.form, original, faults.errors)
    if original and (copied := classes().store.courses.get(id)):
        copy_homework(original, copied)
    return addresses.redirect_to(url_for("courses.staff.students", course=id))


def _due_until(course: Course) -> int | None:
    """The last due time of any student, if it is still to come."""
    last = classes().store.assignments.last_due(course.id)
    return None if is_past(last, clock.now()) else last


def _routes(course: Course | None) -> dict[str, str]:
    """Titles by id. A course keeps its own even while that file cannot be used."""
    offered = curricula.offered_curricula().values()
    own = {course.route: course.route} if course and course.route else {}
    return own | {each.id: each.curriculum.title for each in offered if each}


def _page(
    name: str, typed: Mapping[str, object], course: Course | None, errors: Mapping[str, str] = {}
) -> Response:
    page = render_template(
        f"courses/{name}.html",
        typed=typed,
        errors=errors,
        id=new_id(),
        routes=_routes(course),
        due_until=_due_until(course) if course and name == "settings" else None,
        zones=[(each, each.replace("_", " ")) for each in forms.time_zones()],
    )
    return make_response(page, 400 if errors else 200)
