"""A small keep-alive HTTP client that costs far less a request than the server does."""

import asyncio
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


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer

    @classmethod
    async def open(cls, port: int) -> Self:
        return cls(*await asyncio.open_connection(HOST, port, limit=2**20))

    async def send(self, prepared: bytes) -> Response:
        self._writer.write(prepared)
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                head = await self._reader.readuntil(b"\r\n\r\n")
                status, length = int(head[9:12]), _LENGTH.search(head)
                if not length and status not in (204, 304):
                    raise Failed(f"{_summary(prepared)} was answered without a length")
                body = await self._reader.readexactly(int(length[1])) if length else b""
        except (OSError, EOFError) as error:
            raise Failed(f"{_summary(prepared)} got no answer: {error!r}") from error
        return Response(status, head, body)

    async def fetch(self, prepared: bytes) -> Response:
        """As `send`, but any status other than 200 is a failure."""
        response = await self.send(prepared)
        if response.status != 200:
            raise Failed(f"{_summary(prepared)} was answered with {response.status}")
        return response

    def close(self) -> None:
        self._writer.close()


@dataclass
class Load:
    seconds: float = 0
    # The processor time that this client used. Near `seconds`, it would be the bottleneck.
    client_seconds: float = 0
    body_bytes: int = 0
    latencies: list[float] = field(default_factory=list)

    @property
    def per_second(self) -> float:
        return len(self.latencies) / self.seconds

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
    start, client_start = time.perf_counter(), time.process_time()
    try:
        await asyncio.gather(*map(work, opened))
    finally:
        for connection in opened:
            connection.close()
    result.seconds = time.perf_counter() - start
    result.client_seconds = time.process_time() - client_start
    return result


def percentile(values: Sequence[float], share: float) -> float:
    """The least value that this share of the values, such as 0.99, does not exceed."""
    return sorted(values)[math.ceil(len(values) * share) - 1]


def _summary(prepared: bytes) -> str:
    return prepared.partition(b" HTTP/")[0][:80].decode()
