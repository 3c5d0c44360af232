"""The pages for the projector."""

from flask import render_template, request

from ...web.errors import refuse
from ...web.i18n import _
from .. import teacher_view
from ..logic.names import whole_number
from ..missions.outcomes import WON
from ..missions.results import MissionResults
from ..state import classes
from .routes import for_teachers


@for_teachers.get("/rooms/<room:id>/projector")
def projector(id: str) -> str:
    return render_template("classroom/projector.html", view=teacher_view.of(classes().room(id)))


@for_teachers.get("/rooms/<room:id>/replay")
def replay(id: str) -> str:
    """A run is named by how it came out, so that not even the address tells whose it is."""
    room = classes().room(id)
    results = MissionResults(room, whole_number(request.args.get("question")) or 1)
    group, place = request.args.get("of", WON), whole_number(request.args.get("n")) or 0
    harness, outcome = results.run(group, place) or refuse(
        404, "no_run", _("No harness in this room came out that way.")
    )
    return render_template(
        "classroom/missions/replay.html",
        results=results,
        group=group,
        place=place,
        harness=harness,
        outcome=outcome,
        day=results.asked.day_to_show(harness, outcome.first_day_of(group)),
    )
