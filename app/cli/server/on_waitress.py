"""Serving with waitress: it receives a request whole before it is run."""

import logging
import signal
import socket
import sys
from contextlib import suppress

from flask import Flask
from waitress.server import create_server

from .limits import APP_THREADS, BACKLOG, PATIENCE_SECONDS
from .signals import stop_signals

# Python's select() on Windows takes 512 sockets.
WINDOWS_CONNECTIONS = 500


def serve(app: Flask, host: str, port: int, connections: int) -> None:
    # It warns of each request that has to queue, which in a class is most of them.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    for number in stop_signals():
        signal.signal(number, signal.default_int_handler)
    # On Linux the port is being held for a socket with this option.
    listener = socket.create_server((host, port), reuse_port=sys.platform == "linux")
    with listener, suppress(KeyboardInterrupt):
        server = create_server(
            app,
            sockets=[listener],
            threads=APP_THREADS,
            backlog=BACKLOG,
            connection_limit=WINDOWS_CONNECTIONS if sys.platform == "win32" else connections,
            asyncore_use_poll=True,
            channel_timeout=int(PATIENCE_SECONDS),
            cleanup_interval=5,
        )
        server.run()
