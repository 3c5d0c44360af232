"""A course week by week: its route's stages, and its rooms."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ..bridge import core
from ..classroom.storage.homework_records import Assignment
from ..classroom.storage.records import Course, Phase, Room
from ..common.curriculum_files import checked_curriculum


class CourseWeek(NamedTuple):
    number: int
    first_day: date
    # None past the route's end, or without a route.
    stage: core.curricula.Stage | None
    rooms: list[Room]
    assignments: list[Assignment]
    # The route has homework for it, and its button has not been pressed.
    has_homework_to_set: bool


def stages_of(course: Course) -> Sequence[core.curricula.Stage]:
    """Raises Refusal if its route's file is gone or cannot be used."""
    return checked_curriculum(course.route).stages if course.route else ()


def weeks_of(
    course: Course,
    stages: Sequence[core.curricula.Stage],
    rooms: Sequence[Room],
    assignments: Sequence[Assignment],
) -> list[CourseWeek]:
    """Those that have a stage or a room."""
    by_week = dict(enumerate(stages, 1))
    unset = {n for n, stage in by_week.items() if stage.has_homework}
    unset -= {each.planned_for for each in assignments}
    return [
        CourseWeek(
            n,
            course.first_day_of(n),
            by_week.get(n),
            [each for each in rooms if each.week == n],
            [each for each in assignments if each.week == n],
            n in unset,
        )
        for n in sorted({*by_week, *(room.week for room in rooms if room.week)})
    ]


def open_now(course: Course, rooms: Sequence[Room]) -> list[Room]:
    """`rooms` has the newest first. Live rooms are often left open, so past weeks' are hidden."""
    live = [room for room in rooms if not room.self_paced]
    weeks = {course.this_week, *(room.week for room in live[:1])}
    offered = [room for room in live if room.week in weeks]
    offered.sort(key=lambda room: room.position.phase is Phase.WAITING)
    offered += (room for room in rooms if room.self_paced)
    return [room for room in offered if room.position.phase is not Phase.ENDED]
