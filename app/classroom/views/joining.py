"""Joining a room by its code or its link, and moving a seat to another browser."""

import hmac
import re
from urllib.parse import unquote

from flask import Response, make_response, render_template, request, url_for

from ...web import addresses
from ...web.i18n import _
from .. import phrases
from ..access import guards, seat_codes
from ..access.keys import new_key
from ..logic import names
from ..state import ROOM_ID, classes
from ..storage.records import Refused, Room, Student
from .routes import for_anyone


class NotYet(Exception):
    """The form is shown again, with a message for each field at fault."""

    def __init__(self, status: int, **errors: str) -> None:
        self.status, self.errors = status, errors


@for_anyone.route("/join", methods=["GET", "POST"])
@for_anyone.route("/join/<room:id>", methods=["GET", "POST"])
def join(id: str | None = None) -> Response:
    room = classes().recent_room(id) if id else None
    if code := seat_codes.read(request.form.get("code", "")):
        return addresses.redirect_to(url_for(".move", code=str(code)))
    status, errors = 200, {}
    try:
        if request.method == "POST":
            room = room or _room_named(request.form.get("code", ""))
        if room:
            classes().guesses.knows(guards.address(), room.code)
        if room and request.method == "POST":
            _take_seat(room)
            return addresses.redirect_to(url_for(".room", id=room.id))
    except NotYet as reason:
        status, errors = reason.status, reason.errors
    page = render_template(
        "classroom/join.html",
        room=room,
        seated=_seated_in(room) if room else None,
        occasion=new_key(),
        typed=request.values,
        errors=errors,
    )
    return make_response(page, status)


@for_anyone.route("/join/move", methods=["GET", "POST"])
def move() -> Response:
    """A link only fills the form in, as a chat app may open it for a preview."""
    typed, status, errors = request.values.get("code", ""), 200, {}
    if request.method == "POST":
        try:
            return addresses.redirect_to(url_for(".room", id=_move_seat(typed).id))
        except NotYet as reason:
            status, errors = reason.status, reason.errors
    return make_response(render_template("classroom/move.html", typed=typed, errors=errors), status)


@for_anyone.post("/join/leave")
def leave() -> Response:
    """For a shared computer. The answers stay with the student who gave them."""
    guards.renew_browser()
    return addresses.redirect_to(url_for(".join"))


def _room_named(typed: str) -> Room:
    if link := re.search(f"/join/({ROOM_ID})", unquote(typed[:2000])):
        room = classes().store.rooms.get(link[1])
        if room is None:
            raise NotYet(404, code=phrases.not_admitted(Refused.GONE))
        return room
    if not (code := names.read_code(typed)):
        raise NotYet(400, code=_("%(field)s is needed.", field=_("Room code")))
    _require_a_guess_left(code)
    room = classes().store.rooms.with_code(code)
    if room is None:
        raise _missed(_("No room has this code. Check it against the screen."))
    return room


def _require_a_guess_left(code: str) -> None:
    if not classes().guesses.may_try(guards.address(), guards.browser_in(""), code):
        raise NotYet(429, code=_("Too many wrong codes. Wait a little, or scan the QR code."))


def _missed(message: str) -> NotYet:
    classes().guesses.missed(guards.address(), guards.browser_in(""))
    return NotYet(404, code=message)


def _seated_in(room: Room, secret: str | None = None) -> Student | None:
    return classes().student(room, guards.browser_in(room.id, secret))


def _take_seat(room: Room) -> None:
    """Only a form that named the student who is seated here, with `occasion`, may replace them."""
    student, occasion, secret = _seated_in(room), request.form.get("occasion"), None
    # "Join as someone else" may be pressed by a namesake, who differs only in a number, if at all.
    if student and _is_typed(student) and (student.number or not occasion):
        return
    if occasion:
        secret = guards.next_secret(f"{occasion} {request.form.get('name')}")
    elif student:
        raise NotYet(200)
    name, number = _typed_in(room)
    if not classes().joins.take(guards.browser_in("")):
        raise NotYet(429, room=_("Too many tries. Wait a little, then try again."))
    is_in_doubt = number and request.form.get("repeated") != number and not _seated_in(room, secret)
    if is_in_doubt and classes().store.students.has_number(room.id, number):
        raise NotYet(409, repeated=number)
    browser = guards.browser_in(room.id, secret)
    seated = classes().store.students.join(room.id, browser, name, number)
    if isinstance(seated, Refused):
        raise NotYet(403, room=phrases.not_admitted(seated))
    if secret:
        guards.renew_browser(secret)
    if not _is_typed(seated):
        # Another tab has joined meanwhile.
        raise NotYet(200)


def _is_typed(student: Student) -> bool:
    name, number = (names.tidy(request.form.get(field, "")) for field in ("name", "number"))
    return name == student.name and student.number in ("", number)


def _typed_in(room: Room) -> tuple[str, str]:
    name = names.tidy(request.form.get("name", ""))
    number = names.tidy(request.form.get("number", "")) if room.asks_number else ""
    problems = {"name": names.problem(name, _("Your name"))}
    if room.asks_number and "number" in request.form:
        problems["number"] = names.problem(number, _("Student number"))
    if errors := {field: problem for field, problem in problems.items() if problem}:
        raise NotYet(400, **errors)
    if room.asks_number and not number:
        # The form that takes a code has no such field.
        raise NotYet(200)
    return name, number


def _move_seat(typed: str) -> Room:
    code, students = seat_codes.read(typed), classes().store.students
    wrong = _("No seat has this code. It changes when the seat moves; the teacher can look it up.")
    _require_a_guess_left(str(code))
    room = classes().store.rooms.with_code(code.room_code) if code else None
    if not code or not room:
        raise _missed(wrong)
    other = _seated_in(room)
    secret = guards.next_secret(str(code)) if other and other.seat != code.seat else None
    here = guards.browser_in(room.id, secret)
    there = students.browsers(room.id, code.seat, code.seat).get(code.seat)
    if there != here:
        if not there or not hmac.compare_digest(
            code.secret, seat_codes.of(room.code, code.seat, there).secret
        ):
            raise _missed(wrong)
        students.move(room.id, there, here)
    if secret:
        guards.renew_browser(secret)
    return classes().room(room.id)
