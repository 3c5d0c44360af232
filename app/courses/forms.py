"""Reading the forms of a course and of a student."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date
from functools import cache
from zoneinfo import available_timezones

from flask import request

from ..classroom.logic import names
from ..classroom.storage.records import MAX_STUDENTS, CourseSettings, Member
from ..web.i18n import _
from .lists import limits
from .lists.cells import EMAIL

_YEARS = range(2000, 2200)


class FormFaults(Exception):
    """The form is shown again, with a message for each field at fault."""

    def __init__(self, **errors: str) -> None:
        self.errors = errors


def typed(name: str) -> str:
    return names.tidy(request.form.get(name, ""))


@cache
def time_zones() -> list[str]:
    """Those of places. Etc/GMT+8 is eight hours behind, which nobody expects."""
    places = (each for each in available_timezones() if "/" in each)
    return ["UTC", *sorted(each for each in places if not each.startswith("Etc/"))]


def course_settings(routes: Iterable[str]) -> CourseSettings:
    """Raises FormFaults, here and below."""
    title, zone, route = typed("title"), typed("time_zone"), request.form.get("route", "")
    starts = date.min
    with suppress(ValueError):
        starts = date.fromisoformat(typed("starts"))
    _require_none(
        title=names.problem(title, _("Course title"), names.MAX_TITLE),
        time_zone=None if zone in time_zones() else _("Choose a time zone from the list."),
        route=None if route in ("", *routes) else _("There is no such route."),
        starts=None if starts.year in _YEARS else _("Give the date as in 2027-02-22."),
    )
    return CourseSettings(title, zone, route, starts)


def with_typed_details(member: Member) -> Member:
    name, number, email = typed("name"), typed("number"), typed("email")
    is_email = len(email) <= limits.MAX_EMAIL and EMAIL.fullmatch(email)
    _require_none(
        name=names.problem(name, _("Student name"), limits.MAX_NAME),
        number=names.problem(number, _("Student number")) if number else None,
        email=_("This is not an email address.") if email and not is_email else None,
    )
    return member._replace(name=name, number=number, email=email)


def require_place(member: Member, others: list[Member]) -> None:
    """That the list has room for them, and that nobody on it could be the same person."""
    if len(others) >= MAX_STUDENTS:
        raise FormFaults(name=too_many_students())
    number = names.folded(member.number)
    if number and any(names.folded(each.number) == number for each in others):
        raise FormFaults(number=_("This number is on the class list already."))
    if has_a_double(member, others):
        message = _("This name is on the class list already. Namesakes each need a number.")
        raise FormFaults(name=message)


def has_a_double(member: Member, others: list[Member]) -> bool:
    """A namesake whom neither numbers nor emails tell apart."""
    return any(
        not (member.number and each.number)
        and len({each.email.lower(), member.email.lower()} - {""}) < 2
        for each in others
        if names.folded(each.name) == names.folded(member.name)
    )


def too_many_students() -> str:
    return _("A class list may have %(most)s students.", most=format(MAX_STUDENTS, ","))


def _require_none(**problems: str | None) -> None:
    errors: Mapping[str, str] = {name: each for name, each in problems.items() if each}
    if errors:
        raise FormFaults(**errors)
