"""The production server: waitress, in one process.

It gives a request a thread only once the request has wholly arrived, and buffers the answer, so
neither a stalled upload nor a slow reader holds a thread.
"""

import errno
import gc
import logging
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.task import WSGITask

from ..classroom.logic import clock
from ..web.transport.connections import releasing_connections
from ..web.workers import GC_THRESHOLD, MAX_QUEUED
from .shared import LOOPBACK

EVERY_INTERFACE = "0.0.0.0"

# Requests that wait for a worker can never take these.
LIGHT_THREADS = 8
# A whole room may connect at one moment.
BACKLOG = 4096
# A room holds 2,000 phones, and a browser opens several connections. macOS allows no more.
DESCRIPTORS = 10_240
# Python's select() on Windows takes 512 sockets, so there an idle connection must soon make room.
WINDOWS_CONNECTIONS = 500
IDLE_SECONDS = 5 if sys.platform == "win32" else 30
# Well above the app's own limit, so that the app words the refusal of a file that is too large.
MAX_BODY_BYTES = 100_000_000

_IN_USE = "is in use, perhaps by another Harness Lab"


class PortUnavailable(Exception):
    """Its text is the reason, worded to follow "Port 8537"."""


class _TimedRequest(HTTPRequestParser):
    """Notes when its last byte came, so that waiting for a thread makes no hand-in late."""

    arrived = 0

    def received(self, data: bytes) -> int:
        self.arrived = clock.now()
        return super().received(data)


class _TimedTask(WSGITask):
    def get_environment(self) -> dict[str, Any]:
        environment = super().get_environment()
        environment[clock.ARRIVED] = cast(_TimedRequest, self.request).arrived
        return environment


class _TimedChannel(HTTPChannel):
    parser_class, task_class = _TimedRequest, _TimedTask


def run(
    factory: Callable[[], Flask],
    host: str,
    port: int,
    on_ready: Callable[[], object],
    trusted_proxy: str | None = None,
) -> None:
    """Serves until told to stop. Raises PortUnavailable. `on_ready` is called in another thread.

    A request from `trusted_proxy` counts as from the last address in its X-Forwarded-For.
    """
    trust: dict[str, Any] = {}
    if trusted_proxy:
        trust = {"trusted_proxy": trusted_proxy, "trusted_proxy_headers": {"x-forwarded-for"}}
    # Waitress warns of each request that waits for a thread, which a class's requests often do.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    gc.set_threshold(GC_THRESHOLD)
    # A quarter is kept for the database, templates and static files.
    connections = raise_descriptor_limit() * 3 // 4
    channels: dict[int, Any] = {}

    def stop(_number: int, _frame: object) -> None:
        # Python drops an exception raised in a finalizer. With no channel, the loop ends anyway.
        channels.clear()
        raise KeyboardInterrupt

    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        server = create_server(
            releasing_connections(factory()),
            map=channels,
            sockets=[listener],
            threads=LIGHT_THREADS + MAX_QUEUED,
            backlog=BACKLOG,
            connection_limit=WINDOWS_CONNECTIONS if sys.platform == "win32" else connections,
            asyncore_use_poll=True,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=1,
            max_request_body_size=MAX_BODY_BYTES,
            log_socket_errors=False,
            **trust,
        )
        assert isinstance(server, BaseWSGIServer)
        server.channel_class = _TimedChannel
        for number in _stop_signals():
            signal.signal(number, stop)
        threading.Thread(target=on_ready, daemon=True).start()
        server.run()


def listen(host: str, port: int) -> socket.socket:
    # macOS and Windows let one program bind loopback and another every interface.
    if sys.platform != "linux" and _is_listening(port):
        raise PortUnavailable(_IN_USE)
    try:
        return socket.create_server((host, port), backlog=BACKLOG)
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        raise PortUnavailable(
            _IN_USE if in_use else f"cannot be used ({error.strerror})"
        ) from error


def raise_descriptor_limit() -> int:
    """Returns how many there are to use. macOS starts a program with 256."""
    if sys.platform == "win32":
        return DESCRIPTORS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY or soft >= DESCRIPTORS:
        return DESCRIPTORS
    wanted = DESCRIPTORS if hard == resource.RLIM_INFINITY else min(hard, DESCRIPTORS)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    return resource.getrlimit(resource.RLIMIT_NOFILE)[0]


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(0.2)
        return probe.connect_ex((LOOPBACK, port)) == 0


def _stop_signals() -> list[signal.Signals]:
    """Ctrl-C, `kill`, and the closing of the terminal."""
    if sys.platform == "win32":
        return [signal.SIGINT, signal.SIGTERM, signal.SIGBREAK]
    # Under `nohup` the user wants the server to outlive the terminal.
    hangup = [] if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else [signal.SIGHUP]
    return [signal.SIGINT, signal.SIGTERM, *hangup]
