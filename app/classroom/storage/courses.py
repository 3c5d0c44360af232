"""Courses, and their assistants."""

from collections import defaultdict

from sqlalchemy import exists, func, select

from .database import Database
from .records import Assistant, Course, CourseSettings
from .rooms import end_rooms, lock_course, lock_rooms_of
from .tables import answers, assistant_keys, courses, members, rooms, students

_COURSES = select(*courses.c[tuple(Course.__dataclass_fields__)])


class Courses:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, id: str, settings: CourseSettings) -> None:
        """Does nothing if it is there already, as after a double click."""
        serial = select(func.coalesce(func.max(courses.c.serial), 0) + 1).scalar_subquery()
        row = {"id": id, "archived": False, "enrolling": True, "edits": 0, "serial": serial}
        insert = self._database.insert(courses).values(row | settings._asdict())
        self._database.write(insert.on_conflict_do_nothing())

    def get(self, id: str) -> Course | None:
        rows = self._database.rows(_COURSES.filter_by(id=id))
        return Course(*rows[0]) if rows else None

    def all(self) -> list[tuple[Course, int]]:
        """Each with its number of students: the newest first, and archived ones last."""
        size = select(func.count()).where(members.c.course == courses.c.id).scalar_subquery()
        query = _COURSES.add_columns(size).order_by(courses.c.archived, courses.c.serial.desc())
        return [(Course(*row[:-1]), row[-1]) for row in self._database.rows(query)]

    def change(self, id: str, settings: CourseSettings) -> None:
        self._database.write(courses.update().filter_by(id=id).values(settings._asdict()))

    def set_enrolling(self, id: str, enrolling: bool) -> None:
        self._database.write(courses.update().filter_by(id=id).values(enrolling=enrolling))

    def set_archived(self, id: str, archived: bool) -> None:
        """Archiving ends its rooms, so that they take no more answers."""
        with self._database.writing() as connection:
            connection.execute(courses.update().filter_by(id=id).values(archived=archived))
            if archived:
                end_rooms(connection, lock_rooms_of(connection, id))

    def set_week(self, id: str, room: str, week: int | None) -> None:
        self._database.write(rooms.update().filter_by(id=room, course=id).values(week=week))

    def delete(self, id: str) -> None:
        """With all that it holds, its rooms too."""
        with self._database.writing() as connection:
            lock_course(connection, id)
            lock_rooms_of(connection, id)
            connection.execute(courses.delete().filter_by(id=id))
        self._database.forget_deleted()

    def attendance(self, id: str, member: str | None = None) -> dict[int, set[str]]:
        """For each week in which anyone answered, the members who did. `member` narrows those.

        A room that is only made ready is nobody's absence.
        """
        answered = exists().where(
            answers.c.room == students.c.room, answers.c.seat == students.c.seat
        )
        seated = (students.c.room == rooms.c.id) & answered
        if member:
            seated &= students.c.member == member
        query = select(rooms.c.week, students.c.member).outerjoin_from(rooms, students, seated)
        query = query.where(rooms.c.course == id, rooms.c.week.is_not(None))
        query = query.where(exists().where(answers.c.room == rooms.c.id))
        present: dict[int, set[str]] = defaultdict(set)
        for week, who in self._database.rows(query.order_by(rooms.c.week)):
            present[week].update([who] if who else [])
        return dict(present)


class Assistants:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, assistant: Assistant) -> None:
        """Does nothing if its id is there already, as after a double click."""
        insert = self._database.insert(assistant_keys).values(assistant._asdict())
        with self._database.writing() as connection:
            if lock_course(connection, assistant.course):
                connection.execute(insert.on_conflict_do_nothing())

    def get(self, id: str) -> Assistant | None:
        return next(iter(self._where(id=id)), None)

    def with_key(self, key: str) -> Assistant | None:
        return next(iter(self._where(key=key)), None)

    def of_course(self, course: str) -> list[Assistant]:
        return self._where(course=course)

    def withdraw(self, course: str, id: str) -> None:
        self._database.write(assistant_keys.delete().filter_by(course=course, id=id))

    def _where(self, **values: str) -> list[Assistant]:
        query = select(assistant_keys).filter_by(**values).order_by(*assistant_keys.c["name", "id"])
        return [Assistant(*row) for row in self._database.rows(query)]
