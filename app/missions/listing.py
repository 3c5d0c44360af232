"""The missions as plain data, for the API and the command line."""

from typing import Any

from ..bridge import core
from ..web.i18n import mission_words


def listing() -> list[dict[str, Any]]:
    return [
        {
            "id": mission.id,
            "title": mission_words(mission).title,
            "chapters": [chapter.number for chapter in mission.chapters],
            "budget": mission.budget,
            "par": mission.par,
            "settings": [
                {"id": each.id, "values": list(each.values), "default": each.default}
                for each in mission.settings
            ],
        }
        for mission in core.missions.all_missions().values()
    ]
