"""Joining a room, by its code or by its link."""

from flask import Response, make_response, render_template, request, url_for

from ...web.i18n import _
from .. import names, phrases
from ..access import guards
from ..state import classes
from ..storage.records import Refused, Room
from .routes import for_anyone


class NotYet(Exception):
    """The form is shown again, with a message for each field at fault."""

    def __init__(self, status: int, **errors: str) -> None:
        self.status, self.errors = status, errors


@for_anyone.route("/join", methods=["GET", "POST"])
@for_anyone.route("/join/<room:id>", methods=["GET", "POST"])
def join(id: str | None = None) -> Response:
    room = classes().recent_room(id) if id else None
    status, errors = 200, {}
    try:
        if request.method == "POST":
            room = room or _room_with_code(names.read_code(request.form.get("code", "")))
        if room:
            classes().guesses.knows(guards.address(), room.code)
            if _has_seat(room):
                return guards.redirect_to(url_for(".room", id=room.id))
    except NotYet as reason:
        status, errors = reason.status, reason.errors
    page = render_template("classroom/join.html", room=room, typed=request.values, errors=errors)
    return make_response(page, status)


@for_anyone.post("/join/leave")
def leave() -> Response:
    """For a shared computer. The answers stay with the student who gave them."""
    guards.renew_browser()
    return guards.redirect_to(url_for(".join"))


def _room_with_code(code: str) -> Room:
    if not code:
        raise NotYet(400, code=_("%(field)s is needed.", field=_("Room code")))
    guesses, who = classes().guesses, (guards.address(), guards.browser_in(""))
    if not guesses.may_try(*who, code):
        raise NotYet(429, code=_("Too many wrong codes. Wait a little, or scan the QR code."))
    room = classes().store.rooms.with_code(code)
    if room is None:
        guesses.missed(*who)
        raise NotYet(404, code=_("No room has this code. Check it against the screen."))
    return room


def _has_seat(room: Room) -> bool:
    browser = guards.browser_in(room.id)
    if classes().student(room, browser):
        return True
    if request.method != "POST":
        return False
    name, number = _typed_in(room)
    if not classes().joins.take(guards.browser_in("")):
        raise NotYet(429, room=_("Too many tries. Wait a little, then try again."))
    seated = classes().store.students.join(room.id, browser, name, number)
    if isinstance(seated, Refused):
        raise NotYet(403, room=phrases.not_admitted(seated))
    return True


def _typed_in(room: Room) -> tuple[str, str]:
    name = names.tidy(request.form.get("name", ""))
    number = names.tidy(request.form.get("number", "")) if room.asks_number else ""
    problems = {"name": names.problem(name, _("Your name"))}
    if room.asks_number:
        problems["number"] = names.problem(number, _("Student number"))
    if errors := {field: problem for field, problem in problems.items() if problem}:
        raise NotYet(400, **errors)
    return name, number
