"""The gradebook, one student's record, and the export."""

from collections import Counter

from flask import Response, render_template, request

from ...common.reader import Unreadable
from ...web import workers
from ...web.errors import refuse
from ...web.i18n import _
from ...web.transport.responses import file_response
from .. import enrolment
from ..access import current_course
from ..homework import phrases
from ..homework.gradebook import Gradebook, StudentRecord, furthest_behind
from ..homework.grading import GradeState
from ..lists import EXCUSED, ExportedMark, MarkColumn, MarksFile, export_marks
from .routes import for_staff, for_teacher
from .students import member_named


@for_staff.get("/gradebook")
def gradebook() -> str:
    book, by_behind = Gradebook(current_course()), request.args.get("sort") == "behind"
    records = sorted(book.records, key=furthest_behind) if by_behind else book.records
    return render_template(
        "courses/homework/gradebook.html", book=book, records=records, by_behind=by_behind
    )


@for_staff.get("/gradebook/<id:member>")
def record(member: str) -> str:
    book = Gradebook(current_course(), member_named(member))
    return render_template("courses/homework/record.html", record=book.records[0])


@for_teacher.get("/<id:course>/export")
def export() -> str:
    """What to know before importing."""
    book = Gradebook(current_course())
    states = Counter(grade.state for each in book.records for grade in each.grades)
    return render_template(
        "courses/homework/export.html",
        file=_exported(book),
        waiting=states[GradeState.WAITING],
        still_open=states[GradeState.OPEN],
    )


@for_teacher.get("/<id:course>/marks")
def marks_file() -> Response:
    file = _exported(Gradebook(current_course()))
    return file_response(file.content, file.media_type, f"marks.{file.extension}")


def _exported(book: Gradebook) -> MarksFile[str]:
    week = _("Week %(week)d: %(title)s")
    columns = [
        MarkColumn(week % {"week": each.week, "title": phrases.text(each)}, each.points)
        for each in book.assignments
    ]
    columns += [
        MarkColumn(_("Weeks attended"), len(book.attendance)),
        MarkColumn(_("Mark out of 100"), 100),
    ]
    members = [each.member for each in book.records]
    people = {each.id: enrolment.person_of(each) for each in members}
    marks = {each.member.id: _marks_of(each) for each in book.records}
    by_row = {each.list_row: each.id for each in members if each.list_row is not None}
    own_list = enrolment.own_list(current_course())
    try:
        # Only a workbook is slow enough to be worth a worker.
        if own_list and own_list.table.workbook:
            return workers.run(export_marks, own_list, people, columns, marks, by_row)
        return export_marks(own_list, people, columns, marks, by_row)
    except Unreadable as error:
        refuse(409, "no_export", error.message)


def _marks_of(record: StudentRecord) -> list[ExportedMark]:
    marks: list[ExportedMark] = [
        EXCUSED if each.state is GradeState.EXCUSED else each.points for each in record.grades
    ]
    return [*marks, record.attended, record.total.percent]
