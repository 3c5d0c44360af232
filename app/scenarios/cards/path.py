"""The way that a decision took through its chapter's checks."""

from functools import cache
from typing import Any

from markupsafe import Markup

from ...bridge import core
from ...web.i18n import words_of
from ...web.stencils import prepared
from ...web.templating import macro
from .card import paragraphs

Decision = core.explain.trace.Decision
Step = core.explain.trace.Step

_PATH = "components/path.html"
_APPLIED = ("decided", "fate", "also")
_MOST_READS = 8
_READ_HOLES = [str(number) for number in range(_MOST_READS)]


def render_path(decision: Decision, *, links_to_form: bool = False) -> Markup:
    words, schema, scenario = words_of(decision.chapter), decision.chapter.schema, decision.scenario
    step_macro, anchor = macro(_PATH, "step"), _outside_maps if links_to_form else None
    shown: dict[str, str] = {}

    def step_html(step: Step) -> str:
        reads = tuple((step.reads or step.fields)[:_MOST_READS])
        holes = {}
        for name, path in zip(_READ_HOLES, reads, strict=False):
            if path not in shown:
                value, field = (
                    core.model.paths.get(scenario, path),
                    core.model.fields.find(schema, path),
                )
                shown[path] = _show(words, value, field)
            holes[name] = shown[path]
        if len(step.reads) > _MOST_READS:
            more = len(step.reads) - _MOST_READS
            holes["more"] = prepared(macro(_PATH, "more_reads"), more).fill({})
        if step.state in ("also", "fate"):
            holes["why"] = paragraphs(core.explain.sentences.why(words, decision, step), "why")
        return prepared(step_macro, words, step.check, step.state, reads, anchor).text(holes)

    def row_html(number: int, steps: list[Step]) -> str:
        end = next((step for step in steps if step.state in _APPLIED), steps[0])
        holes = {
            "number": str(number),
            "name": words.show(end.row_label),
            "steps": Markup("".join(map(step_html, steps))),
        }
        stencil = prepared(macro(_PATH, "row"), words, end.visit.table, end.check, end.state)
        return stencil.text(holes)

    def loop_html(loop: core.explain.trace.Loop) -> str:
        rows = Markup("".join([row_html(number, steps) for number, steps in enumerate(loop.rows)]))
        stencil = prepared(macro(_PATH, "inner_table"), words, loop.table, bool(rows))
        return stencil.text({"rows": rows})

    parts = [step_html(e) if isinstance(e, Step) else loop_html(e) for e in decision.outline()]
    return Markup(f'<ol class="path">{"".join(parts)}</ol>')


def _show(words: core.model.words.Words, value: Any, field: core.model.fields.Field) -> str:
    is_option = field.kind is core.model.fields.Kind.CHOICE and value in field.values
    if is_option or value is None or isinstance(value, bool):
        return _show_option(words, value, field)
    return words.show(value, field)


@cache
def _show_option(words: core.model.words.Words, value: Any, field: core.model.fields.Field) -> str:
    """What a radio button stands for is one of a few values, so it is worded once."""
    return words.show(value, field)


def _outside_maps(schema: core.model.fields.Field, path: str) -> str:
    """A map's entries have no fixed place in the form, so a path into one leads to the map."""
    reached = ""
    for step in core.model.paths.split(path):
        if core.model.fields.find(schema, reached).kind is core.model.fields.Kind.MAP:
            break
        reached = core.model.paths.join(reached, step)
    return reached
