"""The class list, and adding, correcting and deleting one student."""

from collections import Counter
from collections.abc import Mapping

from flask import Response, make_response, render_template, request, url_for

from ...classroom.access.form_ids import named_id
from ...classroom.logic.ids import new_id
from ...classroom.state import classes
from ...classroom.storage.records import ListRevision, Member
from ...web import addresses
from ...web.errors import refuse
from ...web.i18n import _
from .. import enrolment, forms
from ..access import current_course, even_if_archived
from ..private_links import CourseLinks
from .routes import for_staff, for_teacher


@for_staff.get("/students")
def students(errors: Mapping[str, str] = {}) -> str:
    course, store = current_course(), classes().store
    attendance = store.courses.attendance(course.id)
    return render_template(
        "courses/students.html",
        members=store.members.of_course(course.id),
        attendance=attendance,
        attended=Counter(id for present in attendance.values() for id in present),
        links=CourseLinks(),
        id=new_id(),
        typed=request.form,
        errors=errors,
    )


@for_teacher.route("/<id:course>/students/add", methods=["GET", "POST"])
def add_student() -> Response:
    if request.method == "POST":
        try:
            member = forms.with_typed_details(Member(named_id(), current_course().id, ""))
            classes().store.members.enrol(member, lambda _c, all: forms.require_place(member, all))
        except forms.FormFaults as faults:
            return make_response(students(faults.errors), 400)
        return addresses.redirect_to(url_for(".student", member=member.id))
    return _to_list()


@for_teacher.post("/<id:course>/enrolling")
def set_enrolling() -> Response:
    is_open = request.form.get("enrolling") == "yes"
    classes().store.courses.set_enrolling(current_course().id, is_open)
    return _to_list()


@for_teacher.route("/<id:course>/students/<id:member>", methods=["GET", "POST"])
def student(member: str) -> Response:
    found, errors = member_named(member), {}
    if request.method == "POST":
        try:
            _correct(found)
            return _to_list(member)
        except forms.FormFaults as faults:
            errors = faults.errors
    keyed = classes().store.members.keyed(member=member)
    page = render_template(
        "courses/student.html",
        member=found,
        key=keyed[1] if keyed else None,
        links=CourseLinks(),
        typed=request.form if errors else found._asdict(),
        errors=errors,
    )
    return make_response(page, 400 if errors else 200)


@for_teacher.post("/<id:course>/students/<id:member>/replace")
@even_if_archived
def replace_link(member: str) -> Response:
    classes().store.members.replace_keys(current_course().id, [member])
    enrolment.forget_rooms(current_course())
    return addresses.redirect_to(url_for(".student", member=member, replaced=1))


@for_teacher.post("/<id:course>/students/<id:member>/delete")
@even_if_archived
def delete_student(member: str) -> Response:
    enrolment.remove(current_course(), member)
    return _to_list()


def member_named(id: str) -> Member:
    """Of the course in the address."""
    message = _("This student is not in the course. They may have been deleted.")
    return classes().store.members.get(current_course().id, id) or refuse(404, "no_member", message)


def _correct(member: Member) -> None:
    course, changed = current_course(), forms.with_typed_details(member)
    others = [each for each in classes().store.members.of_course(course.id) if each.id != member.id]
    # Two who are alike already can get their emails only one at a time.
    is_renamed = (changed.name, changed.number) != (member.name, member.number)
    if is_renamed or not forms.has_a_double(member, others):
        forms.require_place(changed, others)
    if not enrolment.revise(course, ListRevision(changed=[changed])):
        raise forms.FormFaults(name=_("The class list changed just now. Save again."))


def _to_list(member: str | None = None) -> Response:
    anchor = f"student-{member}" if member else None
    return addresses.redirect_to(url_for("courses.staff.students", _anchor=anchor))
