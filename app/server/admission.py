"""Lets requests into the app a few at a time, and only once they have wholly arrived.

Granian gives a request a thread as soon as its headers are in, and waits for its body for ever.
With few threads, a phone that stalls in mid-upload holds up the room. With many, they fight over
the interpreter and the database, and some wait very long. So many threads wait, and few work.
"""

import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

# Also how many uploads may be stalled at one moment before others have to wait.
THREADS = 128
# More than one, so that a long export or a write to disk does not stop the rest.
TURNS = 4
# An upload is given up if one chunk of it takes longer than this.
PATIENCE_SECONDS = 20.0
CHUNK_BYTES = 65_536
DEFAULT_MAX_BYTES = 16 * 1024 * 1024


class Turns:
    """A semaphore that serves in order of arrival. `threading`'s lets a newcomer push in."""

    def __init__(self, count: int) -> None:
        self._free = count
        self._guard = threading.Lock()
        self._waiting: deque[threading.Lock] = deque()

    def __enter__(self) -> None:
        with self._guard:
            if self._free:
                self._free -= 1
                return
            called = threading.Lock()
            called.acquire()
            self._waiting.append(called)
        called.acquire()

    def __exit__(self, *_error: object) -> None:
        with self._guard:
            if self._waiting:
                self._waiting.popleft().release()
            else:
                self._free += 1


class Admission:
    """WSGI middleware. Answers are sent whole, so that a slow reader holds no thread either."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._max_bytes: int = app.config["MAX_CONTENT_LENGTH"] or DEFAULT_MAX_BYTES
        self._turns = Turns(TURNS)
        # A read cannot be given a time limit, but waiting for another thread's read can.
        self._readers = ThreadPoolExecutor(THREADS, "upload")

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        try:
            self._receive(environ)
        except TimeoutError:
            return _hang_up(start_response, "408 Request Timeout")
        except EOFError:
            return _hang_up(start_response, "400 Bad Request")
        with self._turns:
            answer = self._app(environ, start_response)
            try:
                return list(answer)
            finally:
                if hasattr(answer, "close"):
                    answer.close()

    def _receive(self, environ: WSGIEnvironment) -> None:
        """Moves the body into memory. Past the limit, the app refuses it by its length alone."""
        chunked = environ.pop("HTTP_TRANSFER_ENCODING", None)
        length = self._max_bytes + 1 if chunked else int(environ.get("CONTENT_LENGTH") or 0)
        if not chunked and not 0 < length <= self._max_bytes:
            return
        body = BytesIO()
        while missing := length - body.tell():
            reading = self._readers.submit(environ["wsgi.input"].read, min(missing, CHUNK_BYTES))
            if not body.write(reading.result(PATIENCE_SECONDS)):
                break
        # Flask would take the part that came for the whole.
        if missing and not chunked:
            raise EOFError
        environ["CONTENT_LENGTH"] = str(body.tell())
        body.seek(0)
        environ["wsgi.input"] = body


def _hang_up(start_response: StartResponse, status: str) -> list[bytes]:
    start_response(status, [("Content-Type", "text/plain"), ("Connection", "close")])
    return [b"The request did not arrive whole. Please send it again.\n"]
