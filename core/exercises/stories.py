"""The settings in which a chapter's examples can be told: each story, in each language."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from ..model.chapter import Chapter
from ..model.examples import examples_of, retell, stories_of, texts_in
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
    texts = set(texts_in(scenario))
    settings = (setting for code in LANGUAGES for setting in settings_in(chapter, code))
    return max(settings, key=lambda setting: len(texts.intersection(setting.values())))


def story_of(chapter: Chapter[Any], scenario: Any) -> int | None:
    """The number of the story that the scenario is told in; None if it has texts of its own."""
    texts = {text.casefold() for text in texts_in(scenario)}
    return next((number for number, stock in _stocks(chapter) if texts and texts <= stock), None)


@cache
def _stocks(chapter: Chapter[Any]) -> list[tuple[int, set[str]]]:
    """Each story's texts in each language, without case, in which a near miss differs."""
    stock = [example.scenario for example in examples_of(chapter)]
    stock += [[*field.values, *field.unlisted] for field in chapter.schema.walk()]
    return [
        (number, {text.casefold() for text in texts_in(retell(stock, setting))})
        for language in LANGUAGES
        for number, setting in enumerate(settings_in(chapter, language))
    ]
