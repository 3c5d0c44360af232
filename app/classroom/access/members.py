"""Which student of a course a browser is.

One cookie holds a sign-in for each course. A sign-in is made from the student's key, so nothing
is stored for it, and it ends when the key is replaced.
"""

import re

from ...web import cookies
from ..state import classes
from ..storage.records import Course, Member, MemberKey, Room, Student
from .guards import is_same, set_cookie
from .keys import digest

STUDENT_COOKIE = "harness_lab_student"
# The course's id, the member's, and a digest of their key.
_SIGN_IN = re.compile("([0-9a-f]{20})([0-9a-f]{20})[0-9a-f]{32}")
_MOST_COURSES = 10


def sign_ins() -> dict[str, str]:
    """By course, unchecked."""
    found = map(_SIGN_IN.fullmatch, cookies.read_for_port(STUDENT_COOKIE).split("."))
    return dict([(each[1], each[0]) for each in found if each][-_MOST_COURSES:])


def signed_in(course: str) -> tuple[Member, MemberKey] | None:
    given = _SIGN_IN.fullmatch(sign_ins().get(course, ""))
    found = classes().store.members.keyed(member=given[2]) if given else None
    return found if given and found and is_same(given[0], _sign_in_of(*found)) else None


def signed_in_courses() -> list[tuple[Member, Course]]:
    found = (each[0] for each in map(signed_in, sign_ins()) if each)
    return [
        (each, course) for each in found if (course := classes().store.courses.get(each.course))
    ]


def sign_in(member: Member, key: MemberKey) -> None:
    others = [each for course, each in sign_ins().items() if course != member.course]
    set_cookie(STUDENT_COOKIE, ".".join([*others, _sign_in_of(member, key)]))


def sign_out() -> None:
    """Of every course: whoever leaves a shared computer means all of them."""
    set_cookie(STUDENT_COOKIE, "")


def seated_in(room: Room) -> Student | None:
    """In a course's room. Any change to a member counts as an edit of it, so this may be cached."""

    def find() -> Student | None:
        found = signed_in(room.course or "")
        return classes().store.students.with_browser(room.id, found[0].id) if found else None

    return classes().student(room, sign_ins().get(room.course or "", ""), find)


def _sign_in_of(member: Member, key: MemberKey) -> str:
    return member.course + member.id + digest("student", key.key)
