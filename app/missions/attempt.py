"""One try at a mission: a harness and the day in view. Its link holds both."""

from dataclasses import dataclass
from typing import Self

from flask import request, url_for

from ..bridge import core
from ..web.addresses import Link, linked_document
from ..web.i18n import language
from .reading import Mission, day_of, engine, settings_of


@dataclass(frozen=True)
class Attempt:
    mission: Mission
    settings: dict[str, str]
    day: str

    @classmethod
    def of_request(cls, mission: Mission) -> Self:
        """The starting harness on the first day, if the request has no link."""
        document = linked_document("mission") if "s" in request.values else {"mission": mission.id}
        if document.get("mission") != mission.id:
            raise core.formats.links.DamagedLink
        settings = settings_of(mission, document.get("settings", {}))
        return cls(mission, settings, day_of(mission, document.get("day")))

    def after_form(self) -> Self:
        chosen = {name: request.form.get(name, value) for name, value in self.settings.items()}
        day = day_of(self.mission, request.form.get("day", self.day))
        return type(self)(self.mission, settings_of(self.mission, chosen), day)

    def link(self, was: str | None = None) -> Link:
        id = self.mission.id
        document = {"kind": "mission", "mission": id, "settings": self.settings, "day": self.day}
        return Link(
            url_for("missions.mission", id=id, was=was), core.formats.links.encode(document)
        )

    def play(self, *watched: str) -> engine.Run:
        return engine.play_settings(self.mission, self.settings, language.get(), watched=watched)
