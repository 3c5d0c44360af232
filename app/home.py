"""The course map, the glossary, and the box that opens a link from another copy of the lab."""

import re
import tomllib
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from flask import Blueprint, Response, current_app, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from . import urls
from .bridge import core
from .i18n import _
from .messages import limit_message, link_message

blueprint = Blueprint("home", __name__)

_LINK = re.compile(r"(?P<path>[\w/.:%~-]{0,500})\?(?:[^\s#]{0,200}[&;])?s=$", re.ASCII)
_TOKEN_START = re.compile(r"[?&;]s=")
_MOST_TOKENS = 4
_KINDS = ("scenario", "comparison", "exercise", "set")


# The language switch and a reload ask for the address at which a link was refused.
@blueprint.get("/open")
@blueprint.get("/")
def index() -> str:
    return render_template("home.html", typed="", error="")


@blueprint.get("/glossary")
def glossary() -> str:
    return render_template("glossary.html", terms=_terms())


@blueprint.post("/open")
def open_link() -> Response:
    typed = request.form.get("link", "")
    try:
        return urls.see(_same_link_here(typed))
    except core.links.DamagedLink as damage:
        error = link_message(damage) if typed.strip() else _("Paste a link first.")
    except core.limits.TooLarge as excess:
        error = limit_message(excess)
    return make_response(render_template("home.html", typed=typed, error=error), 400)


def _same_link_here(typed: str) -> urls.Link:
    """The link's own page on this copy. Its host is never contacted."""
    # Mail programs wrap long links, and some services put them inside a link with its own `s`.
    text = unquote("".join(typed.split()))
    starts = [match.end() for match in islice(_TOKEN_START.finditer(text), _MOST_TOKENS)] or [0]
    for start in starts[:-1]:
        with suppress(core.links.DamagedLink):
            return _link_at(text, start)
    return _link_at(text, starts[-1])


def _link_at(text: str, start: int) -> urls.Link:
    document = core.links.decode(core.links.leading_token(text[start:]), *_KINDS)
    before = _LINK.search(text[:start][-700:])
    page = _own_page(before["path"]) if before else None
    if page is None and type(document.get("chapter")) is int:
        page = _own_page(f"/chapters/{document['chapter']}")
    if page is None:
        raise core.links.DamagedLink
    return urls.Link(request.script_root + page, core.links.encode(document))


def _own_page(address: str) -> str | None:
    """The longest end of the address that is one of our pages: a proxy may have added a prefix."""
    routes = current_app.url_map.bind("")
    steps = address.split("/")
    for cut in range(1, len(steps)):
        path = "/" + "/".join(steps[cut:])
        try:
            endpoint, _arguments = routes.match(path, "GET")
        except HTTPException:
            continue
        if not endpoint.startswith("home.") and "//" not in path:
            return path
    return None


@cache
def _terms() -> list[dict[str, Any]]:
    text = Path(__file__).with_name("glossary.toml").read_text("utf-8-sig")
    return list(tomllib.loads(text)["terms"])
