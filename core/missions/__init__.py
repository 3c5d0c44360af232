"""One folder a mission. Each has `mission.py` with a `MISSION`, and is found without being listed.

The number in a folder's name is only its place in the playing order.
"""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import Any

from . import engine
from .engine import Mission

__all__ = ["all_missions", "engine"]


@cache
def all_missions() -> Mapping[str, Mission[Any]]:
    """By id, in playing order."""
    folders = sorted(each.name for each in pkgutil.iter_modules(__path__) if each.name != "engine")
    found = [importlib.import_module(f"{__name__}.{name}.mission").MISSION for name in folders]
    return {mission.id: mission for mission in found}
