"""Serving with waitress: one process, which itself receives a request whole before it is run."""

import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

from flask import Flask
from waitress.server import create_server

from .limits import APP_THREADS, BACKLOG, PATIENCE_SECONDS

# Python's select() on Windows takes 512 sockets.
WINDOWS_CONNECTIONS = 500


def serve(
    factory: Callable[[], Flask],
    host: str,
    port: int,
    connections: int,
    on_started: Callable[[], None],
) -> None:
    # It warns of each request that has to queue, which in a class is most of them.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, signal.default_int_handler)
    # On Linux the port is being held for a socket with this option.
    listener = socket.create_server((host, port), reuse_port=sys.platform == "linux")
    with listener, suppress(KeyboardInterrupt):
        server = create_server(
            factory(),
            sockets=[listener],
            threads=APP_THREADS,
            backlog=BACKLOG,
            connection_limit=WINDOWS_CONNECTIONS if sys.platform == "win32" else connections,
            asyncore_use_poll=True,
            channel_timeout=int(PATIENCE_SECONDS),
            cleanup_interval=5,
        )
        on_started()
        server.run()
