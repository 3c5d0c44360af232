"""Scenarios for the pages benchmark, and what a browser would send and fetch for a page."""

import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode, urljoin

from bs4 import BeautifulSoup, Tag

import core
from core.model.chapter import Chapter
from core.model.examples import examples_of, retell, stories_of

# Stands in one text of a scenario. Each request has another number there, so no cache can help.
MARK = "zqxmark"
_IMPORT = re.compile(r"""(?:\bfrom|^import)\s*["'](\.[^"']+)["']""", re.MULTILINE)


def page_path(chapter: Chapter[Any], scenario: Any) -> str:
    document = {"kind": "scenario", "chapter": chapter.number, "scenario": scenario}
    return f"/chapters/{chapter.number}?s={core.formats.links.encode(document)}"


def marked_scenarios(chapter: Chapter[Any]) -> list[Any]:
    """Each example, the stories taking turns, with the mark where it changes no decision."""
    stories, marked = stories_of(chapter), []
    for index, example in enumerate(examples_of(chapter)):
        scenario = retell(example.scenario, stories[index % len(stories)])
        tries = (retell(scenario, {text: f"{text}-{MARK}"}) for text in _texts(chapter, scenario))
        same = (tried for tried in tries if _code(chapter, tried) == _code(chapter, scenario))
        marked.append(next(same, scenario))
    return marked


def numbered(data: Any, number: int) -> Any:
    return json.loads(json.dumps(data).replace(MARK, str(number)))


def with_rows(chapter: Chapter[Any], count: int) -> Any:
    """An example with its first list of rows grown to `count`, or None if there are no rows."""
    tables = [field for field in chapter.schema.walk() if field.kind == "rows"]
    found = [
        (example.scenario, table, rows)
        for table in tables
        for example in examples_of(chapter)
        if isinstance(rows := core.model.paths.get(example.scenario, table.pattern), list) and rows
    ]
    if not found:
        return None
    scenario, table, rows = found[0]
    grown = list(rows)
    while len(grown) < count:
        row = rows[len(grown) % len(rows)]
        unique = [key for key, field in table.item.children.items() if field.unique or key == "id"]
        grown.append(row | {key: f"row-{len(grown)}" for key in unique})
    return core.model.paths.put(scenario, table.pattern, grown)


def posted_form(page: bytes) -> bytes:
    """The scenario's form, as a browser would post it."""
    controls = BeautifulSoup(page, "html.parser").select("form#scenario [name]:not([disabled])")
    if not controls:
        raise LookupError("The page has no form#scenario.")
    return urlencode(
        [(str(tag["name"]), value) for tag in controls for value in _values(tag)]
    ).encode()


def needed_by(path: str, body: bytes) -> list[str]:
    """The addresses that a browser fetches at once for a page or a script."""
    if path.partition("?")[0].endswith(".js"):
        found = _IMPORT.findall(body.decode())
    elif path.startswith("/static/"):
        found = []
    else:
        soup = BeautifulSoup(body, "html.parser")
        links = soup.select("link:is([rel=stylesheet], [rel~=icon], [rel$=preload])")
        found = [tag["href"] for tag in links]
        found += [tag["src"] for tag in soup.select("script[src], img[src]:not([loading=lazy])")]
    return [urljoin(path, address) for address in found if not address.startswith("data:")]


def _code(chapter: Chapter[Any], scenario: Any) -> Any:
    return chapter.evaluate(scenario)[chapter.code_key]


def _texts(chapter: Chapter[Any], scenario: Any) -> Iterator[str]:
    for field in chapter.schema.walk():
        if field.kind in ("text", "long_text"):
            value = core.model.paths.get(scenario, field.pattern.replace("*", "0"))
            if value and isinstance(value, str):
                yield value


def _values(control: Tag) -> list[str]:
    if control.name == "textarea":
        return [control.get_text().removeprefix("\n")]
    if control.name == "select":
        chosen = control.select("option[selected]") or control.select("option")[:1]
        return [str(option.get("value", option.get_text())) for option in chosen]
    if control.name != "input" or control.get("type") in ("submit", "button", "file"):
        return []
    if control.get("type") in ("checkbox", "radio"):
        return [str(control.get("value", "on"))] if control.has_attr("checked") else []
    return [str(control.get("value", ""))]
