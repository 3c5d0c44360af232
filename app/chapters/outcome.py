"""The parts of a chapter's page that follow the scenario: card, fix, comparison, path and marks."""

import json
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from ..bridge import core
from ..scenarios.cards import render_card, render_path
from ..scenarios.forms import Draft
from ..scenarios.linked import Linked
from ..web.i18n import _, words_of
from ..web.stencils import prepared
from ..web.templating import macro

Check = core.model.checks.Check[Any]
Words = core.model.words.Words

_TEMPLATE = "chapters/outcome.html"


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
    wanted = linked.chapter.checks.get(goal)
    more = _fix(linked, words, wanted) + _tools(linked, words, wanted) + _result(decision, words)
    cards = render_card(decision, more=Markup(more))
    if linked.pinned:
        pinned = render_card(linked.pinned.decision, "pinned")
        cards = macro("chapters/comparison.html", "comparison")(words, linked, pinned, cards)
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


def _fix(linked: Linked, words: Words, goal: Check | None) -> str:
    decision = linked.decision
    if goal:
        fix = core.explain.fix.way_to(decision, goal, words.values)
    elif decision.check.status.good:
        return ""
    else:
        fix = core.explain.fix.smallest_fix(decision, words.values)
    holes = _steps(linked, words, fix, "try-it") if fix.status == "found" else {}
    if not goal and (other := core.explain.fix.keeping_purpose(decision, fix, words.values)):
        stencil = prepared(macro(_TEMPLATE, "as_asked"))
        holes["as_asked"] = stencil.fill(_steps(linked, words, other, "try-as-asked"))
    return prepared(macro(_TEMPLATE, "fix"), words, goal, fix.status, fix.gave_up).text(holes)


def _steps(
    linked: Linked, words: Words, fix: core.explain.fix.Fix, button_id: str
) -> dict[str, Markup]:
    link = linked.changed_to(fix.scenario).link
    button = prepared(macro(_TEMPLATE, "try_it"), link.page, link.fits, button_id)
    return {
        "try": button.fill({"token": link.token}),
        "edits": Markup("".join([_edit(words, edit) for edit in fix.edits_as_numbered()])),
    }


def _edit(words: Words, edit: core.explain.edits.Edit) -> str:
    action, change = (
        core.explain.sentences.action(words, edit),
        core.explain.sentences.change(words, edit),
    )
    stencil = prepared(macro(_TEMPLATE, "edit"), edit.effect, action != change)
    return stencil.text({"action": action, "change": change})


def _tools(linked: Linked, words: Words, goal: Check | None) -> str:
    link = linked.link
    size = "too_long" if not link.fits else "long" if link.may_be_cut else "short"
    stencil = prepared(macro(_TEMPLATE, "tools"), words, link.page, size, bool(linked.pinned), goal)
    return stencil.text({"token": link.token, "link": link.public})


def _result(decision: core.explain.trace.Decision, words: Words) -> str:
    holes = {
        "result": macro("components/result.html", "result")(words, decision.result),
        "json": json.dumps(decision.result, ensure_ascii=False, indent=2),
    }
    return prepared(macro(_TEMPLATE, "whole_result")).text(holes)
