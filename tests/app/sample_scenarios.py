"""Scenarios and addresses that the page tests share."""

import hashlib

from core.chapters import all_chapters
from core.formats import links
from core.model.examples import examples_of
from core.model.paths import put_all

READY = ("ready_for_isolated_example", "memory_skill_boundary_ready")
STALE = ("needs_refresh", "evidence_freshness_stale")


def example(number, changes=None):
    """The chapter's first example, with a value put at each path."""
    return put_all(examples_of(all_chapters()[number])[0].scenario, changes or {})


def stale():
    return example(37, {"evidence.freshness": "stale"})


def token_of(number, scenario, pinned=None):
    document = {"kind": "scenario", "chapter": number, "scenario": scenario}
    return links.encode(document | ({"kind": "comparison", "pinned": pinned} if pinned else {}))


def address(number, scenario, page="", pinned=None):
    return f"/chapters/{number}{page}?s={token_of(number, scenario, pinned)}"


def scenario_in(token):
    return links.decode(token, "scenario", "comparison")["scenario"]


def shown(page):
    """The scenario that the page's card is about, whether or not it has a link."""
    if boxes := page.all("#link"):
        return scenario_in(boxes[0]["value"].partition("s=")[2])
    return page.click("download").response.json


def noise(length):
    """Text that does not compress away."""
    return hashlib.shake_128().hexdigest(length // 2)
