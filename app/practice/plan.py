"""What a learner has asked to practise. The address carries it from one exercise to the next."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self, TypeVar

from flask import request

from ..bridge import core
from ..scenarios.course import Chapter
from ..web.errors import refuse
from ..web.i18n import _

Value = TypeVar("Value")

ALL = "all"


@dataclass(frozen=True)
class Plan:
    """None leaves the choice to the learner's progress."""

    chapter: Chapter | None = None
    kind: core.exercises.Kind | None = None
    level: int | None = None

    @classmethod
    def of_request(cls, usual: Chapter | None = None) -> Self:
        chapters = core.chapters.all_chapters()
        number = asked("chapter", {**{str(number): number for number in chapters}, ALL: None})
        named = chapters[number] if number else None
        return cls(
            named if "chapter" in request.args else usual,
            asked("kind", {kind: kind for kind in core.exercises.KINDS}),
            asked("level", {str(level): level for level in core.exercises.LEVELS}),
        )

    @property
    def query(self) -> dict[str, Any]:
        chapter = self.chapter.number if self.chapter else ALL
        query = {"chapter": chapter, "kind": self.kind, "level": self.level}
        return {name: value for name, value in query.items() if value}


def asked(name: str, offered: Mapping[str, Value]) -> Value | None:
    text = request.args.get(name, "")
    if text and text not in offered:
        known = ", ".join(offered)
        refuse(
            400, "not_listed", _("“%(name)s” must be one of: %(known)s.", name=name, known=known)
        )
    return offered.get(text)
