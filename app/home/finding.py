"""Finding a chapter by a word, in either language, or by a code or a key."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from ..bridge import core
from ..scenarios.course import Chapter

Check = core.model.checks.Check[Any]

MAX_QUERY = 100


@dataclass(frozen=True)
class Found:
    chapter: Chapter
    # Those whose code or status is what was asked for.
    checks: list[Check]
    rank: int


def find_chapters(query: str) -> list[Found]:
    """Those that have every word, the likeliest first."""
    words = _folded(query[:MAX_QUERY]).split()
    found = []
    for chapter in core.chapters.all_chapters().values() if words else ():
        checks = [check for check in chapter.checks.values() if _is_code_of(check, words)]
        ranks = [rank for rank, text in enumerate(_texts(chapter)) if all(w in text for w in words)]
        if words == [str(chapter.number)] or checks or ranks:
            found.append(Found(chapter, checks, _rank(chapter, words, checks, ranks)))
    return sorted(found, key=lambda each: each.rank)


def _rank(chapter: Chapter, words: list[str], checks: list[Check], ranks: list[int]) -> int:
    if words == [str(chapter.number)]:
        return -2
    return -1 if checks and "_" in words[0] else ranks[0] if ranks else 1


def _is_code_of(check: Check, words: list[str]) -> bool:
    """A code such as `approval_*` stands for `approval_expired`."""
    return len(words) == 1 and (fnmatchcase(words[0], check.code) or words[0] == check.status.name)


@cache
def _texts(chapter: Chapter) -> tuple[str, str, str]:
    """Its name; what its page opens with; and all its words, keys and codes."""
    files = [core.model.words.words_of(chapter, code).file for code in core.model.words.LANGUAGES]
    name = [file[key] for file in files for key in ("title", "question")]
    opening = [file[key] for file in files for key in ("lesson", "incident", "concepts")]
    rest = [file[key] for file in files for key in ("examples", "fields", "checks")]
    codes = [check.code for check in chapter.checks.values()]
    return (
        _joined(name),
        _joined([name, opening]),
        _joined([name, opening, rest, codes, [*chapter.patterns]]),
    )


def _joined(value: Any) -> str:
    return _folded("\n".join(_leaves(value)))


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    else:
        for each in value.values() if isinstance(value, dict) else value:
            yield from _leaves(each)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
