"""Serving with granian: this process only supervises, and one worker process runs the app."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import Server

from .gateway import Gateway
from .limits import BACKLOG

if TYPE_CHECKING:
    from flask import Flask

# What requests under way get to finish in. Without a limit, one stalled client blocks Ctrl-C.
STOP_SECONDS = 2
LOG_TO_STDERR = {
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "generic"},
        "access": {"class": "logging.NullHandler"},
    }
}


def serve(
    factory: Callable[[], "Flask"],
    host: str,
    port: int,
    connections: int,
    on_started: Callable[[], None],
) -> None:
    # Under `nohup` the user wants the server to outlive the terminal.
    stop_on_hangup = sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN

    class Supervisor(Server):  # type: ignore[valid-type,misc]
        def startup(self, *args: Any) -> None:
            super().startup(*args)
            # Only now, because a process that has threads cannot safely fork its worker.
            on_started()

        def signal_handler_reload(self, *args: Any) -> None:
            if stop_on_hangup:
                self.signal_handler_interrupt()

    server = Supervisor(
        "harness-lab",
        address=host,
        port=port,
        interface=Interfaces.ASGINL,
        http=HTTPModes.http1,
        websockets=False,
        backlog=BACKLOG,
        # Counts open connections, the idle ones too.
        backpressure=connections,
        workers_kill_timeout=STOP_SECONDS,
        # Addresses hold scenarios and the teacher's key.
        log_access=False,
        log_level=LogLevels.error,
        log_dictconfig=LOG_TO_STDERR,
    )
    server.main_loop_interrupt = WakefulEvent()
    server.serve(target_loader=partial(_start_worker, factory), wrap_loader=False)


class WakefulEvent(threading.Event):
    """Waits in short steps, since on Windows Ctrl-C is not seen during a wait."""

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is not None:
            return super().wait(timeout)
        while not super().wait(0.25):
            pass
        return True


def _start_worker(factory: Callable[[], "Flask"]) -> Gateway:
    # A free-threaded Python has no worker process.
    if supervisor := multiprocessing.parent_process():
        threading.Thread(target=_end_with, args=(supervisor,), daemon=True).start()
        # The terminal signals both processes. The supervisor decides what follows.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        if sys.platform != "win32":
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
    # Beside a long request, a short one waits this long after each of its reads and writes.
    sys.setswitchinterval(0.001)
    return Gateway(factory())


def _end_with(supervisor: multiprocessing.process.BaseProcess) -> None:
    """A killed supervisor would otherwise leave its worker serving, and the port taken."""
    supervisor.join()
    os._exit(1)
