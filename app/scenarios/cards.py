"""A decision as HTML, for a view that has no template of its own to call the macros from."""

from markupsafe import Markup

from ..bridge import core
from ..web.templating import macro


def render_card(decision: core.explain.trace.Decision) -> Markup:
    return macro("components/card.html", "card")(decision)


def render_path(decision: core.explain.trace.Decision) -> Markup:
    return macro("components/path.html", "path")(decision)
