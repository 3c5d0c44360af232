"""A chapter's whole page: the prepared frame, filled with a form and its outcome."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from flask import render_template, request
from jinja2 import Environment
from markupsafe import Markup

from ..bridge import core
from ..scenarios.course import Chapter, next_chapter
from ..scenarios.forms import Draft, render_form
from ..scenarios.linked import Linked, chapter_url
from ..web import addresses
from ..web.i18n import words_of
from ..web.stencils import prepared
from ..web.templating import environment, macro
from .outcome import outcome_of, undecided

_PIECES = "chapters/pieces.html"


@dataclass(frozen=True)
class Import:
    """What came of pasting or uploading."""

    text: str = ""
    notes: Sequence[str] = ()
    error: str = ""
    # The same object in the chapter that it belongs to.
    elsewhere: Linked | None = None


def render_page(
    draft: Draft, linked: Linked | None, *, goal: str = "", imported: Import | None = None
) -> str:
    """`linked` is the draft's scenario, or None if the draft has errors."""
    chapter = draft.chapter
    words = words_of(chapter)
    outcome = outcome_of(linked, draft, goal) if linked else undecided(draft)
    addressed = request.method != "POST"
    holes = {
        "action": addresses.in_language(chapter_url(chapter)),
        "languages": _language_switch(chapter, linked if addressed else None),
        "fields": render_form(draft, outcome.marks),
        "cards": outcome.cards,
        "path": outcome.path,
        "summary": outcome.summary,
        "tone": outcome.tone,
        "pinned": linked.pinned.token
        if linked and linked.pinned
        else draft.values.get("_pinned", ""),
    }
    if not addressed and linked and linked.link.fits:
        holes["address"] = linked.link.href
    if linked and (example := example_shown(linked)):
        holes[f"current:{example}"] = Markup(' aria-current="true"')
        holes["story"] = words.file["examples"][example]["story"]
    pasted = imported.text if imported else draft.values.get("_paste", "")
    if imported:
        holes["import_report"] = macro(_PIECES, "import_report")(imported)
    if imported or pasted:
        holes["pasted"] = pasted
        holes["import_open"] = Markup(" open")
    pinned = linked.pinned if linked else None
    if pinned:
        holes |= _examples_beside(pinned)
    return prepared(_frame, environment(), words, bool(pinned)).text(holes)


def _examples_beside(pinned: Linked) -> dict[str, str]:
    """An example's link keeps the pin, if both fit in it."""
    holes = {}
    for example in core.model.examples.examples_of(pinned.chapter):
        alone = Linked.of_example(pinned.chapter, example)
        link = replace(alone, pinned=pinned).link
        holes[f"example:{example.id}"] = (link if link.fits else alone.link).href
    return holes


def example_shown(linked: Linked) -> str | None:
    """The id of the example that this scenario is, in either language."""
    examples = _example_scenarios(linked.chapter)
    return next((name for name, scenario in examples if scenario == linked.scenario), None)


@cache
def _example_scenarios(chapter: Chapter) -> list[tuple[str, Any]]:
    return [
        (example.id, core.model.words.words_of(chapter, code).scenario(example))
        for code in core.model.words.LANGUAGES
        for example in core.model.examples.examples_of(chapter)
    ]


def _frame(jinja: Environment, words: core.model.words.Words, compares: bool) -> str:
    """Jinja is here so that each app has its own frames."""
    chapter = words.chapter
    examples = core.model.examples.examples_of(chapter)
    return render_template(
        "chapters/chapter.html",
        words=words,
        chapter=chapter,
        examples=[(example, Linked.of_example(chapter, example).link) for example in examples],
        compares=compares,
        following=next_chapter(chapter),
    )


def _language_switch(chapter: Chapter, addressed: Linked | None) -> Markup:
    """Links, if the address holds all that the form does. Otherwise buttons that post the form."""
    if addressed is None:
        return macro(_PIECES, "language_buttons")(chapter_url(chapter))
    query = f"&s={addressed.token}" if "s" in request.args else ""
    return prepared(macro(_PIECES, "language_links"), chapter_url(chapter)).fill({"query": query})
