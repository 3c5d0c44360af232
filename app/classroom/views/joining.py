"""Joining a room by its code or its link, and moving a seat to another browser."""

import re
from urllib.parse import unquote

from flask import Response, make_response, render_template, request, url_for

from ...web import addresses
from ...web.i18n import _
from .. import phrases
from ..access import guards, members, seat_codes
from ..logic import names
from ..logic.ids import ID_PATTERN
from ..state import classes
from ..storage.records import MEMBER_CODE_LENGTH, Refused, Room, Student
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
    if len(names.read_code(request.form.get("code", ""))) == MEMBER_CODE_LENGTH:
        # A student's own code. 307 sends the form on, so that the code is in no address.
        return Response(status=307, headers={"Location": url_for("courses.open.entrance")})
    status, errors = 200, {}
    try:
        if request.method == "POST":
            room = room or _room_named(request.form.get("code", ""))
        if room:
            classes().guesses.knows(guards.address(), room.code)
        if room and room.course:
            ask = 1 if _names_another(room.course) else None
            entrance = url_for("courses.open.enter_room", id=room.id, ask=ask)
            return addresses.redirect_to(addresses.in_language(entrance))
        if room and request.method == "POST":
            return _to_seat(room, _take_seat(room).seat)
    except NotYet as reason:
        status, errors = reason.status, reason.errors
    earlier = _earlier_seats(room) if room and request.method == "POST" else []
    if earlier:
        errors["repeated"] = names.identity(earlier[0].name, earlier[0].number)
    page = render_template(
        "classroom/join.html",
        room=room,
        seated=_seated_in(room) if room else None,
        signed_in=[] if room else members.signed_in_courses(),
        earlier=earlier,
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
            return _to_seat(*_move_seat(typed))
        except NotYet as reason:
            status, errors = reason.status, reason.errors
    return make_response(render_template("classroom/move.html", typed=typed, errors=errors), status)


def _to_seat(room: Room, seat: int) -> Response:
    return addresses.redirect_to(url_for(".room", id=room.id, whose=seat))


def _room_named(typed: str) -> Room:
    if link := re.search(f"/join/({ID_PATTERN})", unquote(typed[:2000])):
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


def _names_another(course: str) -> bool:
    """Whether the typed name is not that of the student who is signed in here."""
    typed, found = names.tidy(request.form.get("name", "")), members.signed_in(course)
    return bool(typed and found and names.folded(typed) != names.folded(found[0].name))


def _seated_in(room: Room) -> Student | None:
    return classes().student(room, guards.browser_in(room.id))


def _earlier_seats(room: Room) -> list[Student]:
    """Those of this browser that have the typed name and number."""
    set_aside = classes().store.students.set_aside_on(room.id, guards.browser_in(room.id))
    return [each for each in set_aside if _is_typed(each)]


def _take_seat(room: Room) -> Student:
    """Only a form that named the student who is seated here, in `instead_of`, may replace them."""
    form, student = request.form, _seated_in(room)
    replaces = bool(student and form.get("instead_of") == str(student.seat))
    # "Join as someone else" may be pressed by a namesake, who differs only in a number, if at all.
    if student and _is_typed(student) and (student.number or not replaces):
        return student
    if student and not replaces:
        raise NotYet(200)
    name, number = _typed_in(room)
    if not classes().joins.take(guards.browser_in("")):
        raise NotYet(429, room=_("Too many tries. Wait a little, then try again."))
    identity = names.identity(name, number)
    is_sure = form.get("repeated") == identity or bool(student and _is_typed(student))
    is_in_doubt = classes().has_joined(room, identity) and not is_sure
    back_to = names.whole_number(form.get("back_to"))
    earlier = {each.seat: each for each in _earlier_seats(room)}.get(back_to) if back_to else None
    # The other half of a double tap may have taken the seat just now.
    if not earlier and is_in_doubt and _seated_in(room) == student:
        raise NotYet(409, repeated=identity)
    seated = _seat(room, name, number, student, earlier)
    if not _is_typed(seated):
        # Another tab has joined meanwhile.
        raise NotYet(200)
    return seated


def _seat(
    room: Room, name: str, number: str, replaced: Student | None, earlier: Student | None
) -> Student:
    students, browser = classes().store.students, guards.browser_in(room.id)
    if replaced or earlier:
        leaving, back_to = (each.seat if each else None for each in (replaced, earlier))
        seated = students.change_over(room.id, browser, name, number, leaving, back_to)
        # Or this server's cache would name the student before.
        classes().room(room.id)
    else:
        seated = students.join(room.id, browser, name, number)
    if isinstance(seated, Refused):
        raise NotYet(403, room=phrases.not_admitted(seated))
    return seated


def _is_typed(student: Student) -> bool:
    name, number = (
        names.folded(names.tidy(request.form.get(field, ""))) for field in ("name", "number")
    )
    return name == names.folded(student.name) and names.folded(student.number) in ("", number)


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


def _move_seat(typed: str) -> tuple[Room, int]:
    code, students = seat_codes.read(typed), classes().store.students
    wrong = _("No seat has this code. It changes when the seat moves; the teacher can look it up.")
    _require_a_guess_left(str(code))
    room = classes().store.rooms.with_code(code.room_code) if code else None
    if not code or not room or room.course:
        raise _missed(wrong)
    here = guards.browser_in(room.id)
    there = students.browsers(room.id, code.seat, code.seat).get(code.seat)
    if there != here:
        if not there or not seat_codes.opens(code, there):
            raise _missed(wrong)
        other = students.with_browser(room.id, here)
        students.move(room.id, there, here, leaving=other.seat if other else None)
    return classes().room(room.id), code.seat
