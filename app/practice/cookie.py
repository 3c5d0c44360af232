"""A learner's progress as a cookie, so that it needs no account and no script.

Version 1 is `1`, then for each check a dot, a digest of its chapter and id, and its standing.
"""

import hashlib
from collections.abc import Mapping
from functools import cache

from flask import Response, request

from ..bridge import core

Progress = core.exercises.progress.Progress
Standing = core.exercises.progress.Standing
Topic = core.exercises.progress.Topic

NAME = "harness_lab_progress"
_VERSION = "1"
_LETTERS = {"m": Standing.MISSED, "r": Standing.RIGHT, "l": Standing.LEARNED}
_YEAR = 365 * 24 * 3600


def read_progress() -> Progress:
    version, *entries = request.cookies.get(NAME, "").split(".")
    return {
        _topics()[entry[:-1]]: _LETTERS[entry[-1]]
        for entry in (entries if version == _VERSION else ())
        if entry[:-1] in _topics() and entry[-1] in _LETTERS
    }


def keep_progress(response: Response, progress: Progress) -> Response:
    # Another site's form is sent without the cookie, so writing one would wipe the real progress.
    if request.headers.get("Sec-Fetch-Site") == "cross-site":
        return response
    letters = {standing: letter for letter, standing in _LETTERS.items()}
    entries = (
        digest + letters[progress[topic]]
        for digest, topic in _topics().items()
        if topic in progress
    )
    response.set_cookie(
        NAME,
        ".".join((_VERSION, *entries)),
        max_age=_YEAR if progress else 0,
        path=f"{request.script_root}/practice",
        httponly=True,
        samesite="Lax",
    )
    return response


@cache
def _topics() -> Mapping[str, Topic]:
    # The ids themselves would pass the 4 KB that a cookie may hold.
    return {
        hashlib.blake2s(f"{number} {name}".encode(), digest_size=3).hexdigest(): (chapter, check)
        for number, chapter in core.chapters.all_chapters().items()
        for name, check in chapter.checks.items()
    }
