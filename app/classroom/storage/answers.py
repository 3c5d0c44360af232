"""Students' answers, and the variants that they answer in a self-paced room."""

from collections.abc import Sequence
from concurrent.futures import Future

from sqlalchemy import Connection, Executable, bindparam, func, literal, select

from .batches import Batches
from .database import Database
from .records import ATTACK_VOTES, BUILD_VOTES, PICKED, Answer, Judged, Refused, Room
from .rooms import lock_rooms
from .tables import answers, questions, students, variants

_KEY = ("room", "seat", "question", "vote")
_MARKED = ("given", "choice", "is_right", "sent", "judged")
_COLUMNS = (*_KEY, *_MARKED)
ANSWERS = select(*answers.c[_COLUMNS[1:]]).where(answers.c.room == bindparam("room"))
_OF_SEATS = ANSWERS.where(answers.c.seat.between(bindparam("first"), bindparam("last"))).order_by(
    answers.c.seat, answers.c.question, answers.c.vote
)
_OWN = ANSWERS.where(
    answers.c.question == bindparam("question"), answers.c.seat == bindparam("seat")
)
MARKS = ANSWERS.where(answers.c.question == bindparam("question")).with_only_columns(
    *(literal("") if name == "given" else answers.c[name] for name in _COLUMNS[1:])
)
_UNJUDGED = ANSWERS.where(
    answers.c.judged == Judged.NOT_YET, answers.c.vote < BUILD_VOTES.start
).order_by(answers.c.sent)
_IS_WINNING_ATTACK = answers.c.is_right & (answers.c.vote >= ATTACK_VOTES.start)
_MARK = answers.update().where(
    answers.c.judged == Judged.NOT_YET,
    *(answers.c[name] == bindparam(f"its_{name}") for name in (*_KEY, "given")),
)
_SEATED = select(students.c.seat).where(
    students.c.room == bindparam("room"), students.c.seat.in_(bindparam("seats", expanding=True))
)
_COUNT_SEATED = _SEATED.with_only_columns(func.count(students.c.seat))


class Answers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._votes = Batches(self._store_all, seconds=0.025)

    def record(self, room: str, answer: Answer) -> Refused | None:
        """Returns None only once the answer is on the disk.

        In a live room the answer that was sent last stands, whenever it gets here. In a
        self-paced room the first to be stored stands, since the student has then seen the
        solution. A contest's attack that has won is never replaced.
        """
        return self.submit(room, answer).result()

    def submit(self, room: str, answer: Answer) -> Future[Refused | None]:
        """As `record`, without waiting."""
        return self._votes.submit((room, answer))

    def own(self, room: str, seat: int, question: int) -> dict[int, Answer]:
        """By vote."""
        found = self._read(_OWN, room=room, seat=seat, question=question)
        return {answer.vote: answer for answer in found}

    def of_seats(self, room: str, first: int, last: int) -> list[Answer]:
        return self._read(_OF_SEATS, room=room, first=first, last=last)

    def last_harness(self, member: str, mission: str) -> Answer | None:
        """Of a course's student, in any room."""
        seat = (students.c.room == answers.c.room) & (students.c.seat == answers.c.seat)
        asked = (questions.c.room == answers.c.room) & (questions.c.number == answers.c.question)
        query = select(*answers.c[_COLUMNS[1:]]).join(students, seat).join(questions, asked)
        query = query.where(students.c.member == member, questions.c.mission == mission)
        return next(iter(self._read(query.order_by(answers.c.sent.desc()).limit(1))), None)

    def marks(self, room: str, question: int) -> list[Answer]:
        """Every answer to a question, with `given` left empty."""
        return self._read(MARKS, room=room, question=question)

    def to_question(self, room: str, question: int) -> list[Answer]:
        query = ANSWERS.filter_by(question=question).order_by(answers.c.seat, answers.c.vote)
        return self._read(query, room=room)

    def picked(self, room: str) -> list[Answer]:
        """The short texts for the wall, in an order that tells nothing of their authors."""
        query = ANSWERS.filter_by(judged=Judged.NEVER, choice=PICKED)
        return self._read(query.order_by(answers.c.question, answers.c.given), room=room)

    def pick(self, room: str, text: Answer, picked: bool) -> bool:
        """False if the text has since been replaced."""
        its = dict(zip((*_KEY, "given"), (room, *text), strict=False))
        update = answers.update().filter_by(**its, judged=Judged.NEVER)
        with self._database.writing() as connection:
            lock_rooms(connection, [room])
            return bool(connection.execute(update.values(choice=PICKED if picked else "")).rowcount)

    def unjudged(self, room: str) -> list[Answer]:
        """Of missions."""
        return self._read(_UNJUDGED, room=room)

    def mark(self, room: str, judged: Sequence[Answer]) -> None:
        """Passes over an answer that has since been replaced, or marked by another server."""
        rows = [
            {f"its_{name}": value for name, value in zip(_COLUMNS, (room, *each), strict=True)}
            | {"choice": each.choice, "is_right": each.right, "judged": each.judged}
            for each in judged
        ]
        if not rows:
            return
        with self._database.writing() as connection:
            lock_rooms(connection, [room])
            connection.execute(_MARK, rows)

    def variant(self, room: str, seat: int, question: int) -> str | None:
        query = select(variants.c.document).filter_by(room=room, seat=seat, question=question)
        with self._database.reading() as connection:
            return connection.execute(query).scalar()

    def keep_variant(self, room: str, seat: int, question: int, document: str) -> str | None:
        """Returns the one that is kept: the first to be offered. None if the student has gone."""
        insert = self._database.insert(variants).on_conflict_do_nothing()
        with self._database.writing() as connection:
            lock_rooms(connection, [room])
            if _seated(connection, room, [seat]):
                row = {"room": room, "seat": seat, "question": question, "document": document}
                connection.execute(insert, row)
        return self.variant(room, seat, question)

    def _read(self, query: Executable, **values: object) -> list[Answer]:
        return list(map(Answer._make, self._database.rows(query, **values)))

    def _store_all(self, votes: Sequence[tuple[str, Answer]]) -> list[Refused | None]:
        results: dict[tuple[str, Answer], Refused | None] = {}
        with self._database.writing() as connection:
            for room in lock_rooms(connection, (id for id, _answer in votes)).values():
                given = [answer for id, answer in votes if id == room.id]
                for answer, result in zip(given, self._store(connection, room, given), strict=True):
                    results[room.id, answer] = result
        return [results.get(vote, Refused.GONE) for vote in votes]

    def _store(
        self, connection: Connection, room: Room, given: list[Answer]
    ) -> list[Refused | None]:
        seats = _seated(connection, room.id, [answer.seat for answer in given])

        def refusal(answer: Answer) -> Refused | None:
            if answer.seat not in seats:
                return Refused.GONE
            takes = room.takes_in_contest if answer.is_of_contest else room.takes
            return None if takes(answer.question, answer.vote) else Refused.CLOSED

        refusals = [refusal(answer) for answer in given]
        taken = [each for each, refused in zip(given, refusals, strict=True) if not refused]
        if not taken or self._insert(connection, room, taken) == len(taken) or room.self_paced:
            return refusals
        stored = connection.execute(
            ANSWERS.filter_by(question=room.position.question).where(
                answers.c.seat.in_({each.seat for each in taken}),
                answers.c.vote.in_({each.vote for each in taken}),
            ),
            {"room": room.id},
        )
        latest = {(row.seat, row.vote): row.sent for row in stored}
        return [
            refused or (Refused.OVERTAKEN if each.sent < latest[each.seat, each.vote] else None)
            for each, refused in zip(given, refusals, strict=True)
        ]

    def _insert(self, connection: Connection, room: Room, taken: list[Answer]) -> int:
        """Returns how many were stored. One statement, as each would queue for the interpreter."""
        ordered = reversed(taken) if room.self_paced else sorted(taken, key=lambda each: each.sent)
        rows = {each[:3]: dict(zip(_COLUMNS, (room.id, *each), strict=True)) for each in ordered}
        insert = self._database.insert(answers).values(list(rows.values()))
        if room.self_paced:
            return connection.execute(insert.on_conflict_do_nothing()).rowcount
        replacing = insert.on_conflict_do_update(
            index_elements=_KEY,
            set_={name: insert.excluded[name] for name in _MARKED},
            where=(insert.excluded.sent >= answers.c.sent) & ~_IS_WINNING_ATTACK,
        )
        return connection.execute(replacing).rowcount


def _seated(connection: Connection, room: str, seats: list[int]) -> set[int]:
    values = {"room": room, "seats": seats}
    # Nearly always all are, and one row is quicker to fetch than many.
    if connection.scalar(_COUNT_SEATED, values) == len(set(seats)):
        return set(seats)
    return set(connection.scalars(_SEATED, values))
