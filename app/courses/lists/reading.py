"""From a file or pasted text to a class list."""

import base64
import re
from dataclasses import dataclass, replace

from ...bridge import core
from ...common.reader import Unreadable
from ...common.reader.encoding import decode
from ...common.reader.notes import Notes
from ...common.reader.reading import shown
from ...web.i18n import _
from ...web.messages import limit_message
from .cells import letters_of
from .guessing import columns_by_content
from .headings import columns_by_headings, counts_rows, kind_of
from .records import ClassList, ListColumns, ListedStudent, ListKind, ListTable
from .students import students_in
from .text_tables import table_of_text

_TooLarge = core.model.limits.TooLarge
_ZIP = b"PK\x03\x04"
# Also a workbook with a password.
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OPEN_DOCUMENT = b"mimetypeapplication/vnd.oasis.opendocument"


@dataclass(frozen=True)
class ListReading:
    class_list: ClassList
    # What was left out or guessed, as plain text in the reader's language.
    notes: list[str]
    # Why the list must not be stored as it is. Other columns may mend that.
    problems: list[str]


def read_list(raw: bytes | str) -> ListReading:
    """Raises Unreadable if there is no table to show."""
    try:
        if isinstance(raw, bytes):
            _refuse_other_formats(raw)
            if raw.startswith(_ZIP):
                return _read_workbook(raw)
        decoded = decode(raw)
    except _TooLarge as error:
        raise Unreadable(limit_message(error)) from error
    if re.match(
        r"\s*(<[!?]|<(html|table|meta|head|div|style)\b|MIME-|\{|\[\s*[{\"])", decoded.data, re.I
    ):
        raise _other_format(_("a web page, XML or JSON"))
    return _read(table_of_text(decoded.data), remarks=decoded.notes)


def read_again(
    class_list: ClassList,
    columns: ListColumns | None = None,
    kind: ListKind | None = None,
    sheet: str | None = None,
) -> ListReading:
    """With the teacher's corrections. Another sheet is read afresh. Raises Unreadable."""
    table = class_list.table
    if sheet and sheet != table.sheet and sheet in table.sheets:
        return _read_workbook(base64.b64decode(table.workbook), sheet)
    columns = columns or class_list.columns
    taken = list(columns.taken.values())
    is_inside = all(at in range(table.width) for at in taken)
    if not is_inside or columns.header_row not in (None, *range(len(table.rows))):
        raise Unreadable(_("The list has no such row or column."))
    return _read(table, columns, kind)


def without_student(class_list: ClassList, student: ListedStudent) -> ClassList:
    """With the student's rows emptied, also in the workbook, for when a student is deleted."""
    table, rows = class_list.table, student.rows
    if table.workbook:
        from .workbooks import without_rows

        table = replace(table, workbook=without_rows(table, rows))
    emptied = [[""] * len(row) if at in rows else row for at, row in enumerate(table.rows)]
    students = [each for each in class_list.students if each != student]
    return replace(class_list, table=replace(table, rows=emptied), students=students)


def _refuse_other_formats(raw: bytes) -> None:
    if raw.startswith(_OLD_OFFICE):
        raise _other_format(_("an old Excel file (.xls), or one with a password"))
    if raw.startswith(_ZIP) and _OPEN_DOCUMENT in raw[:200]:
        raise _other_format(_("an OpenDocument file (.ods)"))
    if raw.startswith(b"%PDF"):
        raise Unreadable(_("This is a PDF. Copy the students from it, and paste them."))


def _other_format(what: str) -> Unreadable:
    message = _(
        "This is %(what)s. Open it in a spreadsheet, and use Save As to make an xlsx or CSV file.",
        what=what,
    )
    return Unreadable(message)


def _read_workbook(raw: bytes, sheet: str | None = None) -> ListReading:
    # Imported late: openpyxl is slow to load, and most lists are text.
    from .workbooks import tables_of_workbook

    if len(raw) > core.model.limits.MAX_BYTES:
        raise _TooLarge("bytes", core.model.limits.MAX_BYTES)
    tables = [each for each in tables_of_workbook(raw) if each.rows and sheet in (None, each.sheet)]
    headed = [(each, found) for each in tables if (found := columns_by_headings(each.rows))]
    headed.sort(key=lambda each: (not each[1].has_name, -len(each[1].taken)))
    table, *others = [each for each, _found in headed] or tables[:1] or [ListTable([])]
    if not others:
        return _read(table)
    note = _(
        "Only the sheet “%(sheet)s” was read. These may list students too: %(others)s",
        sheet=shown(table.sheet),
        others=shown(", ".join(each.sheet for each in others)),
    )
    return _read(table, remarks=[note])


def _read(
    table: ListTable,
    columns: ListColumns | None = None,
    kind: ListKind | None = None,
    remarks: list[str] | None = None,
) -> ListReading:
    if not any(cell.strip() for row in table.rows for cell in row):
        raise Unreadable(_("The list is empty."))
    notes, problems = Notes(), Notes()
    columns = columns or _found_columns(table, notes, problems)
    kind = kind or kind_of(table, columns)
    students = students_in(table, columns, kind, notes, problems) if columns.has_name else []
    if not columns.has_name:
        problems.add(_("No column of names was found. Give it the heading “Name”."))
    elif not students and not problems.written:
        problems.add(_("No student was found in the list."))
    class_list = ClassList(kind, table, columns, students)
    return ListReading(class_list, [*(remarks or []), *notes.with_count()], problems.with_count())


def _found_columns(table: ListTable, notes: Notes, problems: Notes) -> ListColumns:
    if not table.delimiter and not table.workbook:
        is_count = counts_rows([table.cell(row, 1) for row in range(len(table.rows))])
        loose = {"name": 0, "number": None if is_count else 1, "email": 2}
        if table.width > len(loose):
            notes.add(_("Some lines have several numbers. Check which is the student's."))
        return ListColumns(**{role: at for role, at in loose.items() if (at or 0) < table.width})
    columns = columns_by_headings(table.rows)
    if columns is None:
        notes.add(_("No known headings were found, so the columns were guessed. Check them."))
        return columns_by_content(table)
    headings = [letters_of(cell) for cell in table.rows[columns.header_row or 0]]
    if columns.name is not None and headings.count(headings[columns.name]) > 1:
        problem = _(
            "Several columns have the heading “%(heading)s”. "
            "If lists stand side by side, put one below the other.",
            heading=shown(table.cell(columns.header_row, columns.name)),
        )
        problems.add(problem)
    if columns.number is None and len(headings) > len(columns.taken):
        notes.add(_("No column of student numbers was found."))
    return columns
