"""A decision's card."""

from functools import cache
from importlib.resources import files

from markupsafe import Markup

from ...bridge import core
from ...web.i18n import words_of
from ...web.stencils import prepared
from ...web.templating import environment, macro
from ..course import Chapter

Decision = core.explain.trace.Decision


def render_card(decision: Decision, element_id: str = "decision", more: str = "") -> Markup:
    """`more` is markup that follows what every card says."""
    words, chapter = words_of(decision.chapter), decision.chapter
    holes = {
        "id": element_id,
        "code": decision.code,
        "why": paragraphs(core.explain.sentences.why(words, decision), "why"),
        "notes": paragraphs(core.explain.sentences.notes(words, decision), "note"),
        "more": more,
    }
    if partial := _partial_of(chapter):
        template = environment().get_template(partial)
        own = template.render(result=decision.result, decision=decision, words=words)
        holes["partial"] = Markup(own)
    return prepared(macro("components/card.html", "card"), words, decision.check).fill(holes)


def paragraphs(sentences: list[str], style: str) -> Markup:
    if not sentences:
        return Markup()
    stencil = prepared(macro("components/card.html", "paragraph"), style)
    return Markup("".join([stencil.text({"text": sentence}) for sentence in sentences]))


@cache
def _partial_of(chapter: Chapter) -> str | None:
    folder = files(str(chapter.package))
    return f"own/{folder.name}/card.html" if folder.joinpath("card.html").is_file() else None
