"""The course map, the glossary, and the box that opens a link from another copy of the lab."""

import tomllib
from functools import cache, partial
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, make_response, render_template, request

from ..bridge import core
from ..scenarios.progress import read_progress
from ..scenarios.reader.pasted_link import same_link_here
from ..web import addresses
from ..web.i18n import _, language
from ..web.messages import UNUSABLE_LINK, link_message

blueprint = Blueprint("home", __name__)


# The language switch and a reload ask for the address at which a link was refused.
@blueprint.get("/open")
@blueprint.get("/")
def index() -> str:
    return render_template("home/index.html", typed="", error="")


@blueprint.get("/glossary")
def glossary() -> str:
    return render_template("home/glossary.html", terms=_terms())


@blueprint.post("/open")
def open_link() -> Response:
    typed = request.form.get("link", "")
    try:
        return addresses.see(same_link_here(typed))
    except UNUSABLE_LINK as fault:
        error = link_message(fault) if typed.strip() else _("Paste a link first.")
    return make_response(render_template("home/index.html", typed=typed, error=error), 400)


@blueprint.context_processor
def _front_door() -> dict[str, Any]:
    """The first mission's first day, with no harness to speak of."""
    mission = next(iter(core.missions.all_missions().values()))
    decide = partial(mission.gates, mission.read_settings({}))
    day = core.missions.engine.play_day(mission, mission.days[0], decide, language.get())
    return {"first_mission": mission, "bad_day": day, "progress": read_progress()}


@cache
def _terms() -> list[dict[str, Any]]:
    text = Path(__file__).with_name("glossary.toml").read_text("utf-8-sig")
    return list(tomllib.loads(text)["terms"])
