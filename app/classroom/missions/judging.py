"""Judges stored harnesses, one after another, in a thread of its own.

A class's harnesses take seconds in all. Judged within their requests they would take every thread,
and those still waiting when the vote closed would be lost.
"""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING

from .. import questions
from ..storage.batches import Batches
from ..storage.records import Answer
from .asked import AskedMission

if TYPE_CHECKING:
    from ..storage.store import Store

PATIENCE_SECONDS = 0.5
_MOST_WAITING = 4
_STORED_AT_ONCE = 20
# Seconds of rest for each second of judging.
_REST = 0.6


class Judging:
    """The database says what is left to judge, so any server can take up what another began."""

    def __init__(self, store: Callable[[], "Store"]) -> None:
        self._store = store
        self._rooms = Batches(self._judge_rooms)
        self._waiting = threading.Semaphore(_MOST_WAITING)

    def start(self, room: str) -> Future[None]:
        """The future is done once all that the room holds now has been judged."""
        return self._rooms.submit(room)

    def wait_briefly(self, room: str) -> bool:
        """Whether all is judged. In a rush, only a few threads are spared for waiting."""
        judged = self.start(room)
        if self._waiting.acquire(blocking=False):
            wait([judged], PATIENCE_SECONDS)
            self._waiting.release()
        return judged.done()

    def _judge_rooms(self, rooms: Sequence[str]) -> list[None]:
        store = self._store()
        for room in dict.fromkeys(rooms):
            left = store.answers.unjudged(room)
            numbers = {answer.question for answer in left}
            documents = {number: store.rooms.document(room, number) for number in numbers}
            for start in range(0, len(left), _STORED_AT_ONCE):
                some = left[start : start + _STORED_AT_ONCE]
                store.answers.mark(room, [_judged(documents[a.question], a) for a in some])
        return [None] * len(rooms)


def _judged(document: str | None, answer: Answer) -> Answer:
    """One harness that cannot be played stays unjudged, and must not hold up the others."""
    started = time.thread_time()
    try:
        asked = questions.readable(document) if document else None
        return asked.judged(answer) if isinstance(asked, AskedMission) else answer
    except Exception:
        logging.getLogger(__name__).exception("A harness could not be judged")
        return answer
    finally:
        # A thread that never rests makes every request wait for the interpreter, again and again.
        time.sleep((time.thread_time() - started) * _REST)
