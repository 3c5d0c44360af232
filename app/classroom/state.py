"""What one server keeps between requests: the open database, caches of what it holds, and limits.

None of it is needed to carry on a class, so a server may be restarted or be one of several.
"""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from cachetools import LRUCache, cachedmethod
from flask import current_app

from ..web.errors import refuse
from ..web.i18n import _
from .access.keys import first_key, key_for, stored_key
from .access.throttle import CodeGuesses, Throttle
from .contest.judging import ContestJudging
from .logic import names
from .logic.counting import QuestionCount, Sheet
from .missions.judging import MissionJudging
from .storage.errors import StorageError
from .storage.location import Location
from .storage.records import Answer, Question, Room, Student

if TYPE_CHECKING:
    from .storage.store import Store

# How long a poll may be answered from the cache, and so how late another server's step may be seen.
FRESH_SECONDS = 0.25
_SHEETS_AT_ONCE = 25


@dataclass
class CachedRoom:
    """A room as this server last read it."""

    room: Room
    read_at: float
    # As of `room.edits`: students by browser, and each seat's `names.identity`.
    students: dict[str, Student] = field(default_factory=dict)
    identities: dict[int, str] = field(default_factory=dict)
    # As of `room.steps`.
    questions: list[Question] = field(default_factory=list)


class Classes:
    def __init__(self, config: Mapping[str, Any]) -> None:
        self.location = Location.configured(config)
        self.guesses = CodeGuesses()
        self.joins = Throttle(10, 10)
        self.votes = Throttle(20, 1)
        self.hand_ins = Throttle(10, 6)
        self.judging = MissionJudging(lambda: self.store)
        self.contest_judging = ContestJudging(lambda: self.store)
        self._first_key = first_key(self.location)
        self._store: Store | None = None
        self._opening = threading.Lock()
        self._rooms: LRUCache[str, CachedRoom] = LRUCache(200)
        self._documents: LRUCache[tuple[str, int], str] = LRUCache(200)
        # Even reading an LRUCache changes it.
        self._caching = threading.Lock()
        if self.location.is_set_up and not config.get("IN_WORKER"):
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
        return stored_key(self.store, self._first_key) if self.is_set_up else self._first_key

    def key_for(self, cookie: str) -> str | None:
        """As `teacher_key`, but None for a cookie that was signed out."""
        return key_for(self.store, cookie, self._first_key) if self.is_set_up else self._first_key

    @property
    def is_set_up(self) -> bool:
        return self._store is not None or self.location.is_set_up

    def room(self, id: str) -> Room:
        """As the database has it now."""
        read_at = time.monotonic()
        room = self.store.rooms.get(id)
        if room is None:
            self.forget(id)
            refuse(404, "no_room", _("This room does not exist. It may have been deleted."))
        cached, earlier = CachedRoom(room, read_at), self._cached(id)
        if earlier and earlier.room.edits == room.edits:
            cached.students, cached.identities = earlier.students, earlier.identities
        if earlier and earlier.room.steps == room.steps:
            cached.questions = earlier.questions
        if not earlier or earlier.read_at <= read_at:
            with self._caching:
                self._rooms[id] = cached
        return room

    def forget(self, id: str) -> None:
        with self._caching:
            self._rooms.pop(id, None)

    def _cached(self, id: str) -> CachedRoom | None:
        with self._caching:
            return self._rooms.get(id)

    def recent_room(self, id: str, version: int = 0) -> Room:
        """At least as new as `version`, which a phone may have had from another server."""
        cached = self._cached(id)
        if not cached or time.monotonic() - cached.read_at >= FRESH_SECONDS:
            return self.room(id)
        return cached.room if cached.room.version >= version else self.room(id)

    def student(
        self, room: Room, browser: str, find: Callable[[], Student | None] | None = None
    ) -> Student | None:
        """`find` stands in for looking the browser up in the room."""
        find = find or partial(self.store.students.with_browser, room.id, browser)
        cached = self._cached(room.id)
        known = cached.students if cached and cached.room.edits == room.edits else {}
        if browser not in known and (found := find()):
            known[browser] = found
        return known.get(browser)

    def has_joined(self, room: Room, identity: str) -> bool:
        """Reads only the seats that are new, since a whole class joins within seconds."""
        cached = self._cached(room.id)
        known = cached.identities if cached and cached.room.edits == room.edits else {}
        for each in self.store.students.after(room.id, max(known, default=0)):
            known[each.seat] = names.identity(each.name, each.number)
        return identity in known.values()

    def questions(self, room: Room) -> list[Question]:
        cached = self._cached(room.id)
        if not cached or cached.room.steps != room.steps:
            return self.store.rooms.questions(room.id)
        cached.questions = cached.questions or self.store.rooms.questions(room.id)
        return cached.questions

    @cachedmethod(
        lambda self: self._documents,
        # A deleted room's form, sent again, opens one with the same id and another code.
        key=lambda _self, room, number: (room.id, room.code, number),
        lock=lambda self: self._caching,
    )
    def document(self, room: Room, number: int) -> str:
        document = self.store.rooms.document(room.id, number)
        if document is None:
            refuse(404, "no_question", _("This room has no such question."))
        return document

    def count(self, room: Room, number: int) -> QuestionCount:
        return QuestionCount(self.store.answers.marks(room.id, number))

    def sheets(
        self, room: Room, questions: list[Question], skip: int = 0, limit: int | None = None
    ) -> Iterator[Sheet]:
        """A few at a time, so that a large export neither fills the memory nor holds up votes."""
        students = self.store.students.listed(room.id, skip, limit)
        for start in range(0, len(students), _SHEETS_AT_ONCE):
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
