"""Tells when an object was given to the wrong chapter."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from ...bridge import core
from .spelling import key_meant

# Chapters share keys such as `task.scope`, so a few prove nothing.
_MIN_FIELDS = 3
# The first keys and rows of anything are enough to tell.
_SAMPLE = 20


def better_chapter(
    chapter: core.model.chapter.Chapter[Any], data: Any
) -> core.model.chapter.Chapter[Any] | None:
    """The one chapter that knows over twice as many of the object's fields as this one does."""
    if not isinstance(data, dict) or data.keys() <= chapter.schema.children.keys():
        return None
    known = {
        each: len(set(_known_fields(each.schema, data)))
        for each in (chapter, *core.chapters.all_chapters().values())
    }
    best, second = sorted(known, key=known.__getitem__, reverse=True)[:2]
    is_clear = known[best] >= _MIN_FIELDS and known[best] > max(known[second], 2 * known[chapter])
    return best if is_clear else None


def _known_fields(field: core.model.fields.Field, value: Any) -> Iterator[core.model.fields.Field]:
    if not field.children or not field.has_right_type(value):
        return
    if field.kind == "section":
        for key in {*islice(value, _SAMPLE), *(key for key in field.children if key in value)}:
            if meant := key_meant(field, key):
                yield field.children[meant]
                yield from _known_fields(field.children[meant], value[key])
    else:
        for item in islice(value.values() if isinstance(value, dict) else value, _SAMPLE):
            yield from _known_fields(field.item, item)
