"""The chapter page's box for pasted text and files."""

from flask import Response, make_response, request

from ..scenarios import reader
from ..scenarios.forms import Draft, draft_of
from ..scenarios.linked import Linked
from ..web import addresses
from ..web.i18n import _
from .page import Import, render_page


def import_scenario(draft: Draft, linked: Linked | None, pinned: Linked | None) -> Response:
    text, file = draft.values.get("_paste", ""), request.files.get("_file")
    raw = file.read(reader.MAX_RAW_BYTES + 1) if file and file.filename else text
    chapter = draft.chapter
    try:
        if not raw.strip() and not (file and file.filename):
            raise reader.Unreadable(_("Paste an object into the box, or choose a file."))
        reading = reader.read_scenario(chapter, raw)
    except reader.Unreadable as error:
        failed = Import(text, error=error.message, elsewhere=_elsewhere(error, raw))
        return make_response(render_page(draft, linked, imported=failed), 400)
    imported = Linked(chapter, chapter.tidy(reading.data), pinned)
    if not reading.notes and imported.link.fits:
        return addresses.see(imported.link, "#decision")
    report = Import(text, reading.notes) if reading.notes else None
    return make_response(
        render_page(draft_of(chapter, imported.scenario), imported, imported=report)
    )


def _elsewhere(error: reader.Unreadable, raw: bytes | str) -> Linked | None:
    if not isinstance(error, reader.OtherChapter):
        return None
    try:
        data = reader.read_scenario(error.chapter, raw).data
    except reader.Unreadable:
        data = {}
    return Linked(error.chapter, error.chapter.tidy(data))
