"""Group commit: requests that arrive while the disk is busy share the next write."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


class Batches(Generic[Item, Result]):
    """`write` stores a batch in one transaction, and returns a result for each item."""

    def __init__(self, write: Callable[[Sequence[Item]], Sequence[Result]]) -> None:
        self._write = write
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
            try:
                results = self._write([item for item, _future in batch])
            except Exception as error:
                for _item, future in batch:
                    future.set_exception(error)
            else:
                for (_item, future), result in zip(batch, results, strict=True):
                    future.set_result(result)

    def _take(self) -> list[tuple[Item, Future[Result]]]:
        with self._lock:
            batch, self._waiting = self._waiting, []
            self._is_writing = bool(batch)
        return batch
