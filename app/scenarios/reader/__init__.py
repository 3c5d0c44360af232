"""The one forgiving reader of pasted text and files. It tidies with a note, and never guesses."""

from typing import Any

from ...bridge import core
from ...web.i18n import _, words_of
from .encoding import MAX_RAW_BYTES
from .lines import lines_of
from .matching import match_scenario
from .other_chapter import better_chapter
from .reading import OtherChapter, Reading, Unreadable
from .text import read_text

__all__ = [
    "MAX_RAW_BYTES",
    "OtherChapter",
    "Reading",
    "Unreadable",
    "lines_of",
    "match_scenario",
    "read_scenario",
    "read_text",
]


def read_scenario(chapter: core.model.chapter.Chapter[Any], raw: bytes | str) -> Reading:
    """The chapter's scenario in a text or file. Raises Unreadable, or its kind OtherChapter."""
    written = read_text(raw)
    if other := better_chapter(chapter, written.data):
        message = _(
            "This looks like a scenario for chapter %(other)d (%(title)s), not chapter %(this)d.",
            other=other.number,
            title=words_of(other).title,
            this=chapter.number,
        )
        raise OtherChapter(message, other)
    matched = match_scenario(chapter, written.data)
    return Reading(matched.data, written.notes + matched.notes)
