"""The teacher's home page, and opening a room."""

import re
from collections.abc import Mapping

from flask import Response, abort, current_app, g, make_response, render_template, request, url_for

from ...bridge import core
from ...common import curricula, reader
from ...common.chapter_lookup import chapter_numbered
from ...common.reader.pasted_link import document_in
from ...sets import stage_with_set_file
from ...web import addresses, workers
from ...web.errors import refuse
from ...web.i18n import _
from ...web.messages import UNUSABLE_LINK, link_message
from .. import agenda, phrases
from ..access import reach
from ..access.form_ids import named_id
from ..access.keys import digest
from ..logic import names
from ..logic.ids import ID_PATTERN, new_id
from ..state import classes
from ..storage.records import CONTEST, MISSION, Course, Phase, Room
from .routes import for_teachers


@for_teachers.get("")
def home(**errors: str) -> str:
    if reach.assistant():
        # They come here only with a link or file that is no use, and must not see the lists.
        refuse(400, "unusable", " ".join(errors.values()))
    offered = curricula.offered_curricula().values()
    taught = [each for each in offered if each and each.curriculum.holds_answers]
    return render_template(
        "classroom/home.html",
        chapters=core.chapters.all_chapters().entries.values(),
        missions=core.missions.all_missions().entries.values(),
        curricula=taught,
        courses=classes().store.courses.all(),
        rooms=[(room, size) for room, size in classes().store.rooms.all() if not room.course],
        in_contest=classes().store.rooms.in_contest(),
        link=request.form.get("link", ""),
        errors=errors,
    )


@for_teachers.route("/new", methods=["GET", "POST"])
def new() -> Response:
    notes: list[str] = []
    if "s" in request.values:
        plan = agenda.in_link(addresses.linked_document(*core.formats.links.KINDS, CONTEST))
    elif number := names.whole_number(request.args.get("chapter")):
        plan = workers.run(agenda.of_ready_set, chapter_numbered(number).number)
    elif "contest" in request.args:
        plan = agenda.of_contest()
    elif "mission" in request.args:
        plan = agenda.of_mission(request.args["mission"], 404)
    elif "week" in request.args and (course := _course_named(request.args.get("course", ""))):
        week = names.whole_number(request.args["week"]) or 0
        plan = agenda.in_link(agenda.set_of_stage(stage_with_set_file(course.route, week)))
    elif "link" in request.form:
        try:
            plan = agenda.in_link(document_in(request.form["link"]))
        except UNUSABLE_LINK as error:
            return make_response(home(link=link_message(error)), 400)
    elif "file" in request.files:
        raw = request.files["file"].read(reader.MAX_RAW_BYTES + 1)
        try:
            plan, notes = workers.run(agenda.of_file, raw)
        except reader.Unreadable as error:
            return make_response(home(file=error.message), 400)
    else:
        return addresses.redirect_to(url_for(".home"))
    return make_response(_form(plan, _offered(plan), notes=notes))


@for_teachers.post("/rooms")
def open_room() -> Response:
    form, document = request.form, addresses.linked_document("set", MISSION, CONTEST)
    id = named_id()
    plan, title = agenda.in_link(document, _seed(id)), names.tidy(form.get("title", ""))
    course, week = _course_named(form.get("course", "")), names.tidy(form.get("week", ""))
    problems = {
        "title": names.problem(title, _("Room name"), names.MAX_TITLE),
        "week": names.week_problem(week) if course else None,
    }
    if any(problems.values()):
        return make_response(_form(plan, {"title": ""} | form.to_dict(), problems), 400)
    classes().store.rooms.open(
        title,
        plan.questions,
        self_paced=form.get("pace") == "self" and document["kind"] != CONTEST,
        asks_number="asks_number" in form or course is not None,
        id=id,
        course=course,
        week=(names.whole_number(week) or course.this_week) if course else None,
    )
    _compile_templates()
    return addresses.redirect_to(url_for(".room", id=id))


@for_teachers.post("/rooms/<room:id>/ask")
def ask(id: str) -> Response:
    """Puts questions to a class that has already joined."""
    room, steps = classes().room(id), names.whole_number(request.form.get("steps"))
    if room.self_paced or steps is None:
        abort(400)
    plan = agenda.in_link(
        addresses.linked_document("set", MISSION, CONTEST), _seed(f"{id} {steps}")
    )
    added = plan.questions
    moved = classes().store.rooms.ask(id, steps, added)
    room = classes().room(id)
    # After a double click, the first half has asked it.
    is_open = room.vote and classes().document(room, room.position.question) == added[0].document
    if moved or is_open:
        return addresses.redirect_to(url_for(".room", id=id))
    late = _("That room has moved on since this page was opened, so nothing was asked. Ask again.")
    return make_response(_form(plan, _offered(plan), notes=[late]), 409)


def _offered(plan: agenda.Agenda) -> dict[str, str]:
    where = {name: request.values.get(name, "") for name in ("course", "week")}
    return {"title": plan.title, **where}


def _course_named(id: str) -> Course | None:
    """An assistant's rooms are always their course's."""
    who = reach.assistant()
    if who and id not in ("", who.course):
        reach.teachers_only()
    if not (id := who.course if who else id):
        return None
    course = classes().store.courses.get(id) if re.fullmatch(ID_PATTERN, id) else None
    reach.require_not_archived(course := course or phrases.no_course())
    return course


def _is_live_and_within_reach(room: Room) -> bool:
    who = reach.assistant()
    is_live = not room.self_paced and room.position.phase != Phase.ENDED
    return is_live and (not who or room.course == who.course)


def _seed(occasion: str) -> str:
    """Of unseen days or a deal. A double click gives the same, and no student can work it out."""
    return digest(f"unseen days {occasion}", g.secret)


def _compile_templates() -> None:
    """Now, and not when a whole class is waiting for one."""
    for name in current_app.jinja_env.list_templates(["html"]):
        if name.startswith(("classroom/", "components/", "missions/", "own/", "shell/")):
            current_app.jinja_env.get_template(name)


def _form(
    plan: agenda.Agenda,
    typed: dict[str, str],
    problems: Mapping[str, str | None] = {},
    notes: list[str] | None = None,
) -> str:
    rooms = (room for room, _size in classes().store.rooms.all())
    return render_template(
        "classroom/new.html",
        plan=plan,
        link=addresses.Link(url_for(".new"), plan.token),
        id=new_id(),
        typed=typed,
        problems=problems,
        courses=reach.open_courses(),
        notes=notes or [],
        live=[room for room in rooms if _is_live_and_within_reach(room)],
    )
