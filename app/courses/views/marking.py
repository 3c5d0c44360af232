"""One assignment for staff: everyone's grades, marking on one page, and one student's work."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence

from flask import Response, make_response, render_template, request, url_for

from ...classroom.logic import clock
from ...classroom.state import classes
from ...classroom.storage.homework_records import Assignment
from ...classroom.storage.records import Judged, Member
from ...web import addresses
from ...web.i18n import _
from .. import forms
from ..access import current_course
from ..homework import times
from ..homework.gradebook import grades_on, others_of_its_week, own_grade
from ..homework.grading import Grade
from ..homework.handing_in import hand_in_html, hand_in_numbered
from ..homework.kinds import task_of
from ..homework.mark_form import MarkRow, save_marks
from ..homework.quoted_links import sharing_a_link
from .assignments import assignment_named, to_assignment
from .routes import for_staff, for_teacher
from .students import member_named

_ONE_STUDENT = "/homework/<id:assignment>/students/<id:member>"


@for_staff.get("/homework/<id:assignment>")
def assignment(assignment: str, archive_error: str = "") -> str:
    found = assignment_named(assignment)
    graded = grades_on(found)
    handed = [each for _member, grade in graded for each in grade.hand_ins]
    return render_template(
        "courses/homework/assignment.html",
        assignment=found,
        task=task_of(found),
        graded=graded,
        same=_same_hand_ins(found, [member for member, _grade in graded]),
        being_judged=sum(each.judged == Judged.NOT_YET for each in handed),
        failed=sum(each.judged == Judged.FAILED for each in handed),
        is_open=found.opens <= clock.now(),
        archive_error=archive_error,
    )


@for_staff.post("/homework/<id:assignment>/judge")
def judge_again(assignment: str) -> Response:
    classes().store.hand_ins.judge_again((found := assignment_named(assignment)).id)
    return to_assignment(found)


@for_staff.route("/homework/<id:assignment>/marks", methods=["GET", "POST"])
def mark_all(assignment: str) -> Response:
    found, refused = assignment_named(assignment), []
    if request.method == "POST" and not (refused := save_marks(found, grades_on(found))):
        return addresses.redirect_to(url_for(".mark_all", assignment=found.id, saved=1))
    graded = (each for each in grades_on(found) if each[1].to_read)
    rows = refused or [MarkRow.as_stored(*each) for each in graded]
    rows.sort(key=lambda row: not row.grade.needs_marker)
    # Only what has no score is shown here: a replay for each student would take minutes.
    unscored = classes().store.hand_ins.whole(found.course, assignment=found.id, score=None)
    wanted = {(row.member.id, row.grade.to_read.number) for row in rows if row.grade.to_read}
    to_read = {
        each.summary.member: each
        for each in unscored
        if (each.summary.member, each.summary.number) in wanted
    }
    texts = {id: json.loads(each.work).get("text", "") for id, each in to_read.items()}
    names = {row.member.id: row.member.name for row in rows}
    page = render_template(
        "courses/homework/marking.html",
        assignment=found,
        rows=rows,
        works={id: hand_in_html(found, each, shows_key=True) for id, each in to_read.items()},
        runs=_runs_beside(found),
        same_links={id: sorted(names[o] for o in ids) for id, ids in sharing_a_link(texts).items()},
        refused=refused,
    )
    return make_response(page, 409 if refused else 200)


@for_staff.route(_ONE_STUDENT, methods=["GET", "POST"])
@for_staff.get(f"{_ONE_STUDENT}/<int:number>")
def work(assignment: str, member: str, number: int = 0) -> Response:
    found, who = assignment_named(assignment), member_named(member)
    if request.method != "POST":
        return _work_page(found, who, number)
    if refused := save_marks(found, [(who, own_grade(found, who))]):
        return _work_page(found, who, refused=refused[0])
    return _to_work(found, who)


@for_staff.route(f"{_ONE_STUDENT}/extension", methods=["GET", "POST"])
def extend(assignment: str, member: str) -> Response:
    found, who, typed = assignment_named(assignment), member_named(member), forms.typed("until")
    if request.method == "POST":
        try:
            until = times.read_time(typed, current_course().zone) if typed else None
            if until and until <= found.due:
                raise times.UnusableTime(_("An extension ends after the due time."))
        except times.UnusableTime as error:
            return _work_page(found, who, extension_error=str(error))
        classes().store.adjustments.extend(found, who.id, until)
    return _to_work(found, who)


@for_staff.post(f"{_ONE_STUDENT}/excuse")
def excuse(assignment: str, member: str) -> Response:
    found, who = assignment_named(assignment), member_named(member)
    classes().store.adjustments.excuse(found, who.id, request.form.get("excused") == "yes")
    return _to_work(found, who)


@for_teacher.post(f"/<id:course>{_ONE_STUDENT}/remove")
def remove_upload(assignment: str, member: str) -> Response:
    """For a file of an archive that was given to the wrong student."""
    found, who = assignment_named(assignment), member_named(member)
    if re.fullmatch("[0-9]{1,15}", arrived := request.form.get("arrived", "")):
        classes().store.hand_ins.remove_uploaded(found, who.id, int(arrived))
    return _to_work(found, who)


def _runs_beside(assignment: Assignment) -> dict[str, list[Grade]]:
    """By student: their grades on the week's harnesses, whose runs a written answer may quote."""
    runs = defaultdict(list)
    for other in others_of_its_week(assignment) if assignment.kind == "written" else ():
        for member, grade in grades_on(other) if other.kind in ("mission", "build") else ():
            runs[member.id].append(grade)
    return runs


def _same_hand_ins(assignment: Assignment, members: Sequence[Member]) -> list[list[Member]]:
    """Each group begins with whoever handed it in first."""
    by_id, senders = {each.id: each for each in members}, defaultdict(list)
    for part, fingerprint, member in classes().store.hand_ins.fingerprints(assignment.id):
        senders[part, fingerprint].append(member)
    groups = (tuple(id for id in dict.fromkeys(ids) if id in by_id) for ids in senders.values())
    return [[by_id[id] for id in group] for group in dict.fromkeys(groups) if len(group) > 1]


def _work_page(
    assignment: Assignment,
    member: Member,
    number: int = 0,
    refused: MarkRow | None = None,
    extension_error: str = "",
) -> Response:
    grade = own_grade(assignment, member)
    number = number or (grade.to_read.number if grade.to_read else 0)
    handed = hand_in_numbered(assignment, member.id, number) if number else None
    extension = grade.adjustment.extension
    until = times.for_input(extension, current_course().zone) if extension else ""
    page = render_template(
        "courses/homework/work.html",
        row=refused or MarkRow.as_stored(member, grade),
        parts=task_of(assignment).parts,
        handed=handed,
        work=hand_in_html(assignment, handed, shows_key=True) if handed else "",
        until=request.form.get("until", until),
        extension_error=extension_error,
    )
    return make_response(page, 409 if refused else 400 if extension_error else 200)


def _to_work(assignment: Assignment, member: Member) -> Response:
    address = url_for("courses.staff.work", assignment=assignment.id, member=member.id, saved=1)
    return addresses.redirect_to(address)
