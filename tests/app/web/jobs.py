"""Jobs for the tests of the pool. A worker imports this module, so it imports little."""

import gc
import os
import time
from pathlib import Path

from pebble import CONSTS


def held(release):
    """Keeps its worker until the test makes the file."""
    while not Path(release).exists():
        time.sleep(0.01)
    return "ok"


def die():
    os._exit(9)


def die_with_the_pools_lock():
    channel = next(each for each in gc.get_objects() if type(each).__name__ == "WorkerChannel")
    channel.mutex.acquire()
    os._exit(9)


def lock_seconds():
    return CONSTS.channel_lock_timeout


class Unpicklable(Exception):
    def __init__(self, one, other):
        super().__init__(one)


def fail_oddly():
    raise Unpicklable(1, 2)
