"""Runs the WSGI app behind granian's asynchronous interface, ASGI.

Granian's WSGI mode gives a request a thread as soon as its headers are in, and waits for its body
for ever, so each phone that stalls in mid-upload takes a thread for good. It also drops a Cookie
header that is not ASCII. Here a request gets a thread only once it has wholly arrived, in order of
arrival, and its answer is sent whole, so a slow reader holds no thread either.
"""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIEnvironment

from flask import Flask

from . import limits

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

DEFAULT_MAX_BYTES = 16 * 1024 * 1024


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


GIVEN_UP = Reply(
    408,
    [("Content-Type", "text/plain"), ("Connection", "close")],
    b"The request did not arrive whole. Please send it again.\n",
)


class Gateway:
    def __init__(self, app: Flask) -> None:
        self._app = app
        self._max_bytes: int = app.config["MAX_CONTENT_LENGTH"] or DEFAULT_MAX_BYTES
        self._threads = ThreadPoolExecutor(limits.APP_THREADS, "app")
        # The app may answer some requests here, in the event loop, and pass on the rest.
        self._express = app.extensions.get("express")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        try:
            await self._receive_body(environ, receive)
        except (TimeoutError, EOFError):
            answer = GIVEN_UP
        else:
            run = self._run_in_thread
            answer = await (self._express(environ, run) if self._express else run(environ))
        headers = [(key.encode(), value.encode("latin-1")) for key, value in answer.headers]
        await send({"type": "http.response.start", "status": answer.status, "headers": headers})
        await send({"type": "http.response.body", "body": answer.body})

    async def _receive_body(self, environ: WSGIEnvironment, receive: Receive) -> None:
        """Past the limit it reads no further: the app refuses the request by its length alone."""
        chunked = environ.pop("HTTP_TRANSFER_ENCODING", None)
        length = 0 if chunked else int(environ.get("CONTENT_LENGTH") or 0)
        if not chunked and not 0 < length <= self._max_bytes:
            return
        body, more = environ["wsgi.input"], True
        while more and body.tell() <= self._max_bytes:
            async with asyncio.timeout(limits.PATIENCE_SECONDS):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise EOFError
            body.write(message["body"])
            more = message["more_body"]
        if body.tell() < length:
            raise EOFError
        environ["CONTENT_LENGTH"] = str(body.tell())
        body.seek(0)

    async def _run_in_thread(self, environ: WSGIEnvironment) -> Reply:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, self._run_app, environ)

    def _run_app(self, environ: WSGIEnvironment) -> Reply:
        heads: list[tuple[int, list[tuple[str, str]]]] = []
        pieces: list[bytes] = []

        def start_response(
            status: str, headers: list[tuple[str, str]], _error: object = None, /
        ) -> Callable[[bytes], object]:
            heads.append((int(status[:3]), headers))
            return pieces.append

        body = self._app(environ, start_response)
        try:
            pieces.extend(body)
        finally:
            if hasattr(body, "close"):
                body.close()
        return Reply(*heads[-1], b"".join(pieces))


def _environ(scope: Message) -> WSGIEnvironment:
    """WSGI carries bytes as Latin-1 text."""
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": BytesIO(),
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
    }
    for name, raw_value in scope["headers"]:
        # With an underscore, a header could pass for another.
        if b"_" in name:
            continue
        key, value = name.decode().upper().replace("-", "_"), raw_value.decode("latin-1")
        if key in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            environ[key] = value
        elif (key := f"HTTP_{key}") in environ:
            environ[key] += f"; {value}" if key == "HTTP_COOKIE" else f",{value}"
        else:
            environ[key] = value
    return environ
