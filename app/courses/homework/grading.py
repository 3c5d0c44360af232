"""The one rule by which hand-ins become marks. docs/course.md and the gradebook state it."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from ...classroom.storage.homework_records import Adjustment, Assignment, HandInSummary
from ...classroom.storage.records import Judged

MINUTE = 60_000
_ARRIVAL = attrgetter("arrived", "number")


class GradeState(StrEnum):
    # These three count towards the total.
    MARKED = "marked"
    LATE = "late"
    MISSING = "missing"
    # These do not.
    EXCUSED = "excused"
    OPEN = "open"
    WAITING = "waiting"


class Grade(NamedTuple):
    assignment: Assignment
    state: GradeState
    # None unless it counts towards the total.
    points: float | None
    # With any extension.
    due: int
    adjustment: Adjustment
    # Each in order of arrival.
    on_time: Sequence[HandInSummary]
    late: Sequence[HandInSummary]

    @property
    def is_behind(self) -> bool:
        return self.state in (GradeState.LATE, GradeState.MISSING)

    @property
    def hand_ins(self) -> list[HandInSummary]:
        return [*self.on_time, *self.late]

    @property
    def to_read(self) -> HandInSummary | None:
        """What a marker is shown: the last that was on time, or else the last of all."""
        return next(reversed(self.on_time or self.late), None)

    @property
    def needs_marker(self) -> bool:
        """The lab could give it no score, or it came after a person's mark."""
        if self.adjustment.excused or not self.to_read:
            return False
        if self.adjustment.mark.share is not None:
            return self.to_read.number != self.adjustment.mark.read_up_to
        return any(each.score is None and each.judged != Judged.NOT_YET for each in self.on_time)

    @property
    def is_marked_earlier(self) -> bool:
        """A person gave its mark before the last hand-in came."""
        return self.adjustment.mark.share is not None and self.needs_marker

    @property
    def unmet_parts(self) -> list[int]:
        met = {each.part for each in self.on_time if each.score == 1}
        return [part for part in range(self.assignment.parts) if part not in met]

    @property
    def is_to_do(self) -> bool:
        """A part has yet to be handed in, or it has earned nothing so far."""
        return self.state is GradeState.OPEN or self.points == 0


class Total(NamedTuple):
    earned: float
    out_of: int

    @property
    def percent(self) -> float | None:
        """None while nothing counts."""
        return rounded(100 * self.earned / self.out_of, 1) if self.out_of else None


def grade_of(
    assignment: Assignment, hand_ins: Iterable[HandInSummary], adjustment: Adjustment, now: int
) -> Grade:
    """Of one student on one assignment."""
    due = max(assignment.due, adjustment.extension or 0)
    on_time: list[HandInSummary] = []
    late: list[HandInSummary] = []
    for each in sorted(hand_ins, key=_ARRIVAL):
        if each.said_late is None:
            is_late = is_past(due, each.arrived)
        else:
            # An archive gives no time, so any extension will do.
            is_late = each.said_late and adjustment.extension is None
        (late if is_late else on_time).append(each)
    best: dict[int, float] = {}
    unscored = []
    for each in on_time:
        if each.score is None:
            unscored.append(each)
        elif each.score >= best.get(each.part, 0):
            best[each.part] = each.score

    share: float | None = None
    if adjustment.excused:
        state = GradeState.EXCUSED
    elif adjustment.mark.share is not None:
        state, share = GradeState.MARKED, adjustment.mark.share
    elif unscored and any(each.judged != Judged.YES or each.part not in best for each in unscored):
        # One that is still to be judged may beat an earlier score.
        state = GradeState.WAITING
    elif len(best) < assignment.parts and not is_past(due, now):
        state = GradeState.OPEN
    elif best:
        state, share = GradeState.MARKED, sum(best.values()) / assignment.parts
    else:
        state, share = GradeState.LATE if late else GradeState.MISSING, 0
    points = None if share is None else rounded(share * assignment.points, 2)
    return Grade(assignment, state, points, due, adjustment, on_time, late)


def total_of(grades: Iterable[Grade]) -> Total:
    """An assignment's points are its weight."""
    earned, out_of = 0.0, 0
    for each in grades:
        if each.points is not None:
            earned, out_of = earned + each.points, out_of + each.assignment.points
    return Total(round(earned, 2), out_of)


def rounded(number: float, places: int) -> float:
    """A half goes up, even if its float falls just short. `round` would make 31.25 into 31.2."""
    scale: int = 10**places
    return int(number * scale + 0.5 + 1e-9) / scale


def is_past(due: int, time: int) -> bool:
    """All of the minute that a due time names is on time."""
    return time >= due + MINUTE
