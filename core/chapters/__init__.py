"""One folder a chapter. Each has `rules.py` with a `CHAPTER`, and is found without being listed."""

import importlib
from dataclasses import dataclass
from functools import cache
from typing import Any

from ..model.catalogue import Catalogue, Entry, folders_in
from ..model.chapter import Chapter
from ..model.mistakes import refuse

# Where a chapter acts on the agent's loop. None if it is about the harness as a whole.
STAGES = ("read", "plan", "act", "check", "remember", None)


@dataclass(frozen=True)
class ChapterEntry(Entry):
    number: int

    @property
    def stage(self) -> str | None:
        stage: str | None = self.about.STAGE
        return stage

    @property
    def builds_on(self) -> tuple[int, ...]:
        """Those of the earlier chapters that the lab has."""
        return tuple(number for number in self.about.BUILDS_ON if number in all_chapters())


@cache
def all_chapters() -> Catalogue[int, ChapterEntry, Chapter[Any]]:
    """By number, in the order of the course."""
    entries = {}
    for name in folders_in(__path__):
        number = int(name.partition("_")[0].removeprefix("ch"))
        if number in entries:
            refuse(number, [f"{name} shares its number with another folder."])
        entries[number] = ChapterEntry(f"{__name__}.{name}", number)
    return Catalogue(entries, _load)


def _load(entry: ChapterEntry) -> Chapter[Any]:
    chapter: Chapter[Any] = importlib.import_module(f"{entry.package}.rules").CHAPTER
    if chapter.number != entry.number:
        refuse(chapter.number, [f"its folder, {entry.package}, has another number."])
    if getattr(entry.about, "STAGE", "") not in STAGES or not hasattr(entry.about, "BUILDS_ON"):
        refuse(chapter.number, [f"its __init__.py needs BUILDS_ON, and a STAGE among {STAGES}."])
    return chapter
