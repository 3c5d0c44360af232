"""Students' hand-ins, and the questions that were drawn for each. Storing one locks its course."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import NamedTuple

from sqlalchemy import Connection, select

from .assignments import lock_members
from .batches import Batches
from .database import Database
from .homework_records import Assignment, HandedWork, HandInSummary, HandInVerdict, StoredHandIn
from .records import Judged, Refused
from .tables import adjustments, assignments, hand_ins, papers

_SUMMARIES = select(*hand_ins.c[HandInSummary._fields])
_WHOLE = _SUMMARIES.add_columns(*hand_ins.c[StoredHandIn._fields[1:]])
_SPLIT = len(HandInSummary._fields)


class _Offered(NamedTuple):
    handed: HandedWork
    verdict: HandInVerdict
    tries: int


class HandIns:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batches = Batches(self._store_all, seconds=0.025)

    def submit(
        self, handed: HandedWork, verdict: HandInVerdict, tries: int
    ) -> Future[int | Refused]:
        """The future has the hand-in's number only once that is on the disk.

        A student has `tries` for each part. The same work again, as after a double click, is
        stored once, with the earlier time.
        """
        return self._batches.submit(_Offered(handed, verdict, tries))

    def summaries(self, course: str, **narrowed: str) -> list[HandInSummary]:
        """In no order. `assignment` and `member` narrow it."""
        query = _SUMMARIES.filter_by(**narrowed).join(assignments).filter_by(course=course)
        return list(map(HandInSummary._make, self._database.rows(query)))

    def whole(self, course: str, **narrowed: object) -> list[StoredHandIn]:
        """The earliest first. Any column narrows it."""
        query = _WHOLE.filter_by(**narrowed).join(assignments).filter_by(course=course)
        rows = self._database.rows(query.order_by(*hand_ins.c["arrived", "number"]))
        return [StoredHandIn(HandInSummary(*row[:_SPLIT]), *row[_SPLIT:]) for row in rows]

    def fingerprints(self, assignment: str) -> list[tuple[int, str, str]]:
        """Each with its part before it and its member after it, the earliest first."""
        query = select(*hand_ins.c["part", "fingerprint", "member"]).filter_by(
            assignment=assignment
        )
        query = query.where(hand_ins.c.fingerprint != "").order_by(hand_ins.c.arrived)
        return [tuple(row) for row in self._database.rows(query)]

    def archive_paths(self, assignment: str) -> dict[str, str]:
        """Whose each file of an earlier upload was taken to be."""
        query = select(*hand_ins.c["archive_path", "member"]).filter_by(assignment=assignment)
        return {path: member for path, member in self._database.rows(query) if path}

    def remove_uploaded(self, assignment: Assignment, member: str, arrived: int) -> None:
        """All that came in the archive of that time. What the student handed in stays."""
        own = {"assignment": assignment.id, "member": member}
        uploaded = hand_ins.c.archive_path != "", hand_ins.c.arrived == arrived
        numbers = select(hand_ins.c.number).filter_by(**own).where(*uploaded)
        read = adjustments.update().filter_by(**own).where(adjustments.c.read_up_to.in_(numbers))
        with self._database.writing() as connection:
            if lock_members(connection, assignment.course, assignment.id, [member]):
                # The next hand-in may get the same number, and has not been read.
                connection.execute(read.values(read_up_to=0))
                connection.execute(hand_ins.delete().filter_by(**own).where(*uploaded))
        self._database.forget_deleted()

    def mark(self, judged: Sequence[tuple[HandInSummary, HandInVerdict]]) -> None:
        """Passes over one that has been deleted, or that another server has judged."""
        unjudged = hand_ins.update().filter_by(judged=Judged.NOT_YET)
        # Each in a transaction of its own, which holds one row and so cannot deadlock.
        for each, verdict in judged:
            key = {"assignment": each.assignment, "member": each.member, "number": each.number}
            self._database.write(unjudged.filter_by(**key).values(verdict._asdict()))

    def judge_again(self, assignment: str) -> None:
        """Those on which the lab failed."""
        failed = hand_ins.update().filter_by(assignment=assignment, judged=Judged.FAILED)
        self._database.write(failed.values(judged=Judged.NOT_YET))

    def paper(self, assignment: str, member: str) -> str:
        """Empty if none has been drawn."""
        query = select(papers.c.document).filter_by(assignment=assignment, member=member)
        return next((str(row.document) for row in self._database.rows(query)), "")

    def keep_paper(self, assignment: Assignment, member: str, document: str) -> str:
        """Returns the one that is kept, which is the first to be offered."""
        row = {"assignment": assignment.id, "member": member, "document": document}
        with self._database.writing() as connection:
            if lock_members(connection, assignment.course, assignment.id, [member]):
                connection.execute(self._database.insert(papers).on_conflict_do_nothing(), row)
        return self.paper(assignment.id, member) or document

    def _store_all(self, batch: Sequence[_Offered]) -> list[int | Refused]:
        senders: dict[tuple[str, str], list[str]] = {}
        for handed, *_rest in batch:
            senders.setdefault((handed.course, handed.assignment), []).append(handed.member)
        with self._database.writing() as connection:
            # In order, so that two servers never wait for each other's courses.
            present = {key: lock_members(connection, *key, senders[key]) for key in sorted(senders)}
            return [
                _store(connection, *each)
                if each.handed.member in present[each.handed.course, each.handed.assignment]
                else Refused.GONE
                for each in batch
            ]


def _store(
    connection: Connection, handed: HandedWork, verdict: HandInVerdict, tries: int
) -> int | Refused:
    own = {"assignment": handed.assignment, "member": handed.member}
    is_same = (hand_ins.c.work == handed.work).label("is_same")
    query = select(*hand_ins.c["number", "part", "arrived", "said_late"], is_same).filter_by(**own)
    stored = connection.execute(query.order_by(*hand_ins.c["arrived", "number"])).all()
    alike = [row for row in stored if (row.part, row.said_late) == (handed.part, handed.said_late)]
    # A student may go back to an earlier answer. An older archive must not undo a newer one.
    for row in alike if handed.archive_path else alike[-1:]:
        if row.is_same:
            earlier = hand_ins.update().filter_by(**own, number=row.number)
            connection.execute(earlier.values(arrived=min(row.arrived, handed.arrived)))
            return int(row.number)
    if len(alike) >= tries:
        return Refused.FULL
    number: int = max((row.number for row in stored), default=0) + 1
    values = handed._asdict() | verdict._asdict() | {"number": number}
    del values["course"]
    connection.execute(hand_ins.insert(), values)
    return number
