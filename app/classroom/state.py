"""What one server keeps between requests: the open database, copies of what it holds, and limits.

None of it is needed to carry on a class, so a server may be restarted or be one of several.
"""

import secrets
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from flask import current_app

from ..web.errors import refuse
from ..web.i18n import _
from .access.keys import first_key, stored_key
from .access.throttle import CodeGuesses, Recent, Throttle
from .results import Sheet
from .storage.errors import StorageError
from .storage.location import Location
from .storage.records import Answer, Question, Room, Student

if TYPE_CHECKING:
    from .storage.store import Store

ROOM_ID = "[0-9a-f]{20}"
# How long a poll may be answered from a copy, and so how late another server's step may be seen.
FRESH_SECONDS = 0.25
_SHEETS_AT_ONCE = 25


def new_room_id() -> str:
    return secrets.token_hex(10)


@dataclass
class CachedRoom:
    """A room as this server last read it."""

    room: Room
    read_at: float
    # By browser, as of `room.edits`; and the rest as of `room.steps`.
    students: dict[str, Student] = field(default_factory=dict)
    questions: list[Question] = field(default_factory=list)
    answers: dict[int, dict[int, Answer]] | None = None

    @property
    def is_fresh(self) -> bool:
        return time.monotonic() - self.read_at < FRESH_SECONDS


class Classes:
    def __init__(self, config: Mapping[str, Any]) -> None:
        self.location = Location.configured(config)
        self.guesses = CodeGuesses()
        self.joins = Throttle(10, 10)
        self.votes = Throttle(20, 1)
        self._first_key = first_key(self.location)
        self._store: Store | None = None
        self._opening = threading.Lock()
        self._reading_answers = threading.Lock()
        self._rooms: Recent[str, CachedRoom] = Recent(200)
        self._documents: Recent[tuple[str, int], str] = Recent(200)
        if self.location.is_set_up:
            # To migrate it. If that fails the chapters still work, and a class says what is wrong.
            with suppress(StorageError):
                self.open()

    def open(self) -> "Store":
        with self._opening:
            if self._store is None:
                from .storage.store import Store

                self._store = Store(self.location)
            return self._store

    @property
    def store(self) -> "Store":
        return self._store or self.open()

    def close(self) -> None:
        if self._store:
            self._store.close()

    def teacher_key(self) -> str:
        """Until there is a database, the key that it will be given on first use."""
        if self._store is None and not self.location.is_set_up:
            return self._first_key
        return stored_key(self.store, self._first_key)

    def room(self, id: str) -> Room:
        """As the database has it now."""
        read_at = time.monotonic()
        room = self.store.rooms.get(id)
        if room is None:
            self.forget(id)
            refuse(404, "no_room", _("This room does not exist. It may have been deleted."))
        seen, earlier = CachedRoom(room, read_at), self._rooms.get(id)
        if earlier and earlier.room.edits == room.edits:
            seen.students = earlier.students
        if earlier and earlier.room.steps == room.steps:
            seen.questions, seen.answers = earlier.questions, earlier.answers
        if not earlier or earlier.read_at <= read_at:
            self._rooms.put(id, seen)
        return room

    def forget(self, id: str) -> None:
        self._rooms.forget(id)

    def recent_room(self, id: str, version: int = 0) -> Room:
        """At least as new as `version`, which a phone may have had from another server."""
        seen = self._rooms.get(id)
        if seen and seen.is_fresh and seen.room.version >= version:
            return seen.room
        return self.room(id)

    def seen(self, id: str) -> CachedRoom | None:
        return self._rooms.get(id)

    def answers_at_step(self, room: Room, seat: int) -> dict[int, Answer]:
        """To the room's question, by vote, as its step began. One query serves the whole class."""
        with self._reading_answers:
            seen = self._rooms.get(room.id)
            if not seen or seen.room.steps != room.steps:
                return self.store.answers.own(room.id, seat, room.position.question)
            if seen.answers is None:
                seen.answers = self.store.answers.to_question(room.id, room.position.question)
            return seen.answers.get(seat, {})

    def student(self, room: Room, browser: str) -> Student | None:
        seen = self._rooms.get(room.id)
        known = seen.students if seen and seen.room.edits == room.edits else {}
        if browser not in known and (found := self.store.students.with_browser(room.id, browser)):
            known[browser] = found
        return known.get(browser)

    def questions(self, room: Room) -> list[Question]:
        seen = self._rooms.get(room.id)
        if not seen or seen.room.steps != room.steps:
            return self.store.rooms.questions(room.id)
        seen.questions = seen.questions or self.store.rooms.questions(room.id)
        return seen.questions

    def document(self, room: Room, number: int) -> str:
        document = self._documents.get((room.id, number))
        document = document or self.store.rooms.document(room.id, number)
        if document is None:
            refuse(404, "no_question", _("This room has no such question."))
        self._documents.put((room.id, number), document)
        return document

    def sheets(
        self, room: Room, questions: list[Question], skip: int = 0, limit: int | None = None
    ) -> Iterator[Sheet]:
        """A few at a time, so that a large export neither fills the memory nor holds up votes."""
        students = self.store.students.listed(room.id, skip, limit)
        for start in range(0, len(students), _SHEETS_AT_ONCE):
            # Leaves the interpreter to the rest of the class for a moment.
            time.sleep(0.003 if start else 0)
            some = students[start : start + _SHEETS_AT_ONCE]
            answers: dict[int, list[Answer]] = {student.seat: [] for student in some}
            for answer in self.store.answers.of_seats(room.id, some[0].seat, some[-1].seat):
                # Another tab may have asked a new question meanwhile.
                if answer.question <= len(questions):
                    answers[answer.seat].append(answer)
            yield from ((student, answers[student.seat]) for student in some)


def classes() -> Classes:
    found: Classes = current_app.extensions["classes"]
    return found
