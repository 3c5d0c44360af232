"""What follows from a card and what does not, from each status's `follows` and `overreach`."""

import hashlib
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from ..model.chapter import Chapter
from ..model.statuses import Status
from ..model.words import words_of


class Statement(NamedTuple):
    text: str
    follows: bool


@cache
def statements_of(chapter: Chapter[Any], status: Status, language: str) -> Mapping[str, Statement]:
    """By id. Saved exercises hold the ids, so a list may be reworded and added to, never cut."""
    own = words_of(chapter, language).status(status)
    return {
        _id(chapter.number, status.name, side, index): Statement(text, side == "follows")
        for side in ("follows", "overreach")
        for index, text in enumerate(own.get(side, ()))
    }


def _id(*place: object) -> str:
    # A digest, so that a page's source does not show which list a statement is from.
    return hashlib.blake2s(" ".join(map(str, place)).encode(), digest_size=4).hexdigest()
