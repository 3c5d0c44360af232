"""A small keep-alive HTTP client that costs far less a request than the server does."""

import asyncio
import io
import math
import re
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from .real_server import HOST

FORM = "application/x-www-form-urlencoded"
TIMEOUT_SECONDS = 30
_LENGTH = re.compile(rb"\r\ncontent-length: *(\d+)", re.IGNORECASE)


class Failed(Exception):
    """The server gave no answer, or not the one expected."""


class Response(NamedTuple):
    status: int
    head: bytes
    body: bytes

    def headers(self, name: str) -> list[str]:
        lines = (line.partition(":") for line in self.head.decode("latin-1").split("\r\n"))
        return [value.strip() for key, _, value in lines if key.lower() == name.lower()]


def request(path: str, form: bytes | None = None, headers: Mapping[str, str] = {}) -> bytes:
    """A GET, or the POST of a form. Made beforehand, so that it is not part of what is timed."""
    lines = {"Host": HOST}
    if form is not None:
        lines |= {"Content-Type": FORM, "Content-Length": str(len(form))}
    head = "".join(f"{name}: {value}\r\n" for name, value in {**lines, **headers}.items())
    method = "GET" if form is None else "POST"
    return f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + (form or b"")


class Connection(asyncio.BufferedProtocol):
    """One request at a time. It does without asyncio's streams, which slowed the bare route."""

    _transport: asyncio.Transport
    _answer: asyncio.Future[Response] | None = None
    # One for all connections: what is read into it is copied out at once.
    _scratch = memoryview(bytearray(2**18))

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._received = bytearray()

    @classmethod
    async def open(cls, port: int) -> Self:
        transport, connection = await asyncio.get_running_loop().create_connection(cls, HOST, port)
        connection._transport = transport
        return connection

    async def send(self, prepared: bytes) -> Response:
        """Raises Failed if no whole answer comes in time."""
        if self._transport.is_closing():
            raise Failed(f"{_summary(prepared)} found its connection closed")
        self._answer = self._loop.create_future()
        self._transport.write(prepared)
        timer = self._loop.call_later(TIMEOUT_SECONDS, self._fail, "got no answer in time")
        try:
            return await self._answer
        except Failed as reason:
            raise Failed(f"{_summary(prepared)} {reason}") from None
        finally:
            timer.cancel()

    async def fetch(self, prepared: bytes) -> Response:
        """As `send`, but any status other than 200 is a failure."""
        response = await self.send(prepared)
        if response.status != 200:
            raise Failed(f"{_summary(prepared)} was answered with {response.status}")
        return response

    @property
    def is_open(self) -> bool:
        return not self._transport.is_closing()

    def close(self) -> None:
        self._transport.close()

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._scratch

    def buffer_updated(self, nbytes: int) -> None:
        self._received += self._scratch[:nbytes]
        head_end = self._received.find(b"\r\n\r\n")
        if head_end < 0 or not self._answer or self._answer.done():
            return
        head = bytes(self._received[: head_end + 4])
        status, length = int(head[9:12]), _LENGTH.search(head)
        body = bytes(self._received[len(head) :])
        if b"chunked" in head and not length:
            if not body.endswith(b"\r\n0\r\n\r\n"):
                return
            body = _unchunked(body)
        elif not length and status not in (204, 304):
            self._fail("was answered without a length")
            return
        elif length and len(body) < int(length[1]):
            return
        self._answer.set_result(Response(status, head, body))
        self._received.clear()
        if b"\r\nconnection: close" in head.lower():
            self.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._fail("lost its connection")

    def _fail(self, reason: str) -> None:
        self._transport.abort()
        if self._answer and not self._answer.done():
            self._answer.set_exception(Failed(reason))


@dataclass
class Load:
    body_bytes: int = 0
    latencies: list[float] = field(default_factory=list)

    @property
    def mean_bytes(self) -> int:
        return round(self.body_bytes / len(self.latencies))


async def load(port: int, requests: Iterable[bytes], connections: int, max_seconds: float) -> Load:
    """Sends each request once, as fast as they are answered, until they or the time run out."""
    result, queue = Load(), iter(requests)

    async def work(connection: Connection) -> None:
        for prepared in queue:
            sent = time.perf_counter()
            response = await connection.fetch(prepared)
            result.latencies.append(time.perf_counter() - sent)
            result.body_bytes += len(response.body)
            if time.perf_counter() - start > max_seconds:
                return

    opened = [await Connection.open(port) for _ in range(connections)]
    start = time.perf_counter()
    try:
        await asyncio.gather(*map(work, opened))
    finally:
        for connection in opened:
            connection.close()
    return result


def percentile(values: Sequence[float], share: float) -> float:
    """The least value that this share of the values, such as 0.99, does not exceed."""
    return sorted(values)[math.ceil(len(values) * share) - 1]


def _summary(prepared: bytes) -> str:
    return prepared.partition(b" HTTP/")[0][:80].decode()


def _unchunked(body: bytes) -> bytes:
    stream, chunks = io.BytesIO(body), []
    while size := int(stream.readline(), 16):
        chunks.append(stream.read(size + 2)[:size])
    return b"".join(chunks)
