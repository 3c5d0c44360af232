"""A course's front page: its weeks, and their rooms."""

from flask import Response, render_template, url_for

from ...bridge import core
from ...classroom.logic import names
from ...classroom.state import classes
from ...web import addresses
from ...web.errors import Refusal, refuse
from .. import forms, weeks
from ..access import current_course
from .routes import for_staff


@for_staff.get("")
def overview() -> str:
    course, store = current_course(), classes().store
    rooms, route_problem = store.rooms.of_course(course.id), ""
    try:
        stages = weeks.stages_of(course)
    except Refusal as refusal:
        stages, route_problem = (), refusal.message
    return render_template(
        "courses/overview.html",
        weeks=weeks.weeks_of(course, stages, rooms, store.assignments.of_course(course.id)),
        route_problem=route_problem,
        other_rooms=[room for room in rooms if not room.week],
        in_contest=store.rooms.in_contest(),
        attendance=store.courses.attendance(course.id),
        size=len(store.members.of_course(course.id)),
        without_links=len(store.members.without_keys(course.id)),
        chapters=core.chapters.all_chapters().entries.values(),
        missions=core.missions.all_missions().entries,
    )


@for_staff.post("/rooms/<room:id>/week")
def set_week(id: str) -> Response:
    if problem := names.week_problem(typed := forms.typed("week")):
        refuse(400, "bad_week", problem)
    classes().store.courses.set_week(current_course().id, id, names.whole_number(typed))
    return addresses.redirect_to(url_for(".overview"))
