"""A course's assignments, and what staff decide for single students. A change locks the course."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, func, select

from .database import Database
from .homework_records import Adjustment, Assignment, GivenMark
from .rooms import lock_course
from .tables import adjustments, assignments, members

_ASSIGNMENTS = select(*assignments.c[Assignment._fields]).order_by(*assignments.c["week", "serial"])
_ADJUSTMENTS = select(
    *adjustments.c["assignment", "member", "extension", "excused", *GivenMark._fields]
)
_EDITABLE = ("week", "points", "opens", "due", "texts")


class Assignments:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_course(self, course: str) -> list[Assignment]:
        """By week, and then in the order in which they were set."""
        return self._where(course=course)

    def get(self, course: str, id: str) -> Assignment | None:
        return next(iter(self._where(course=course, id=id)), None)

    def last_due(self, course: str, **narrowed: str) -> int:
        """Of any student, with extensions, or 0 if nothing is set. `id` narrows it."""
        query = select(func.max(assignments.c.due), func.max(adjustments.c.extension))
        query = query.select_from(assignments).filter_by(course=course, **narrowed)
        (latest,) = self._database.rows(query.outerjoin(adjustments))
        return max(each or 0 for each in latest)

    def add(self, course: str, added: Sequence[Assignment]) -> None:
        """Passes over one whose id is taken, or whose week's button has been pressed before."""
        insert = self._database.insert(assignments).on_conflict_do_nothing()
        query = select(*assignments.c["serial", "planned_for"]).filter_by(course=course)
        with self._database.writing() as connection:
            if not lock_course(connection, course):
                return
            earlier = connection.execute(query).all()
            planned = {row.planned_for for row in earlier} - {None}
            last = max((row.serial for row in earlier), default=0)
            for serial, each in enumerate(added, last + 1):
                if each.planned_for not in planned:
                    connection.execute(insert, _row(each) | {"serial": serial})

    def change(self, changed: Assignment) -> None:
        values = {name: value for name, value in _row(changed).items() if name in _EDITABLE}
        self._database.write(assignments.update().filter_by(id=changed.id).values(values))

    def delete(self, course: str, id: str) -> None:
        """With its hand-ins and marks."""
        with self._database.writing() as connection:
            lock_course(connection, course)
            connection.execute(assignments.delete().filter_by(course=course, id=id))
        self._database.forget_deleted()

    def _where(self, **values: str) -> list[Assignment]:
        found = map(Assignment._make, self._database.rows(_ASSIGNMENTS.filter_by(**values)))
        return [
            each._replace(named=json.loads(str(each.named)), texts=json.loads(str(each.texts)))
            for each in found
        ]


class Adjustments:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of_course(self, course: str, **narrowed: str) -> dict[tuple[str, str], Adjustment]:
        """By assignment and member. Either may narrow it."""
        query = _ADJUSTMENTS.filter_by(**narrowed).join(assignments).filter_by(course=course)
        return {
            (assignment, member): Adjustment(extension, excused, GivenMark(*mark))
            for assignment, member, extension, excused, *mark in self._database.rows(query)
        }

    def extend(self, assignment: Assignment, member: str, extension: int | None) -> None:
        self._set(assignment, member, {"extension": extension})

    def excuse(self, assignment: Assignment, member: str, excused: bool) -> None:
        self._set(assignment, member, {"excused": excused})

    def give_marks(
        self, assignment: Assignment, changes: Mapping[str, tuple[GivenMark, GivenMark]]
    ) -> list[str]:
        """By member, the mark that is expected and the new one. Returns those who had another."""
        query = _ADJUSTMENTS.filter_by(assignment=assignment.id)
        with self._database.writing() as connection:
            present = lock_members(connection, assignment.course, assignment.id, list(changes))
            stored = {row.member: GivenMark(*row[4:]) for row in connection.execute(query)}
            overtaken = [id for id in present if stored.get(id, GivenMark()) != changes[id][0]]
            for id in present.difference(overtaken):
                self._upsert(connection, assignment.id, id, changes[id][1]._asdict())
        return overtaken

    def _set(self, assignment: Assignment, member: str, values: dict[str, Any]) -> None:
        with self._database.writing() as connection:
            if lock_members(connection, assignment.course, assignment.id, [member]):
                self._upsert(connection, assignment.id, member, values)

    def _upsert(
        self, connection: Connection, assignment: str, member: str, values: dict[str, Any]
    ) -> None:
        """It leaves the other columns alone, so that an extension undoes nobody's mark."""
        key = {"assignment": assignment, "member": member}
        row = key | {"excused": False} | GivenMark()._asdict() | values
        insert = self._database.insert(adjustments).values(row)
        connection.execute(insert.on_conflict_do_update(index_elements=list(key), set_=values))


def lock_members(
    connection: Connection, course: str, assignment: str, ids: Sequence[str]
) -> set[str]:
    """Those that are still there. None is, if the assignment has gone or the course is archived."""
    locked = lock_course(connection, course)
    if not locked or locked.archived:
        return set()
    query = select(members.c.id).where(members.c.course == course, members.c.id.in_(ids))
    is_set = select(assignments.c.id).filter_by(id=assignment).exists()
    return set(connection.scalars(query.where(is_set)))


def _row(assignment: Assignment) -> dict[str, Any]:
    as_json = {"named": json.dumps(assignment.named), "texts": json.dumps(assignment.texts)}
    return assignment._asdict() | as_json
