"""Keeps heavy work from stalling a class, and says so when the server has too much to do.

No route is marked as heavy. Long loops call the core's `checkpoint`, and a request is heavy once
it arrives at one having used more than a little processor time. It then needs one of a limited
number of places, and sleeps for the others' share of the interpreter.
"""

import math
import threading
import time
from collections.abc import Callable

from flask import Flask, Response, current_app, g, make_response, render_template, request

from ..bridge import core
from .errors import error_response
from .i18n import _
from .transport.requests import is_for_api

# A request needs a place after so much processor time, in seconds. There are enough for a class
# that opens one set together, and the server has more threads than places.
HEAVY_SECONDS, HEAVY_PLACES = 0.03, 32
# Of those, few may go on for long, or none of them would finish.
LONG_SECONDS, LONG_PLACES = 1.0, 4
# While light requests are coming in, all heavy ones together get this share of the interpreter.
HEAVY_SHARE = 1 / 3
# With more requests than this waiting for a thread, the oldest are turned away.
MAX_QUEUED = 1_500
RETRY_SECONDS = 5

# Keys of a request's environment. The server sets the first, and reads the second.
QUEUED, RELEASE_CONNECTION = "harness_lab.queued", "harness_lab.release_connection"

# Work is paid for with sleep in pieces of at least this, since each sleep has a cost of its own.
_SLICE_SECONDS = 0.005
_LONGEST_SLEEP = 1.0


class Busy(Exception):
    """There is no place for the request, or nobody is waiting for its answer."""


class Workload:
    """One server's heavy requests."""

    def __init__(self) -> None:
        self.heavy: set[Job] = set()
        self.long: set[Job] = set()
        self.last_light = -math.inf
        self._lock = threading.Lock()

    def admit(self, job: "Job", places: set["Job"], most: int) -> None:
        with self._lock:
            if job not in places and len(places) >= most:
                raise Busy
            places.add(job)

    def finish(self, job: "Job") -> None:
        with self._lock:
            if job not in self.heavy:
                self.last_light = time.monotonic()
            self.heavy.discard(job)
            self.long.discard(job)

    def sleep_after(self, worked: float) -> float:
        """Nothing for a request that has the server to itself."""
        share = HEAVY_SHARE if time.monotonic() - self.last_light < 1 else 1
        return min(worked * (len(self.heavy) / share - 1), _LONGEST_SLEEP)


class Job:
    """One request. It sleeps and does not queue for a lock, as it may be holding another."""

    def __init__(self, workload: Workload, client_left: Callable[[], bool]) -> None:
        self._workload, self._client_left = workload, client_left
        self._started = time.thread_time()
        self._paid_for = HEAVY_SECONDS

    def checkpoint(self) -> None:
        if self._client_left():
            raise Busy
        workload, used = self._workload, time.thread_time() - self._started
        if used < self._paid_for:
            return
        workload.admit(self, workload.heavy, HEAVY_PLACES)
        if used >= LONG_SECONDS:
            workload.admit(self, workload.long, LONG_PLACES)
        time.sleep(workload.sleep_after(used - self._paid_for + _SLICE_SECONDS))
        self._paid_for = used + _SLICE_SECONDS


def install(app: Flask) -> None:
    app.extensions["workload"] = Workload()
    app.before_request(_begin)
    app.teardown_request(_end)
    app.register_error_handler(Busy, _busy)


def release_connection() -> None:
    """Asks the server to close this request's connection once it has answered."""
    request.environ[RELEASE_CONNECTION] = True


def _begin() -> None:
    if request.environ.get(QUEUED, 0) > MAX_QUEUED:
        raise Busy
    client_left = request.environ.get("waitress.client_disconnected", lambda: False)
    g.job = Job(current_app.extensions["workload"], client_left)
    g.hook_token = core.explain.checkpoint.hook.set(g.job.checkpoint)


def _end(_error: BaseException | None) -> None:
    if job := g.pop("job", None):
        core.explain.checkpoint.hook.reset(g.hook_token)
        current_app.extensions["workload"].finish(job)


def _busy(_error: Busy) -> Response:
    message = _("The lab is busy, and did not do this. Try again in a few seconds.")
    if is_for_api():
        response = error_response(503, "busy", message)
    else:
        response = make_response(render_template("busy.html", message=message), 503)
    response.headers["Retry-After"] = str(RETRY_SECONDS)
    # The page holds what was posted.
    response.headers["Cache-Control"] = "no-store"
    return response
