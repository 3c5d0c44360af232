"""Finds the link in pasted text, which may have been made on another host or port."""

import re
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote

from flask import current_app, request
from werkzeug.exceptions import HTTPException

from ...bridge import core
from ...web.addresses import Link
from ...web.errors import Refusal
from ...web.messages import UNUSABLE_LINK, link_message
from ..chapter_lookup import chapter_numbered
from .reading import Unreadable

_LINK = re.compile(r"(?P<path>[\w/.:%~-]{0,500})\?(?P<query>[^\s#?]{0,200}[&;])?s=$", re.ASCII)
_TOKEN_START = re.compile(r"[?&;]s=")
_MOST_TOKENS = 8
# Each mail scanner on a link's way escapes it once more.
_MOST_WRAPPINGS = 4
# Proofpoint writes `-` for `%`, and `_` for `/`.
_PROOFPOINT = re.compile(r"(?<=/v2/url\?u=)https?-3A[\w.-]++")
_SIGN_OF_LINK = re.compile(r"https?(?::|%)|[?&;]s=|\A\s*+[0-9]++[a-zA-Z][\w-]{10}")
# Far more than any link, and little enough to search in bounded memory.
_MOST_CHARACTERS = 2 * core.model.limits.MAX_BYTES
_USUAL_PAGES = {"exercise": "/practice/exercise", "set": "/practice/set", "build": "/shell/build"}


class PastedLink(NamedTuple):
    # Before the query. A bare token has none.
    address: str
    # Those before the token.
    parameters: dict[str, str]
    document: dict[str, Any]


def is_link(typed: str) -> bool:
    """Whether the text is meant as a link, whole or not. An object may hold links of its own."""
    return "{" not in typed and "｛" not in typed and bool(_SIGN_OF_LINK.search(typed))


def document_in(typed: str) -> dict[str, Any]:
    """What the link holds. Raises DamagedLink or TooLarge."""
    return first_link(typed).document


def same_link_here(typed: str) -> Link:
    """The link's own page on this copy. Its host is never contacted. Raises Unreadable."""
    try:
        link = first_link(typed)
        return _link_here(link.address, link.document)
    except UNUSABLE_LINK as error:
        raise Unreadable(link_message(error)) from error
    except Refusal as error:
        raise Unreadable(error.message) from error


def _link_here(address: str, document: dict[str, Any]) -> Link:
    page = _own_page(address)
    if type(document.get("chapter")) is int:
        chapter = chapter_numbered(document["chapter"])
        page = page or f"/chapters/{chapter.number}"
    if page is None and re.fullmatch("[a-z-]+", str(document.get("mission", ""))):
        page = f"/missions/{document['mission']}"
    if page is None and document["kind"] == "attack":
        level = str(document.get("level", "challenge"))
        page = f"/shell/{level}" if re.fullmatch("[a-z-]+", level) else None
    page = page or _USUAL_PAGES.get(document["kind"])
    if page is None:
        raise core.formats.links.DamagedLink
    return Link(request.script_root + page, core.formats.links.encode(document))


def first_link(typed: str) -> PastedLink:
    """Raises DamagedLink or TooLarge."""
    # Mail programs wrap long links, and some services put them inside a link with its own `s`.
    text = "".join(typed[:_MOST_CHARACTERS].split())
    for _wrapping in range(_MOST_WRAPPINGS):
        text = _PROOFPOINT.sub(lambda link: link[0].replace("-", "%").replace("_", "/"), text)
        text = unquote(text)
    starts = [match.end() for match in islice(_TOKEN_START.finditer(text), _MOST_TOKENS)] or [0]
    for start in starts[:-1]:
        with suppress(core.formats.links.DamagedLink):
            return _link_at(text, start)
    return _link_at(text, starts[-1])


def _link_at(text: str, start: int) -> PastedLink:
    document = core.formats.links.decode(
        core.formats.links.leading_token(text[start:]), *core.formats.links.KINDS
    )
    if not (before := _LINK.search(text[:start][-700:])):
        return PastedLink("", {}, document)
    return PastedLink(before["path"], dict(parse_qsl(before["query"] or "")), document)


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
