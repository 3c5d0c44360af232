"""Marks as the teacher's own list, with columns added."""

import re
from collections.abc import Mapping, Sequence

from ...classroom.logic.names import tidy
from ...common.reader import Unreadable
from ...common.spreadsheets import as_text, for_excel
from ...web.i18n import _
from . import importers
from .cells import TEXT_FORMULA, text_of
from .marks import (
    CSV,
    EXCUSED,
    XLSX,
    ExportedMark,
    MarkColumn,
    MarkedStudent,
    MarksFile,
    csv_bytes,
    distinct,
    mark_text,
)
from .merging import Key, pair
from .records import ClassList, ListKind, Person


def export_marks(
    class_list: ClassList | None,
    students: Mapping[Key, Person],
    columns: Sequence[MarkColumn],
    marks: Mapping[Key, Sequence[ExportedMark]],
    by_row: Mapping[int, Key] = {},
) -> MarksFile[Key]:
    """`marks` has a mark a column for each student. With no list, the file holds everyone.

    `by_row` says who came from each row. Raises Unreadable if the list cannot take marks.
    """
    # XML cannot hold the last two code points.
    columns = [
        each._replace(title=tidy(re.sub("[\ufffe\uffff]", "", each.title))) for each in columns
    ]
    if class_list is None or class_list.kind is ListKind.PASTED:
        return MarksFile(_plain_csv(students, columns, marks), CSV, [], [])
    paired = _paired(class_list, students, by_row)
    marked = {
        key: MarkedStudent(class_list.students[at], marks[key])
        for at, key in sorted(paired.items())
    }
    media_type = CSV
    notes: list[str] = []
    if class_list.kind is ListKind.MOODLE:
        content, marked, notes = _for_moodle(class_list, columns, marked)
    elif class_list.kind is ListKind.CANVAS:
        content = importers.canvas_csv(class_list, columns, [*marked.values()])
    elif class_list.table.workbook:
        content, media_type = _own_workbook(class_list, columns, [*marked.values()]), XLSX
    else:
        content = _own_csv(class_list, columns, [*marked.values()])
    if left_out := [key for key in students if key not in marked]:
        note = _(
            "These students are left out, since the class list lacks them or cannot tell who they "
            "are: %(names)s. Upload a newer list, or enter their marks by hand.",
            names=", ".join(
                f"{students[key].name} {students[key].number}".strip() for key in left_out
            ),
        )
        notes.insert(0, note)
    return MarksFile(content, media_type, left_out, notes)


def _paired(
    class_list: ClassList, students: Mapping[Key, Person], by_row: Mapping[int, Key]
) -> dict[int, Key]:
    """A student who was corrected still has their row, if it has their name or their email."""
    paired, _unclear = pair([each.person for each in class_list.students], students)
    left = students.keys() - paired.values()
    for at, listed in enumerate(class_list.students):
        if (key := by_row.get(listed.rows[0])) is None or key not in left:
            continue
        own, person = students[key], listed.person
        is_theirs = own.name == person.name or (own.email and own.email == person.email)
        if is_theirs and at in paired:
            # With one student's name and another's number, a row is neither's for sure.
            del paired[at]
        elif is_theirs:
            paired[at] = key
    return paired


def _for_moodle(
    class_list: ClassList, columns: Sequence[MarkColumn], marked: dict[Key, MarkedStudent]
) -> tuple[bytes, dict[Key, MarkedStudent], list[str]]:
    fields = importers.moodle_identifiers(
        class_list, [each.listed.person for each in marked.values()]
    )
    if not fields:
        raise Unreadable(
            _("Moodle needs a number, email or user name that differs for each student.")
        )
    known = {
        key: each
        for key, each in marked.items()
        if importers.can_identify(each.listed.person, fields[0])
    }
    heading = text_of(class_list.headings[class_list.columns.taken[fields[0]]])
    notes = [_("In Moodle's import, identify users by the column “%(heading)s”.", heading=heading)]
    if any(EXCUSED in each.marks for each in known.values()):
        notes.append(_("Moodle cannot import “excused”, so those marks are blank."))
    return importers.moodle_csv(class_list, fields, columns, [*known.values()]), known, notes


def _own_workbook(
    class_list: ClassList, columns: Sequence[MarkColumn], students: Sequence[MarkedStudent]
) -> bytes:
    # Imported late: openpyxl is slow to load.
    from .workbooks import with_columns

    excused = _("Excused")
    cells = {
        row: [excused if isinstance(mark, str) else mark and round(mark, 2) for mark in marks]
        for listed, marks in students
        for row in listed.rows
    }
    titles = distinct((each.title for each in columns), class_list.headings)
    return with_columns(class_list, titles, cells)


def _own_csv(
    class_list: ClassList, columns: Sequence[MarkColumn], students: Sequence[MarkedStudent]
) -> bytes:
    table, excused = class_list.table, _("Excused")
    added = {
        row: [mark_text(mark, excused) for mark in marks]
        for listed, marks in students
        for row in listed.rows
    }
    if table.delimiter == ";":
        # Where cells are parted by semicolons, a spreadsheet reads 7.5 as a date.
        added = {row: [each.replace(".", ",") for each in texts] for row, texts in added.items()}
    if class_list.columns.header_row is not None:
        titles = distinct((each.title for each in columns), class_list.headings)
        added[class_list.columns.header_row] = [as_text(each) for each in titles]
    width, blank = table.width, [""] * len(columns)
    rows = (
        [*map(_as_given, row), *[""] * (width - len(row)), *added.get(at, blank)]
        for at, row in enumerate(table.rows)
    )
    # Excel parts a .csv file by no other delimiter.
    return csv_bytes(rows, "utf-8-sig", ";" if table.delimiter == ";" else ",")


def _as_given(cell: str) -> str:
    """Registrars keep a number as text with a tab before it, or as ="007"."""
    is_harmless = TEXT_FORMULA.fullmatch(cell) or re.fullmatch(r"-|\t\w+|-\d+,\d+", cell)
    return cell if is_harmless else importers.as_identifier(cell)


def _plain_csv(
    students: Mapping[Key, Person],
    columns: Sequence[MarkColumn],
    marks: Mapping[Key, Sequence[ExportedMark]],
) -> bytes:
    own, excused = [_("Student name"), _("Student number"), _("Email")], _("Excused")
    rows = [[*own, *map(as_text, distinct((each.title for each in columns), own))]]
    rows += (
        [
            as_text(person.name),
            for_excel(person.number),
            as_text(person.email),
            *(mark_text(mark, excused) for mark in marks[key]),
        ]
        for key, person in students.items()
    )
    return csv_bytes(rows, "utf-8-sig")
