"""How a student gets in: by their link, by their code, or by adding themselves."""

from flask import Response, g, make_response, render_template, request, url_for

from ...classroom import phrases
from ...classroom.access import guards, members
from ...classroom.access.form_ids import named_id
from ...classroom.access.keys import KEY, digest
from ...classroom.logic import names
from ...classroom.logic.ids import new_id
from ...classroom.state import classes
from ...classroom.storage.errors import StorageError
from ...classroom.storage.records import Course, Member, MemberKey, Refused
from ...web import addresses
from ...web.errors import refuse
from ...web.i18n import _
from .. import forms
from ..access import code_needed
from .routes import for_anyone


class CodeRefused(Exception):
    def __init__(self, status: int, message: str) -> None:
        self.status, self.message = status, message


@for_anyone.route("", methods=["GET", "POST"])
def entrance() -> Response:
    if "key" in request.args:
        # At once and whatever happens, so that no page is ever shown with the key in its address.
        return addresses.redirect_to(addresses.in_language(_follow_link(request.args["key"])))
    if request.method == "POST":
        try:
            member, key = _owner_of_code()
        except CodeRefused as refused:
            return code_needed(refused.status, refused.message)
        members.sign_in(member, key)
        return addresses.redirect_to(_own_page(member.course))
    notices = {
        "unknown": _("This link does not work. It may be cut off, or have been replaced."),
        "later": _("The link could not be checked just now. Open it again in a moment."),
    }
    notice = notices.get(request.args.get("link", ""))
    return code_needed(200, signed_in=members.signed_in_courses(), notice=notice)


@for_anyone.route("/rooms/<room:id>", methods=["GET", "POST"])
def enter_room(id: str) -> Response:
    """A seat counts for nothing until it answers, so following a link may take one."""
    room = classes().recent_room(id)
    if not room.course:
        return addresses.redirect_to(url_for("class.open.join", id=id))
    if request.method == "POST":
        try:
            member, key = _owner_of_code()
            if member.course != room.course:
                raise CodeRefused(403, _("This code is for another course."))
        except CodeRefused as refused:
            return code_needed(
                refused.status, refused.message, room=room, course=_course(room.course)
            )
        members.sign_in(member, key)
        return addresses.redirect_to(url_for(".enter_room", id=id))
    found = members.signed_in(room.course)
    if not found or "ask" in request.args:
        present = found[0] if found else None
        return code_needed(200, room=room, course=_course(room.course), present=present)
    seat = members.seated_in(room) or classes().store.students.join(id, found[0].id, "", "")
    if isinstance(seat, Refused):
        page = render_template("courses/no_seat.html", room=room, why=phrases.not_admitted(seat))
        return make_response(page, 403)
    seated = url_for("class.open.room", id=id, whose=seat.seat)
    return addresses.redirect_to(addresses.in_language(seated))


@for_anyone.route("/enrol/<id:id>", methods=["GET", "POST"])
def enrol(id: str) -> Response:
    course, errors = _course(id), {}
    if members.signed_in(id):
        return addresses.redirect_to(_own_page(id))
    _require_enrolling(course)
    if request.method == "POST":
        try:
            members.sign_in(*_add_self(course))
            # Their own page first, since it shows the code that they must keep.
            return addresses.redirect_to(_own_page(id, new="1"))
        except forms.FormFaults as faults:
            errors = faults.errors
    page = render_template(
        "courses/enrol.html", course=course, id=new_id(), typed=request.form, errors=errors
    )
    return make_response(page, 400 if errors else 200)


def _course(id: str) -> Course:
    return classes().store.courses.get(id) or phrases.no_course()


def _own_page(course: str, new: str | None = None) -> str:
    return url_for("courses.student.own_page", course=course, new=new)


def _with_key_in(text: str) -> tuple[Member, MemberKey] | None:
    key = KEY.search(text.rpartition("key=")[2][:200])
    return classes().store.members.keyed(key=key[0]) if key else None


def _follow_link(key: str) -> str:
    """As a room's link, it is too long to guess, and works even when guesses have run out."""
    try:
        found = _with_key_in(key)
    except StorageError:
        return url_for(".entrance", link="later")
    if not found:
        return url_for(".entrance", link="unknown")
    members.sign_in(*found)
    return _own_page(found[0].course)


def _owner_of_code() -> tuple[Member, MemberKey]:
    """Takes the code however it is typed, or the whole link."""
    typed, guesses = request.form.get("code", ""), classes().guesses
    if found := _with_key_in(typed):
        return found
    if not (code := names.read_code(typed)):
        raise CodeRefused(400, _("%(field)s is needed.", field=_("Your code")))
    address, browser = guards.address(), guards.browser_in("")
    if not guesses.may_try(address, browser, code):
        raise CodeRefused(429, _("Too many wrong codes. Wait a little, or open your link."))
    if not (found := classes().store.members.keyed(code=code)):
        guesses.missed(address, browser)
        raise CodeRefused(404, _("No student has this code. Check it, or ask the teacher."))
    guesses.knows(address, code)
    return found


def _require_enrolling(course: Course) -> None:
    if course.archived or not course.enrolling:
        message = _("Students cannot add themselves to this course. Ask the teacher for your link.")
        refuse(403, "not_enrolling", message)


def _add_self(course: Course) -> tuple[Member, MemberKey]:
    # Both halves of a double tap make the same member and key, so either can sign in.
    made = f"{course.id} {named_id()}"
    id, key = digest(f"member {made}", g.secret)[:20], digest(f"key {made}", g.secret)
    member, stored = forms.with_typed_details(Member(id, course.id, "")), classes().store.members
    if not classes().joins.take(guards.browser_in("")):
        refuse(429, "too_often", _("Too many tries. Wait a little, then try again."))

    def check(now: Course, others: list[Member]) -> None:
        _require_enrolling(now)
        forms.require_place(member, others)

    stored.enrol(member, check, key)
    if not (found := stored.keyed(key=key)):
        # Their key has since been replaced.
        raise forms.FormFaults(name=_("You are on the class list already."))
    return found
