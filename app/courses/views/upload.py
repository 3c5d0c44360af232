"""Uploading a class list. Until it is confirmed, it travels in the form and is stored nowhere."""

import base64
import binascii
from collections.abc import Iterable, Mapping
from dataclasses import fields

from flask import Response, abort, make_response, render_template, request, url_for

from ...classroom.access.keys import digest
from ...classroom.logic.names import whole_number
from ...classroom.state import classes
from ...classroom.storage.records import MAX_STUDENTS
from ...common import reader
from ...web import addresses, workers
from ...web.i18n import _
from .. import forms
from ..access import current_course
from ..enrolment import ListUpload, own_list
from ..lists import ClassList, ListColumns, ListKind, ListReading, read_again, read_list
from .routes import for_teacher

_COLUMNS = [each.name for each in fields(ListColumns)]
_ROWS_OFFERED = 50


@for_teacher.route("/<id:course>/list", methods=["GET", "POST"])
def upload() -> Response:
    if request.method != "POST":
        return _form({})
    form, raw = request.form, _sent_list()
    if not raw.strip():
        return _form({"file": _("Choose a file, or paste a list.")})
    try:
        choices = {name: form.get(name, "") for name in (*_COLUMNS, "kind", "sheet", "shown_sheet")}
        reading = workers.run(_read, raw, choices if "raw" in form else None)
    except reader.Unreadable as error:
        return _form({"pasted" if form.get("pasted") else "file": error.message})
    plan, problems = ListUpload(current_course(), reading.class_list), [*reading.problems]
    dropped = set(form.getlist("drop")) & set(plan.merge.absent)
    if len(plan.members) + len(plan.merge.added) - len(dropped) > MAX_STUDENTS:
        problems.append(forms.too_many_students())
    # Only what the teacher has seen is stored.
    seen = digest("preview", repr((plan.merge, reading.class_list.columns, plan.class_list.kind)))
    notes = reading.notes
    if "store" in form and not problems:
        keeps_list = "keep" in form
        if form.get("seen") == seen and plan.store(dropped, keeps_list):
            return addresses.redirect_to(url_for("courses.staff.students"))
        # The second half of a double click.
        if form.get("edits") != str(plan.course.edits) and _is_stored(plan, dropped, keeps_list):
            return addresses.redirect_to(url_for("courses.staff.students"))
        notes = [_("Nothing was stored, since this differs from what you saw. Check it."), *notes]
    has_list = classes().store.members.own_list(plan.course.id) is not None
    page = render_template(
        "courses/preview.html",
        plan=plan,
        raw=base64.b64encode(raw).decode(),
        seen=seen,
        options=_options(plan.class_list),
        notes=notes,
        problems=problems,
        dropped=dropped,
        has_list=has_list,
        keeps="keep" in form if "raw" in form else not has_list or _is_whole_class(plan),
    )
    return make_response(page, 409 if "store" in form else 200)


def _sent_list() -> bytes:
    if "raw" in request.form:
        try:
            return base64.b64decode(request.form["raw"].encode(errors="replace"))
        except binascii.Error:
            abort(400)
    if (file := request.files.get("file")) and (raw := file.read(reader.MAX_RAW_BYTES + 1)):
        return bytes(raw)
    # With its byte order mark, so that its encoding is not guessed.
    pasted = request.form.get("pasted", "")
    return pasted.encode("utf-8-sig", "replace") if pasted.strip() else b""


def _read(raw: bytes, choices: Mapping[str, str] | None) -> ListReading:
    """A job. `choices` are the teacher's, from the preview."""
    reading = read_list(raw)
    if choices is None:
        return reading
    if choices["sheet"] not in ("", reading.class_list.table.sheet):
        reading = read_again(reading.class_list, sheet=choices["sheet"])
    if choices["sheet"] != choices["shown_sheet"]:
        return reading
    columns = ListColumns(**{name: whole_number(choices[name]) for name in _COLUMNS})
    kind = ListKind(choices["kind"]) if choices["kind"] in tuple(ListKind) else None
    return read_again(reading.class_list, columns, kind)


def _options(class_list: ClassList) -> dict[str, list[tuple[object, str]]]:
    """Of the preview's menus. A column is shown by its first cells."""
    table, header = class_list.table, class_list.columns.header_row
    first_rows = range(len(table.rows))[header or 0 :][:2]

    def start_of(at: int, cells: Iterable[str]) -> tuple[object, str]:
        return at, f"{at + 1}: {', '.join(filter(None, cells))[:40]}"

    columns = (
        start_of(at, (table.cell(row, at) for row in first_rows)) for at in range(table.width)
    )
    return {
        "sheets": [(each, each) for each in table.sheets],
        "rows": [("", "—"), *(start_of(*each) for each in enumerate(table.rows[:_ROWS_OFFERED]))],
        "columns": [("", "—"), *columns],
        "kinds": [
            (ListKind.MOODLE, "Moodle"),
            *([(ListKind.CANVAS, "Canvas")] if class_list.columns.canvas_id is not None else []),
            (ListKind.REGISTRAR, _("This same table")),
            (ListKind.PASTED, _("A plain CSV file")),
        ],
    }


def _is_stored(plan: ListUpload, dropped: set[str], keeps_list: bool) -> bool:
    if keeps_list and own_list(plan.course) != plan.class_list:
        return False
    return not (plan.merge.added or plan.merge.updated or dropped)


def _is_whole_class(plan: ListUpload) -> bool:
    """A few late joiners must not replace the list that takes the marks."""
    is_pasted = plan.class_list.kind is ListKind.PASTED
    return not is_pasted and 2 * len(plan.merge.absent) < len(plan.members)


def _form(errors: Mapping[str, str]) -> Response:
    page = render_template("courses/upload.html", errors=errors, typed=request.form)
    return make_response(page, 400 if errors else 200)
