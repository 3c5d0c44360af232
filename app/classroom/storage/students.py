"""Who is in a room."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Delete, Update, bindparam, exists, func, select

from .batches import Batches
from .database import Database
from .records import MAX_STUDENTS, Phase, Refused, Room, Student
from .rooms import lock_rooms
from .tables import answers, members, rooms, students

_IN_ROOM = students.c.room == bindparam("id")
_STUDENTS = select(*students.c["seat", "name", "number"]).where(_IN_ROOM)
_BY_BROWSER = _STUDENTS.where(students.c.browser == bindparam("browser"))
_BY_BROWSERS = _STUDENTS.add_columns(students.c.browser).where(
    students.c.browser.in_(bindparam("browsers", expanding=True))
)
_AFTER = _STUDENTS.where(students.c.seat > bindparam("seat")).order_by(students.c.seat)
_SET_ASIDE = _STUDENTS.where(students.c.browser.like(bindparam("pattern")))
_COUNT = select(func.count()).where(_IN_ROOM)
_SEATS = select(rooms.c.last_seat, _COUNT.scalar_subquery()).where(rooms.c.id == bindparam("id"))
_SET_LAST_SEAT = rooms.update().where(rooms.c.id == bindparam("room"))


class _Arrival(NamedTuple):
    room: str
    browser: str
    name: str
    number: str


class Students:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._arrivals = Batches(self._seat_all)

    def join(self, room: str, browser: str, name: str, number: str) -> Student | Refused:
        """A browser that already has a seat gets that seat again, even in a locked room.

        In a course's room `browser` is a member's id, and the name and number are the list's.
        """
        return self._arrivals.submit(_Arrival(room, browser, name, number)).result()

    def with_browser(self, room: str, browser: str) -> Student | None:
        rows = self._database.rows(_BY_BROWSER, id=room, browser=browser)
        return Student(*rows[0]) if rows else None

    def count(self, room: str) -> int:
        with self._database.reading() as connection:
            return connection.execute(_COUNT, {"id": room}).scalar_one()

    def listed(self, room: str, skip: int = 0, limit: int | None = None) -> list[Student]:
        query = _STUDENTS.order_by(students.c.seat).offset(skip).limit(limit)
        return [Student(*row) for row in self._database.rows(query, id=room)]

    def after(self, room: str, seat: int) -> list[Student]:
        return [Student(*row) for row in self._database.rows(_AFTER, id=room, seat=seat)]

    def set_aside_on(self, room: str, browser: str) -> list[Student]:
        """Those who used this browser before it was handed to someone else."""
        rows = self._database.rows(_SET_ASIDE, id=room, pattern=f"{browser} %")
        return sorted(Student(*row) for row in rows)

    def browsers(self, room: str, first: int, last: int) -> dict[int, str]:
        """By seat."""
        query = select(*students.c["seat", "browser"]).filter_by(room=room)
        rows = self._database.rows(query.where(students.c.seat.between(first, last)))
        return {row.seat: row.browser for row in rows}

    def change_over(
        self,
        room: str,
        browser: str,
        name: str,
        number: str,
        leaving: int | None,
        back_to: int | None,
    ) -> Student | Refused:
        """As `join`, in place of the seat that is `leaving`, or `back_to` one that was set aside.

        It is one transaction, or the browser's other tabs would find nobody seated meanwhile.
        """
        arrival = _Arrival(room, browser, name, number)
        with self._database.writing() as connection:
            if not (locked := lock_rooms(connection, [room]).get(room)):
                return Refused.GONE
            connection.execute(_counting_an_edit(room))
            connection.execute(_setting_aside(room, browser, leaving))
            if back_to:
                connection.execute(_moving(room, f"{browser} {back_to}", browser))
            seated = _seat(connection, locked, [arrival])[arrival]
            if isinstance(seated, Refused):
                connection.execute(_moving(room, f"{browser} {leaving}", browser))
        return seated

    def move(self, room: str, old: str, new: str, leaving: int | None) -> None:
        """Gives one browser's seat to another, in place of the seat that is `leaving` there."""
        self._edit(room, _setting_aside(room, new, leaving), _moving(room, old, new))

    def set_aside(self, room: str, browser: str, seat: int) -> None:
        self._edit(room, _setting_aside(room, browser, seat))

    def correct(self, room: str, seat: int, typed: Mapping[str, str]) -> None:
        """`typed` has the name, and may have the number."""
        self._edit(room, students.update().filter_by(room=room, seat=seat).values(**typed))

    def remove(self, room: str, seat: int) -> None:
        """With the student's answers."""
        self._edit(room, students.delete().filter_by(room=room, seat=seat))

    def remove_silent(self, room: str) -> None:
        """Removes all who have never answered, as after a flood of made-up names."""
        answered = exists().where(answers.c.room == room, answers.c.seat == students.c.seat)
        self._edit(room, students.delete().filter_by(room=room).where(~answered))

    def _edit(self, room: str, *changes: Update | Delete) -> None:
        self._database.write(_counting_an_edit(room), *changes)

    def _seat_all(self, arrivals: Sequence[_Arrival]) -> list[Student | Refused]:
        results: dict[_Arrival, Student | Refused] = {}
        with self._database.writing() as connection:
            for room in lock_rooms(connection, (each.room for each in arrivals)).values():
                results |= _seat(connection, room, [a for a in arrivals if a.room == room.id])
        return [results.get(arrival, Refused.GONE) for arrival in arrivals]


def _counting_an_edit(room: str) -> Update:
    return rooms.update().filter_by(id=room).values(edits=rooms.c.edits + 1)


def _setting_aside(room: str, browser: str, seat: int | None) -> Update:
    """Frees the browser for someone else, if this is still its seat."""
    own = students.update().filter_by(room=room, seat=seat, browser=browser)
    return own.values(browser=f"{browser} {seat}")


def _moving(room: str, old: str, new: str) -> Update:
    """Gives one browser's seat to another, unless that has a seat already."""
    other = students.alias()
    is_seated = exists().where(other.c.room == room, other.c.browser == new)
    return students.update().filter_by(room=room, browser=old).where(~is_seated).values(browser=new)


def _seat(
    connection: Connection, room: Room, arrivals: list[_Arrival]
) -> dict[_Arrival, Student | Refused]:
    found = connection.execute(
        _BY_BROWSERS, {"id": room.id, "browsers": [each.browser for each in arrivals]}
    )
    seated = {browser: Student(seat, name, number) for seat, name, number, browser in found}
    last_seat, size = connection.execute(_SEATS, {"id": room.id}).one()
    results: dict[_Arrival, Student | Refused] = {}
    rows: list[dict[str, object]] = []
    admitted = _admitted(connection, room, arrivals)
    for arrival in arrivals:
        refusal = _refusal(room, size + len(rows)) if arrival in admitted else Refused.GONE
        if arrival.browser not in seated and not refusal:
            last_seat += 1
            seated[arrival.browser] = student = Student(last_seat, *admitted[arrival])
            member = arrival.browser if room.course else None
            rows.append({**arrival._asdict(), **student._asdict(), "member": member})
        results[arrival] = seated.get(arrival.browser) or refusal or Refused.GONE
    if rows:
        connection.execute(students.insert(), rows)
        connection.execute(_SET_LAST_SEAT, {"room": room.id, "last_seat": last_seat})
    return results


def _admitted(
    connection: Connection, room: Room, arrivals: list[_Arrival]
) -> dict[_Arrival, tuple[str, str]]:
    """Each with their name and number. A course's room admits only its members."""
    if not room.course:
        return {each: (each.name, each.number) for each in arrivals}
    query = select(*members.c["id", "name", "number"]).filter_by(course=room.course)
    found = connection.execute(query.where(members.c.id.in_(each.browser for each in arrivals)))
    listed = {id: (name, number) for id, name, number in found}
    return {each: listed[each.browser] for each in arrivals if each.browser in listed}


def _refusal(room: Room, size: int) -> Refused | None:
    if room.position.phase is Phase.ENDED:
        return Refused.CLOSED
    if room.locked:
        return Refused.LOCKED
    return Refused.FULL if size >= MAX_STUDENTS else None
