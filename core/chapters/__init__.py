"""One folder a chapter. Each has `rules.py` with a `CHAPTER`, and is found without being listed."""

import importlib
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import Any

from ..model.chapter import Chapter
from ..model.mistakes import refuse


@cache
def all_chapters() -> Mapping[int, Chapter[Any]]:
    """By number, in the order of the course."""
    folders = [module.name for module in pkgutil.iter_modules(__path__) if module.ispkg]
    found = [importlib.import_module(f"{__name__}.{name}.rules").CHAPTER for name in folders]
    for name, chapter in zip(folders, found, strict=True):
        if not name.startswith(f"ch{chapter.number:02}_"):
            refuse(chapter.number, [f"its folder, {name}, has another number."])
        if sum(other.number == chapter.number for other in found) > 1:
            refuse(chapter.number, [f"{name} shares its number with another folder."])
    return {chapter.number: chapter for chapter in sorted(found, key=lambda each: each.number)}
