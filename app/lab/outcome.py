"""The parts of a chapter's page that follow the scenario: card, fix, comparison, path and marks."""

import json
from dataclasses import dataclass

from markupsafe import Markup

from ..bridge import core
from ..cards import render_card, render_path
from ..forms import Draft
from ..i18n import _, words_of
from ..rendering import macro
from ..stencils import prepared
from .linked import Linked, chapter_url

_TEMPLATE = "lab/outcome.html"


@dataclass(frozen=True)
class Outcome:
    cards: Markup
    # One line, which is announced when it changes.
    summary: str
    tone: str = "none"
    path: Markup = Markup()
    marks: tuple[str, ...] = ()


def outcome_of(linked: Linked, draft: Draft, goal: str = "") -> Outcome:
    """`goal` is the id of the check that the learner asked to be shown the way to."""
    decision, words = linked.decision, words_of(linked.chapter)
    more = _fix(linked, goal) + _tools(linked) + _result(decision)
    cards = render_card(decision, more=more)
    if linked.pinned:
        pinned = render_card(linked.pinned.decision, "pinned")
        cards = macro("lab/comparison.html", "comparison")(words, linked, pinned, cards)
    check = decision.check
    return Outcome(
        cards,
        f"{words.status(check.status)['label']} · {words.check(check)['title']}",
        check.status.tone,
        render_path(decision, links_to_form=True),
        tuple(dict.fromkeys(draft.control_of(path) for path in decision.deciding.fields)),
    )


def undecided(draft: Draft) -> Outcome:
    return Outcome(macro(_TEMPLATE, "undecided")(draft.errors), _("Not decided"))


def _fix(linked: Linked, goal: str) -> Markup:
    decision, words = linked.decision, words_of(linked.chapter)
    if check := linked.chapter.checks.get(goal):
        fix = core.fix.way_to(decision, check, words.values)
    elif decision.check.status.good:
        return Markup()
    else:
        fix = core.fix.smallest_fix(decision, words.values)
    link = linked.changed_to(fix.scenario).link if fix.status == "found" else None
    return macro(_TEMPLATE, "fix")(words, fix, check, link)


def _tools(linked: Linked) -> Markup:
    link, words = linked.link, words_of(linked.chapter)
    size = "too_long" if not link.fits else "long" if link.may_be_cut else "short"
    tools = macro(_TEMPLATE, "tools")
    stencil = prepared(tools, words, chapter_url(linked.chapter), size, bool(linked.pinned))
    return stencil.fill({"token": link.token, "link": link.public})


def _result(decision: core.trace.Decision) -> Markup:
    words = words_of(decision.chapter)
    holes = {
        "result": macro("components/result.html", "result")(words, decision.result),
        "json": json.dumps(decision.result, ensure_ascii=False, indent=2),
    }
    return prepared(macro(_TEMPLATE, "whole_result")).fill(holes)
