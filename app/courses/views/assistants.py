"""Giving and withdrawing assistants' keys."""

from flask import Response, make_response, render_template, request, url_for

from ...classroom.access.form_ids import named_id
from ...classroom.access.keys import new_key
from ...classroom.logic import names
from ...classroom.logic.ids import new_id
from ...classroom.state import classes
from ...classroom.storage.records import Assistant
from ...web import addresses
from ...web.i18n import _
from .. import forms
from ..access import current_course, even_if_archived
from ..private_links import CourseLinks
from .routes import for_teacher


@for_teacher.route("/<id:course>/assistants", methods=["GET", "POST"])
def assistants() -> Response:
    course, stored, name, problem = current_course(), classes().store.assistants, "", None
    if request.method == "POST":
        id, name = named_id(), forms.typed("name")
        if not (problem := names.problem(name, _("Assistant's name"))):
            stored.add(Assistant(id, course.id, name, new_key()))
            return addresses.redirect_to(url_for(".assistants", added=id))
    page = render_template(
        "courses/assistants.html",
        assistants=stored.of_course(course.id),
        links=CourseLinks(),
        id=new_id(),
        name=name,
        problem=problem,
    )
    return make_response(page, 400 if problem else 200)


@for_teacher.post("/<id:course>/assistants/<id:id>/withdraw")
@even_if_archived
def withdraw(id: str) -> Response:
    classes().store.assistants.withdraw(current_course().id, id)
    return addresses.redirect_to(url_for(".assistants"))
