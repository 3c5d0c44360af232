"""A student's own page."""

from flask import Response, render_template, url_for

from ...classroom.access import members
from ...classroom.logic import clock
from ...classroom.state import classes
from ...web import addresses
from .. import weeks
from ..access import current_course, current_key, current_member
from ..homework.gradebook import Gradebook
from ..homework.grading import is_past
from ..private_links import CourseLinks
from .routes import for_students


@for_students.get("")
def own_page() -> str:
    course, member, store = current_course(), current_member(), classes().store
    record, now = Gradebook(course, member).records[0], clock.now()
    due = [g for g in record.grades if not g.adjustment.excused and not is_past(g.due, now)]
    due.sort(key=lambda grade: grade.due)
    return render_template(
        "courses/own_page.html",
        member=member,
        key=current_key(),
        links=CourseLinks(),
        rooms=weeks.open_now(course, store.rooms.of_course(course.id)),
        record=record,
        to_do=[each for each in due if each.is_to_do],
        handed_in=[each for each in due if not each.is_to_do],
    )


@for_students.post("/sign-out")
def sign_out() -> Response:
    members.sign_out()
    return addresses.redirect_to(url_for("courses.open.entrance"))
