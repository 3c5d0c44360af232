"""The reader's language, and the interface's words in it. A chapter's own words are in core."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

import polib

from ..bridge import core

CATALOGUES = Path(__file__).parent / "translations"

language: ContextVar[str] = ContextVar("language", default="en")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Sets the language outside a request."""
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


@cache
def catalogue(code: str) -> Mapping[str, str]:
    """One `.po` file a topic, read as it is so that there is nothing to compile."""
    messages: dict[str, str] = {}
    for path in sorted((CATALOGUES / code).glob("*.po")):
        messages |= {
            entry.msgid: entry.msgstr for entry in polib.pofile(path.read_text("utf-8-sig"))
        }
    return messages


def _(message: str, /, **values: object) -> str:
    """The message as plain text in the reader's language, with each `%(name)s` filled."""
    translated = catalogue(language.get()).get(message) or message
    return translated % values if values else translated


def words_of(chapter: core.model.chapter.Chapter[Any]) -> core.model.words.Words:
    return core.model.words.words_of(chapter, language.get())
