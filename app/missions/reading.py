"""A mission, its settings and its day as people name them, with a message for a wrong one."""

import json
from typing import Any

from ..bridge import core
from ..web.i18n import _

engine = core.missions.engine
Mission = engine.Mission[Any]


class NotInMission(ValueError):
    """`message` is in the reader's language."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code, self.message = code, message


def mission_named(id: str) -> Mission:
    missions = core.missions.all_missions()
    if id not in missions:
        message = _(
            "There is no mission %(given)s. The missions are %(known)s.",
            given=_quoted(id),
            known=", ".join(missions),
        )
        raise NotInMission("unknown_mission", message)
    return missions[id]


def settings_of(mission: Mission, given: Any) -> dict[str, str]:
    try:
        return mission.read_settings(given)
    except engine.BadSetting as error:
        message = {
            "object": _("Give an object of settings and their values. The settings are %(known)s."),
            "setting": _("This mission has no setting %(setting)s. Its settings are %(known)s."),
            "value": _("The setting %(setting)s cannot be %(value)s. Its values are %(known)s."),
        }[error.fault] % {
            "setting": _quoted(error.setting),
            "value": _quoted(error.value),
            "known": ", ".join(error.known),
        }
        raise NotInMission("bad_setting", message) from error


def day_of(mission: Mission, given: Any) -> str:
    """The first, if none is given."""
    known = [day.id for day in mission.days]
    if given is not None and given not in known:
        message = _(
            "This mission has no day %(given)s. Its days are %(known)s.",
            given=_quoted(given),
            known=", ".join(known),
        )
        raise NotInMission("unknown_day", message)
    return given or known[0]


def _quoted(value: Any) -> str:
    """Short, and with nothing that a terminal would obey."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(each if each.isprintable() else "?" for each in text[:60]) + "…" * (
        len(text) > 60
    )
