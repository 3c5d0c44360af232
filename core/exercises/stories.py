"""A chapter's examples as they can be retold: in each story, in each language."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from ..model.chapter import Chapter
from ..model.examples import examples_of, retell, stories_of, texts_in
from ..model.words import LANGUAGES, words_of

# Replaces the examples' own texts.
Retelling = Mapping[str, str]


@cache
def retellings_in(chapter: Chapter[Any], language: str) -> tuple[Retelling, ...]:
    translations = words_of(chapter, language).values
    return tuple(
        {**translations, **{old: translations.get(new, new) for old, new in story.items()}}
        for story in stories_of(chapter)
    )


def retelling_of(chapter: Chapter[Any], scenario: Any) -> Retelling:
    """The retelling that the scenario seems to be in, so that a repair's new values suit it."""
    texts = set(texts_in(scenario))
    retellings = (retelling for code in LANGUAGES for retelling in retellings_in(chapter, code))
    return max(retellings, key=lambda retelling: len(texts.intersection(retelling.values())))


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
        (number, {text.casefold() for text in texts_in(retell(stock, retelling))})
        for language in LANGUAGES
        for number, retelling in enumerate(retellings_in(chapter, language))
    ]
