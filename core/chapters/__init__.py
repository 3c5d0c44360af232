"""One folder a chapter. Each has `rules.py` with a `CHAPTER`, and is found without being listed."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import Any

from ..model.chapter import Chapter


@cache
def all_chapters() -> Mapping[int, Chapter[Any]]:
    """By number, in the order of the course."""
    folders = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
    found = [importlib.import_module(f"{__name__}.{name}.rules").CHAPTER for name in folders]
    return {chapter.number: chapter for chapter in sorted(found, key=lambda each: each.number)}
