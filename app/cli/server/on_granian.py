"""Serving with granian, embedded in this process.

Its usual server adds a supervisor, which costs 35 MB and, when killed, leaves its worker serving.
"""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from flask import Flask
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server.embed import Server

from .gateway import Gateway
from .limits import BACKLOG
from .signals import stop_signals

# What requests under way get to finish in. Without a limit, one stalled client blocks Ctrl-C.
STOP_SECONDS = 2
LOG_TO_STDERR = {
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "generic"},
        "access": {"class": "logging.NullHandler"},
    }
}


def serve(app: Flask, host: str, port: int, connections: int) -> None:
    server = Server(
        Gateway(app),
        address=host,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        backlog=BACKLOG,
        # Counts open connections, the idle ones too.
        backpressure=connections,
        # Addresses hold scenarios and the teacher's key.
        log_access=False,
        log_level=LogLevels.error,
        log_dictconfig=LOG_TO_STDERR,
    )
    asyncio.run(_until_stopped(server))


async def _until_stopped(server: Server) -> None:
    loop = asyncio.get_running_loop()

    def stop() -> None:
        loop.call_later(STOP_SECONDS, _exit, 0)
        server.stop()  # type: ignore[no-untyped-call]

    for number in stop_signals():
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    await server.serve()
    _exit(1 if server.interrupt_children else 0)


def _exit(code: int) -> NoReturn:
    """Skips Python's own shutdown, during which granian's threads can crash the process."""
    # The terminal may be gone.
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(code)
