"""What the app and waitress tell each other about load, for which WSGI has no words."""

import logging
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from ..web.workload import QUEUED, RELEASE_CONNECTION


class Adapter:
    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._queued, self._counted_at = 0, 0.0
        logging.getLogger("waitress.queue").addFilter(self._note_queue)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_recent = time.monotonic() - self._counted_at < 1
        self._queued = environ[QUEUED] = self._queued - 1 if is_recent else 0

        def start(status: str, headers: list[tuple[str, str]], error: Any = None, /) -> Any:
            # An app may not send `Connection: close`, but waitress does when it is given no length.
            if environ.get(RELEASE_CONNECTION):
                headers = [pair for pair in headers if pair[0] != "Content-Length"]
            return start_response(status, headers, error)

        return self._app(environ, start)

    def _note_queue(self, warning: logging.LogRecord) -> bool:
        """Waitress tells the length of its queue only in a warning, which a class would flood."""
        match warning.args:
            case (int(length),):
                self._queued, self._counted_at = length, time.monotonic()
        return False
