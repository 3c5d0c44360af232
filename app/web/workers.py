"""One pool of worker processes for heavy and untrusted work, so that it stalls no page.

A job is a module's function. Its arguments, result and exceptions are pickled, so they are plain
data. It runs in the language of whoever asked for it.
"""

import gc
import multiprocessing
import os
import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.machinery import ModuleSpec
from typing import TYPE_CHECKING, Any, TypeVar

from .i18n import language, speaking

if TYPE_CHECKING:
    from pebble import ProcessPool

Result = TypeVar("Result")

# Requests may use all but one, so that a class's judging never waits for them.
WORKERS = min(os.cpu_count() or 1, 4) + 1
# Requests whose jobs are running or waiting: enough for a class that opens one set together.
MAX_QUEUED = 64
JOB_SECONDS = 60
# A worker that is killed may hold the lock on the pool's pipe. The others give up on it after twice
# this long, and the pool is replaced. A large result holds it for a few seconds at most.
LOCK_SECONDS = 10
# New objects between collections. With Python's 700, they take half of a large gradebook's time.
GC_THRESHOLD = 20_000

_queue = threading.BoundedSemaphore(MAX_QUEUED)
_for_requests = threading.BoundedSemaphore(WORKERS - 1)
_starting = threading.Lock()
_pool: "ProcessPool | None" = None
_runs_here = ContextVar("runs_here", default=False)


class Busy(Exception):
    """The queue is full, or the job's worker died. Either way it is worth trying again."""


class TooSlow(TimeoutError):
    """The job passed its time limit, and its worker was replaced."""


def run(job: Callable[..., Result], *args: Any, seconds: float = JOB_SECONDS) -> Result:
    """For a request. Raises Busy, TooSlow, or whatever the job raised."""
    if _runs_here.get():
        return job(*args)
    if not _queue.acquire(blocking=False):
        raise Busy
    try:
        with _for_requests:
            return result_of(start(job, *args, seconds=seconds))
    finally:
        _queue.release()


@contextmanager
def in_this_process() -> Iterator[None]:
    """Has `run` call its job directly: in a worker, or in a command, which serves no pages."""
    token = _runs_here.set(True)
    try:
        yield
    finally:
        _runs_here.reset(token)


def start(job: Callable[..., Result], *args: Any, seconds: float = JOB_SECONDS) -> Future[Result]:
    """For judging, ahead of waiting requests. The caller starts only a few jobs at a time."""
    return _running_pool().schedule(_speak, (language.get(), job, args), timeout=seconds)


def result_of(started: Future[Result]) -> Result:
    """Raises as `run` does."""
    from pebble import ProcessExpired

    try:
        return started.result()
    except (ProcessExpired, BrokenExecutor) as error:
        raise Busy from error
    except TimeoutError as error:
        raise TooSlow from error


def _running_pool() -> "ProcessPool":
    global _pool
    # Imported late, as most commands need no pool.
    from pebble import ProcessPool

    with _starting:
        if _pool and not _pool.active:
            # pebble gives a pool up when a worker dies while none has a job.
            _pool.stop()  # type: ignore[no-untyped-call]
            _pool.join()
            _pool = None
        if _pool is None:
            # A spawned process runs the main script again unless it has this name, and a script
            # that serves the lab need not have a `__name__` guard.
            sys.modules["__main__"].__spec__ = ModuleSpec("__main__", None)
            # Forking would copy the locks that the server's other threads hold.
            spawning: Any = multiprocessing.get_context("spawn")
            _pool = ProcessPool(
                WORKERS, initializer=_set_up_worker, initargs=[LOCK_SECONDS], context=spawning
            )
            # This starts it, which two threads must not do at once.
            assert _pool.active
        return _pool


def _set_up_worker(lock_seconds: float) -> None:
    from pebble import CONSTS

    CONSTS.channel_lock_timeout = lock_seconds
    gc.set_threshold(GC_THRESHOLD)
    if hasattr(os, "nice"):
        # Pages get the processor first.
        os.nice(5)
    threading.Thread(target=_exit_with_the_lab, daemon=True).start()


def _exit_with_the_lab() -> None:
    """Also after SIGKILL, when the lab can stop nothing itself."""
    if lab := multiprocessing.parent_process():
        lab.join()
        os._exit(1)


def _speak(code: str, job: Callable[..., Result], args: tuple[Any, ...]) -> Result:
    try:
        with speaking(code), in_this_process():
            return job(*args)
    except Exception as error:
        # One that the lab could not unpickle would break the whole pool. Here it fails one job.
        pickle.loads(pickle.dumps(error))
        raise
