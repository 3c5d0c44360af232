"""The chapter page: showing a link, deciding a form, importing, and the live update."""

from typing import Any

from flask import Response, make_response, render_template, request

from ..bridge import core
from ..scenarios import reader
from ..scenarios.course import Chapter, chapter_numbered
from ..scenarios.forms import Draft, draft_of, parse
from ..scenarios.linked import Linked
from ..web import addresses
from ..web.i18n import _, words_of
from ..web.templating import macro
from ..web.transport import json_response
from .outcome import Outcome
from .page import Import, render_page
from .routes import blueprint


@blueprint.route("", methods=["GET", "POST"])
def chapter(number: int) -> Response:
    chapter = chapter_numbered(number)
    if request.method == "POST" and "s" not in request.form:
        return _posted(chapter)
    if "s" in request.args or request.method == "POST":
        linked = Linked.of_request(chapter)
    else:
        linked = Linked.of_example(chapter, core.model.examples.examples_of(chapter)[0])
    return _page(linked, goal=request.values.get("show", ""))


@blueprint.post("/update")
def update(number: int) -> Response:
    """What the page's script needs to follow an edit."""
    outcome = Outcome(*_read_form(chapter_numbered(number)))
    answer = {
        "cards": macro("chapters/outcome.html", "cards")(outcome),
        "path": macro("chapters/outcome.html", "path")(outcome),
        "summary": outcome.summary,
        "tone": outcome.tone,
        "marks": list(dict.fromkeys(outcome.draft.marked)),
        "address": outcome.address,
        "example": outcome.example,
        "story": outcome.story,
    }
    if "_do" in request.form:
        answer["fields"] = macro("components/form.html", "fields")(outcome.draft)
    return json_response(answer)


@blueprint.route("/compare", methods=["GET", "POST"])
def compare(number: int) -> Response:
    linked = Linked.of_request(chapter_numbered(number))
    # Never the page itself: its buttons post to the address that it is shown at.
    return addresses.see(Linked(linked.chapter, linked.scenario, linked.alone()).link, "#decision")


@blueprint.get("/rules")
def rules(number: int) -> str:
    chapter = chapter_numbered(number)
    ways = {check: _scenario_reaching(chapter, check).link for check in chapter.checks.values()}
    return render_template(
        "chapters/rules.html", chapter=chapter, words=words_of(chapter), ways=ways
    )


def _scenario_reaching(chapter: Chapter, check: core.model.checks.Check[Any]) -> Linked:
    examples = core.model.examples.examples_of(chapter)
    example = next((each for each in examples if each.check == check.id), examples[0])
    start = Linked.of_example(chapter, example)
    way = core.explain.fix.way_to(start.decision, check, words_of(chapter).values)
    return start.changed_to(way.scenario)


def _posted(chapter: Chapter) -> Response:
    draft, linked = _read_form(chapter)
    action = draft.values.get("_do", "decide")
    if action == "import":
        return _import(draft, linked)
    if action == "decide" and linked:
        return _land_on(linked)
    return make_response(render_page(draft, linked), 400 if draft.errors else 200)


def _read_form(chapter: Chapter) -> tuple[Draft, Linked | None]:
    """The posted form after its button's change to the rows, and its scenario if it has one."""
    draft = Draft.posted(chapter, request.form)
    verb, _colon, name = draft.values.get("_do", "").partition(":")
    if verb == "add":
        draft.add_row(name)
    elif verb == "remove":
        draft.remove_row(name)
    scenario = parse(draft)
    return draft, None if draft.errors else Linked(chapter, scenario, _pinned(draft))


def _pinned(draft: Draft) -> Linked | None:
    token = draft.values.get("_pinned")
    return (
        Linked.of_document(draft.chapter, core.formats.links.decode(token, "scenario"))
        if token
        else None
    )


def _import(draft: Draft, linked: Linked | None) -> Response:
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
    imported = Linked(chapter, chapter.tidy(reading.data), _pinned(draft))
    if not reading.notes:
        return _land_on(imported)
    return _page(imported, imported=Import(text, reading.notes))


def _elsewhere(error: reader.Unreadable, raw: bytes | str) -> Linked | None:
    if not isinstance(error, reader.OtherChapter):
        return None
    try:
        data = reader.read_scenario(error.chapter, raw).data
    except reader.Unreadable:
        data = {}
    return Linked(error.chapter, error.chapter.tidy(data))


def _land_on(linked: Linked) -> Response:
    return addresses.see(linked.link, "#decision") if linked.link.fits else _page(linked)


def _page(linked: Linked, *, goal: str = "", imported: Import | None = None) -> Response:
    draft = draft_of(linked.chapter, linked.scenario)
    return make_response(render_page(draft, linked, goal=goal, imported=imported))
