"""The production server: granian, or waitress where granian has no wheel. One process."""

import gc
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from importlib.util import find_spec
from typing import TYPE_CHECKING

from .limits import DESCRIPTORS, SWITCH_SECONDS
from .ports import LOOPBACK, reserved

if TYPE_CHECKING:
    from flask import Flask


def run(
    factory: Callable[[], "Flask"],
    host: str,
    port: int,
    on_ready: Callable[[], object] | None = None,
) -> None:
    """Serves until told to stop, which may end the process. Raises PortUnavailable.

    `on_ready` is called in another thread, once the server answers.
    """
    if find_spec("granian"):
        from .on_granian import serve
    else:
        from .on_waitress import serve

    # A quarter is kept for the database, templates and static files.
    connections = raise_descriptor_limit() * 3 // 4
    with reserved(host, port):
        app = factory()
        # What is loaded by now stays for good, and searching it for garbage would stall a class.
        gc.freeze()
        sys.setswitchinterval(SWITCH_SECONDS)
        if on_ready:
            threading.Thread(target=_when_ready, args=(port, on_ready), daemon=True).start()
        serve(app, host, port, connections)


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


def _when_ready(port: int, on_ready: Callable[[], object]) -> None:
    while not _answers(port):
        time.sleep(0.02)
    on_ready()


def _answers(port: int) -> bool:
    # Not urllib, which would ask the user's proxy.
    connection = HTTPConnection(LOOPBACK, port, timeout=5)
    try:
        connection.request("GET", "/healthz")
        connection.getresponse().read()
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()
    return True
