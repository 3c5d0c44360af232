"""Grades as the database has them now: a course's, one student's or one assignment's."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ...classroom.logic import clock
from ...classroom.state import classes
from ...classroom.storage.homework_records import Adjustment, Assignment
from ...classroom.storage.records import Course, Judged, Member
from . import judging
from .grading import Grade, GradeState, Total, grade_of, total_of

_UNADJUSTED = Adjustment()


class WeekOfGrades(NamedTuple):
    number: int
    grades: Sequence[Grade]
    # None if the week had no class.
    attended: bool | None

    @property
    def total(self) -> Total:
        return total_of(self.grades)

    @property
    def states(self) -> set[GradeState]:
        return {each.state for each in self.grades}

    @property
    def is_behind(self) -> bool:
        return any(each.is_behind for each in self.grades)


class StudentRecord(NamedTuple):
    member: Member
    weeks: list[WeekOfGrades]
    grades: list[Grade]
    total: Total
    attended: int
    # How many assignments are missing or late.
    behind: int


class Gradebook:
    """Of the assignments that have opened. With `member`, of that student alone."""

    def __init__(self, course: Course, member: Member | None = None) -> None:
        store, now = classes().store, clock.now()
        self.assignments = [a for a in store.assignments.of_course(course.id) if a.opens <= now]
        self.attendance = store.courses.attendance(course.id, member.id if member else None)
        self.weeks = sorted({*self.attendance, *(each.week for each in self.assignments)})
        members = [member] if member else store.members.of_course(course.id)
        narrowed = {"member": member.id} if member else {}
        grades = _grades(course.id, self.assignments, members, **narrowed)
        self.records = [self._record(each, grades[each.id]) for each in members]

    def _record(self, member: Member, grades: list[Grade]) -> StudentRecord:
        by_week = defaultdict(list)
        for each in grades:
            by_week[each.assignment.week].append(each)
        attended = {week: member.id in present for week, present in self.attendance.items()}
        weeks = [WeekOfGrades(n, by_week[n], attended.get(n)) for n in self.weeks]
        behind = sum(each.is_behind for each in grades)
        total = total_of(grades)
        return StudentRecord(member, weeks, grades, total, sum(attended.values()), behind)


def furthest_behind(record: StudentRecord) -> tuple[float, ...]:
    """A key to sort by."""
    percent = record.total.percent
    return -record.behind, 100 if percent is None else percent, record.attended


def grades_on(assignment: Assignment) -> list[tuple[Member, Grade]]:
    members = classes().store.members.of_course(assignment.course)
    grades = _grades(assignment.course, [assignment], members, assignment=assignment.id)
    return [(each, grades[each.id][0]) for each in members]


def own_grade(assignment: Assignment, member: Member) -> Grade:
    narrowed = {"assignment": assignment.id, "member": member.id}
    return _grades(assignment.course, [assignment], [member], **narrowed)[member.id][0]


def others_of_its_week(assignment: Assignment) -> list[Assignment]:
    """Those that have opened."""
    every, now = classes().store.assignments.of_course(assignment.course), clock.now()
    same_week = (each for each in every if each.week == assignment.week and each.opens <= now)
    return [each for each in same_week if each.id != assignment.id]


def _grades(
    course: str, assignments: Sequence[Assignment], members: Sequence[Member], **narrowed: str
) -> dict[str, list[Grade]]:
    # The time comes first, so that nothing that was stored by then is missing.
    now, store = clock.now(), classes().store
    adjusted, handed = store.adjustments.of_course(course, **narrowed), defaultdict(list)
    summaries = store.hand_ins.summaries(course, **narrowed)
    for each in summaries:
        handed[each.assignment, each.member].append(each)
    if Judged.NOT_YET in {each.judged for each in summaries}:
        # The server that took them may have been stopped.
        judging.start(store, course)
    return {
        member.id: [
            grade_of(each, handed.get(key, ()), adjusted.get(key, _UNADJUSTED), now)
            for each in assignments
            for key in [(each.id, member.id)]
        ]
        for member in members
    }
