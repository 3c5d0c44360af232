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
_MOST_READS = 8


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
    words, step_macro = words_of(decision.chapter), macro(_PATH, "step")
    anchor = _outside_maps if links_to_form else None

    def step_markup(step: Step) -> Markup:
        reads = tuple((step.reads or step.fields)[:_MOST_READS])
        holes = {str(number): _shown(words, decision, path) for number, path in enumerate(reads)}
        if len(step.reads) > _MOST_READS:
            holes["more"] = macro(_PATH, "more_reads")(len(step.reads) - _MOST_READS)
        if step.state in ("also", "fate"):
            holes["why"] = _paragraphs(core.wording.why(words, decision, step), "why")
        stencil = prepared(step_macro, words, step.check, step.state, reads, anchor)
        return stencil.fill(holes)

    parts = [
        step_markup(entry)
        if isinstance(entry, Step)
        else macro(_PATH, "inner_table")(words, entry, step_markup)
        for entry in decision.outline()
    ]
    return Markup('<ol class="path">' + "".join(parts) + "</ol>")


def _outside_maps(schema: core.fields.Field, path: str) -> str:
    """A map's entries have no fixed place in the form, so a path into one leads to the map."""
    reached = ""
    for step in core.paths.split(path):
        if core.fields.find(schema, reached).kind is core.fields.Kind.MAP:
            break
        reached = core.paths.join(reached, step)
    return reached


def _shown(words: core.words.Words, decision: Decision, path: str) -> str:
    field = core.fields.find(decision.chapter.schema, path)
    return words.show(core.paths.get(decision.scenario, path), field)


def _paragraphs(sentences: list[str], style: str) -> Markup:
    if not sentences:
        return Markup()
    stencil = prepared(macro("components/card.html", "paragraph"), style)
    return Markup("".join([stencil.fill({"text": sentence}) for sentence in sentences]))


@cache
def _partial_of(chapter: Chapter) -> str | None:
    folder = files(str(chapter.package))
    return f"chapters/{folder.name}/card.html" if folder.joinpath("card.html").is_file() else None
