"""Spares Flask the requests that a whole class makes alike. It runs in the server's event loop.

Flask answers the first poll or vote of each sort, with all its guards, and says whether the answer
would do for a classmate too. A later request that differs only in who sends it gets that answer,
once its cookie is seen to have a seat and its CSRF token to be right. Anything else goes to Flask,
and so does everything on a server that has no such lane.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Hashable, Mapping
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIEnvironment

from ..cli.server.gateway import Reply
from .access import guards
from .access.keys import KEY
from .access.throttle import Recent
from .state import ROOM_ID, CachedRoom, Classes
from .storage.errors import StorageError
from .storage.records import Answer, Student

# Keys of a request's environment. A poll's view sets the first to the room's version and the votes
# that its reply shows. If the second is there, a vote's view puts the marked answer in it, and
# stores nothing.
SHARED, TO_STORE = "harness_lab.shared", "harness_lab.to_store"

RunApp = Callable[[WSGIEnvironment], Awaitable[Reply]]

_PATH = re.compile(rf"/room/({ROOM_ID})(/poll)?$")
_BROWSER = re.compile(rf"(?:^|; *){guards.BROWSER_COOKIE}=({KEY.pattern})(?=;|$)")
_TOKEN = re.compile(rb"(?:^|&)csrf=([0-9a-f]{32})(?=&|$)")
_LONGEST_SHARED = 4096
# With the other cookies and the form, all that an answer can depend on.
_CONTEXT = (
    *("PATH_INFO", "QUERY_STRING", "CONTENT_TYPE", "HTTP_HOST", "HTTP_ORIGIN"),
    *("HTTP_ACCEPT_ENCODING", "HTTP_ACCEPT_LANGUAGE", "HTTP_X_REQUESTED_WITH"),
)


def without_seats(answers: dict[int, Answer]) -> Hashable:
    return tuple((vote, answer.given) for vote, answer in answers.items())


class Express:
    def __init__(self, extensions: Mapping[str, Any]) -> None:
        self._extensions = extensions
        self._polls: Recent[Hashable, Reply] = Recent(500)
        self._pending: dict[Hashable, asyncio.Event] = {}
        self._votes: Recent[Hashable, tuple[Answer, Reply]] = Recent(500)

    @property
    def _classes(self) -> Classes:
        classes: Classes = self._extensions["classes"]
        return classes

    async def __call__(self, environ: WSGIEnvironment, run_app: RunApp) -> Reply:
        path = _PATH.search(environ["PATH_INFO"])
        cookie = path and _BROWSER.search(environ.get("HTTP_COOKIE", ""))
        if not path or not cookie:
            return await run_app(environ)
        room_id, is_poll, secret = path[1], bool(path[2]), cookie[1]
        seen = self._classes.seen(room_id)
        student = seen and seen.students.get(guards.digest(room_id, secret))
        context = (*map(environ.get, _CONTEXT), cookie.string.replace(secret, ""))
        if seen and student and sum(len(each or "") for each in context) < _LONGEST_SHARED:
            if is_poll and environ["REQUEST_METHOD"] == "GET":
                return await self._poll(environ, run_app, context, seen, student)
            if not is_poll and environ["REQUEST_METHOD"] == "POST":
                return await self._vote(environ, run_app, context, seen, student, secret)
        return await run_app(environ)

    async def _poll(
        self,
        environ: WSGIEnvironment,
        run_app: RunApp,
        context: Hashable,
        seen: CachedRoom,
        student: Student,
    ) -> Reply:
        version, given = seen.room.version, None
        if not environ["QUERY_STRING"].startswith(f"v={version}&"):
            if seen.answers is None:
                return await run_app(environ)
            given = without_seats(seen.answers.get(student.seat, {}))
        key = (context, version, given)
        known, pending = self._polls.get(key), self._pending.get(key)
        if known and (seen.is_fresh or pending):
            return known
        if pending:
            await pending.wait()
            return self._polls.get(key) or await run_app(environ)
        # Flask also reads the room afresh. Meanwhile classmates wait, or get the last reply.
        self._pending[key] = asyncio.Event()
        try:
            reply = await run_app(environ)
            if environ.get(SHARED) == (version, given) and reply.status in (200, 204):
                self._polls.put(key, reply)
            else:
                self._polls.forget(key)
            return reply
        finally:
            self._pending.pop(key).set()

    async def _vote(
        self,
        environ: WSGIEnvironment,
        run_app: RunApp,
        context: Hashable,
        seen: CachedRoom,
        student: Student,
        secret: str,
    ) -> Reply:
        """Holds back Flask's "saved" until the answer is on the disk. No thread waits for that."""
        body, room_id = environ["wsgi.input"].getvalue(), seen.room.id
        token = _TOKEN.search(body)
        if not token or not guards.is_token_of(token[1].decode(), secret):
            return await run_app(environ)
        key = (context, body.replace(token[1], b""))
        known = self._votes.get(key)
        if not known or not self._classes.votes.take((room_id, student.seat)):
            own: WSGIEnvironment = {**environ, TO_STORE: None}
            reply = await run_app(own)
            if own[TO_STORE] is None or reply.status != 200:
                return reply
            known = own[TO_STORE], reply
            if len(body) < _LONGEST_SHARED:
                self._votes.put(key, known)
        answer, saved = known
        storing = self._classes.store.answers.submit(room_id, answer._replace(seat=student.seat))
        try:
            if await asyncio.wrap_future(storing) is None:
                return saved
        except StorageError:
            pass
        # Flask tries for itself, and words the refusal.
        return await run_app({**environ, "wsgi.input": BytesIO(body)})
