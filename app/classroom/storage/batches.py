"""Group commit: requests that arrive while the disk is busy share the next write.

A commit for each vote would cap a class at the rate at which the laptop's disk can sync.
"""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batches(Generic[Item, Result]):
    """`write` stores a batch in one transaction, and returns a result for each item.

    Batches start at least `seconds` apart, which makes them fewer and larger in a burst.
    """

    def __init__(
        self, write: Callable[[Sequence[Item]], Sequence[Result]], seconds: float = 0
    ) -> None:
        self._write, self._seconds = write, seconds
        self._lock = threading.Lock()
        self._waiting: list[tuple[Item, Future[Result]]] = []
        self._is_writing = False

    def submit(self, item: Item) -> Future[Result]:
        """The future is done once the item's batch has been committed, or has failed."""
        future: Future[Result] = Future()
        with self._lock:
            self._waiting.append((item, future))
            was_writing, self._is_writing = self._is_writing, True
        if not was_writing:
            threading.Thread(target=self._write_all, name="batches", daemon=True).start()
        return future

    def _write_all(self) -> None:
        while batch := self._take():
            next_start = time.monotonic() + self._seconds
            try:
                results = self._write([item for item, _future in batch])
            except Exception as error:
                for _item, future in batch:
                    future.set_exception(error)
            else:
                for (_item, future), result in zip(batch, results, strict=True):
                    future.set_result(result)
            time.sleep(max(next_start - time.monotonic(), 0))

    def _take(self) -> list[tuple[Item, Future[Result]]]:
        with self._lock:
            batch, self._waiting = self._waiting, []
            self._is_writing = bool(batch)
        return batch
