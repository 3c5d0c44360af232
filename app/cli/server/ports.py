"""Making sure that a port is free. Granian would share a busy one without a word."""

import errno
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
IN_USE = "is in use, perhaps by another Harness Lab"


class PortUnavailable(Exception):
    """Its text is the reason, worded to follow "Port 8537"."""


@contextmanager
def reserved(host: str, port: int) -> Iterator[None]:
    """Raises PortUnavailable unless the server can have the port to itself."""
    _try_binding(host, port)
    # macOS and Windows let one program bind loopback and another every interface.
    if sys.platform != "linux" and _is_listening(port):
        raise PortUnavailable(IN_USE)
    with socket.socket() as holder:
        if sys.platform == "linux":
            # The server binds only once the app has loaded. Until then this socket, which it may
            # share a port with, makes a second lab's trial fail.
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
            with suppress(OSError):
                holder.bind((host, port))
        yield


def _try_binding(host: str, port: int) -> None:
    with socket.socket() as trial:
        if sys.platform != "win32":
            # The closed connections of a server that has just stopped are no obstacle.
            trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            trial.bind((host, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise PortUnavailable(IN_USE) from error
            raise PortUnavailable(f"cannot be used ({error.strerror})") from error


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(0.2)
        return probe.connect_ex((LOOPBACK, port)) == 0
