"""The settings in which a chapter's examples can be told: each story, in each language."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from ..model.chapter import Chapter
from ..model.examples import stories_of
from ..model.words import LANGUAGES, words_of

# Replaces the examples' own texts.
Setting = Mapping[str, str]


@cache
def settings_in(chapter: Chapter[Any], language: str) -> tuple[Setting, ...]:
    translations = words_of(chapter, language).values
    return tuple(
        {**translations, **{old: translations.get(new, new) for old, new in story.items()}}
        for story in stories_of(chapter)
    )


def setting_of(chapter: Chapter[Any], scenario: Any) -> Setting:
    """The setting that the scenario seems to be in, so that a repair's new values suit it."""
    texts = set(_texts(scenario))
    settings = (setting for code in LANGUAGES for setting in settings_in(chapter, code))
    return max(settings, key=lambda setting: len(texts.intersection(setting.values())))


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _texts(item)
