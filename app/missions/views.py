"""The missions' routes."""

from dataclasses import replace

from flask import Blueprint, Response, make_response, render_template, request

from ..scenarios.exercises import scenario_link
from ..scenarios.progress import Win, keep_progress, read_progress
from ..web import addresses
from ..web.errors import error_response, posted_json
from ..web.i18n import language
from ..web.transport import json_response
from .attempt import Attempt
from .changes import changes, digits_of
from .listing import listing
from .reading import NotInMission, engine, mission_named, settings_of
from .saving import saved_page

blueprint = Blueprint("missions", __name__)
blueprint.add_app_template_global(scenario_link)


@blueprint.get("/missions")
def index() -> str:
    return render_template("missions/index.html", progress=read_progress())


@blueprint.get("/missions/<id>")
def mission(id: str) -> Response:
    attempt = Attempt.of_request(mission_named(id))
    run, before = attempt.play(attempt.day), request.args.get("was", "")
    changed = changes(run, before)
    page = render_template(
        "missions/mission.html",
        attempt=attempt,
        run=run,
        changes=changed,
        was=before if changed else "",
        now=digits_of(run),
    )
    return make_response(page)


@blueprint.post("/missions/<id>")
def change(id: str) -> Response:
    """Leads to the address of the new harness or day. The page's script follows it there too."""
    before = Attempt.of_request(mission_named(id))
    attempt = before.after_form()
    is_new = attempt.settings != before.settings
    was = request.form.get("now" if is_new else "was", "")[:100]
    response = addresses.see(attempt.link(was or None), "#stage" if "day" in request.form else "")
    # Opening someone else's winning link, and looking at its days, is no win.
    if is_new and (run := attempt.play()).won:
        progress = read_progress()
        if progress.wins.get(id) != "par":
            wins: dict[str, Win] = {**progress.wins, id: "par" if run.at_par else "won"}
            keep_progress(response, replace(progress, wins=wins))
    return response


@blueprint.route("/missions/<id>/save", methods=["GET", "POST"])
def save(id: str) -> Response:
    attempt = Attempt.of_request(mission_named(id)).after_form()
    page = saved_page(attempt.play(*(day.id for day in attempt.mission.days)), attempt.settings)
    disposition = f'attachment; filename="{attempt.mission.id}.html"'
    return Response(page, mimetype="text/html", headers={"Content-Disposition": disposition})


@blueprint.get("/api/missions")
def api_list() -> Response:
    return json_response(listing())


@blueprint.post("/api/missions/<id>/run")
def api_run(id: str) -> Response:
    chosen = mission_named(id)
    settings = settings_of(chosen, posted_json())
    return json_response(engine.play_settings(chosen, settings, language.get()).plain())


@blueprint.errorhandler(NotInMission)
def _not_in_mission(error: NotInMission) -> Response:
    return error_response(
        404 if error.code == "unknown_mission" else 400, error.code, error.message
    )
