"""The guards of a course's pages, and whom they let in."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Response, current_app, g, make_response, render_template, request

from ..classroom import phrases
from ..classroom.access import guards, members, reach
from ..classroom.state import classes
from ..classroom.storage.records import Course, Member, MemberKey
from ..web.i18n import _

View = TypeVar("View", bound=Callable[..., Any])
_EVEN_IF_ARCHIVED: set[Callable[..., Any]] = set()


def current_course() -> Course:
    """The one in the address."""
    course: Course = g.course
    return course


def current_member() -> Member:
    """On a student's page, whose it is."""
    member: Member = g.member
    return member


def current_key() -> MemberKey:
    key: MemberKey = g.member_key
    return key


def even_if_archived(view: View) -> View:
    """An archived course refuses every other POST."""
    _EVEN_IF_ARCHIVED.add(view)
    return view


def admit_student() -> Response | None:
    found = members.signed_in(g.course_id)
    if request.endpoint == "courses.student.sign_out" and g.course_id in members.sign_ins():
        # Also with a link that was replaced, as the browser may hold other courses.
        g.secret = members.sign_ins()[g.course_id]
        guards.require_token()
        return None
    if not found:
        g.secret = guards.browser_secret()
        return _not_handed_in() if _is_hand_in() else code_needed(403)
    # So a form that one student left open is refused once another has signed in.
    g.secret = members.sign_ins()[g.course_id]
    g.member, g.member_key = found
    if request.method == "POST":
        if _is_hand_in() and not guards.is_same(request.form.get("csrf", ""), guards.csrf_token()):
            return _not_handed_in()
        guards.require_token()
    _load_course()
    return None


def admit_course_staff() -> None:
    """After `guards.admit_staff`, as is the next."""
    if (assistant := reach.assistant()) and assistant.course != g.course_id:
        reach.teachers_only()
    _load_course()


def admit_teacher_alone() -> None:
    if reach.assistant():
        reach.teachers_only()
    if g.course_id:
        _load_course()


def code_needed(status: int, error: str = "", **values: object) -> Response:
    """The page on which a student gives their code."""
    usual: dict[str, object] = {"signed_in": [], "notice": "", "unsent": ""}
    values = usual | dict.fromkeys(("room", "course", "present")) | values
    return make_response(render_template("courses/entrance.html", error=error, **values), status)


def unsent_text() -> str:
    """What a refused hand-in must give back, since no link holds it."""
    typed = (text for name, text in request.form.items() if name.endswith(("text", "pasted")))
    return "\n\n".join(filter(None, typed))


def _is_hand_in() -> bool:
    return (request.method, request.endpoint) == ("POST", "courses.student.assignment")


def _not_handed_in() -> Response:
    notice = _(
        "Not handed in: the page was out of date, as this browser has since been signed out or in. "
        "Sign in, and hand it in again."
    )
    g.secret = guards.browser_secret()
    return code_needed(403, notice=notice, unsent=unsent_text())


def _load_course() -> None:
    g.course = classes().store.courses.get(g.course_id) or phrases.no_course()
    view = current_app.view_functions[str(request.endpoint)]
    if request.method == "POST" and view not in _EVEN_IF_ARCHIVED:
        reach.require_not_archived(g.course)
