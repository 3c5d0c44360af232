"""A decision as HTML: its card and its path, for any page that shows one."""

from functools import cache
from importlib.resources import files

from flask import current_app
from markupsafe import Markup

from .bridge import core
from .course import Chapter
from .i18n import words_of
from .rendering import macro
from .stencils import prepared

Decision = core.trace.Decision
Step = core.trace.Step

_PATH = "components/path.html"
_APPLIED = ("decided", "fate", "also")
_MOST_READS = 8
_READ_HOLES = [str(number) for number in range(_MOST_READS)]


def render_card(decision: Decision, element_id: str = "decision", more: str = "") -> Markup:
    """`more` is markup that follows what every card says."""
    words, chapter = words_of(decision.chapter), decision.chapter
    holes = {
        "id": element_id,
        "code": decision.code,
        "why": _paragraphs(core.wording.why(words, decision), "why"),
        "notes": _paragraphs(core.wording.notes(words, decision), "note"),
        "more": more,
    }
    if partial := _partial_of(chapter):
        template = current_app.jinja_env.get_template(partial)
        own = template.render(result=decision.result, decision=decision, words=words)
        holes["partial"] = Markup(own)
    return prepared(macro("components/card.html", "card"), words, decision.check).fill(holes)


def render_path(decision: Decision, *, links_to_form: bool = False) -> Markup:
    words, schema, scenario = words_of(decision.chapter), decision.chapter.schema, decision.scenario
    step_macro, anchor = macro(_PATH, "step"), _outside_maps if links_to_form else None
    shown: dict[str, str] = {}

    def step_html(step: Step) -> str:
        reads = tuple((step.reads or step.fields)[:_MOST_READS])
        holes = {}
        for name, path in zip(_READ_HOLES, reads, strict=False):
            if path not in shown:
                value, field = core.paths.get(scenario, path), core.fields.find(schema, path)
                shown[path] = words.show(value, field)
            holes[name] = shown[path]
        if len(step.reads) > _MOST_READS:
            more = len(step.reads) - _MOST_READS
            holes["more"] = prepared(macro(_PATH, "more_reads"), more).fill({})
        if step.state in ("also", "fate"):
            holes["why"] = _paragraphs(core.wording.why(words, decision, step), "why")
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

    def loop_html(loop: core.trace.Loop) -> str:
        rows = Markup("".join([row_html(number, steps) for number, steps in enumerate(loop.rows)]))
        stencil = prepared(macro(_PATH, "inner_table"), words, loop.table, bool(rows))
        return stencil.text({"rows": rows})

    parts = [step_html(e) if isinstance(e, Step) else loop_html(e) for e in decision.outline()]
    return Markup(f'<ol class="path">{"".join(parts)}</ol>')


def _outside_maps(schema: core.fields.Field, path: str) -> str:
    """A map's entries have no fixed place in the form, so a path into one leads to the map."""
    reached = ""
    for step in core.paths.split(path):
        if core.fields.find(schema, reached).kind is core.fields.Kind.MAP:
            break
        reached = core.paths.join(reached, step)
    return reached


def _paragraphs(sentences: list[str], style: str) -> Markup:
    if not sentences:
        return Markup()
    stencil = prepared(macro("components/card.html", "paragraph"), style)
    return Markup("".join([stencil.text({"text": sentence}) for sentence in sentences]))


@cache
def _partial_of(chapter: Chapter) -> str | None:
    folder = files(str(chapter.package))
    return f"chapters/{folder.name}/card.html" if folder.joinpath("card.html").is_file() else None
