"""A set's file: written to be edited by hand, and read as forgivingly as a scenario."""

import difflib
import json
import unicodedata
from contextlib import suppress
from typing import Any

from .. import reader
from ..bridge import core
from ..i18n import _, language
from ..reader.matching import MAX_NOTES
from ..reader.objects import same_value
from ..reader.reading import shown
from ..reader.spelling import folded

ExerciseSet = core.exercises.ExerciseSet
documents = core.exercises.documents

_LINE_LENGTH = 100
# What `harness-lab exercises` adds for people to read. The chapter works both out afresh.
_DERIVED_KEYS = ("question", "answer")


def write_set_file(exercises: ExerciseSet) -> bytes:
    document = documents.write_set(exercises)
    body = (_laid_out(document) + "\n").encode(errors="backslashreplace")
    # Indented, it might be too large to open again.
    return body if len(body) <= core.limits.MAX_BYTES else core.limits.compact_json(document)


def _laid_out(value: Any, indent: str = "", lead: str = "") -> str:
    """JSON in which whatever fits on a line takes one line."""
    line = indent + lead + json.dumps(value, ensure_ascii=False)
    if len(line) < _LINE_LENGTH or not value or not isinstance(value, dict | list):
        return line
    if isinstance(value, dict):
        items = [(json.dumps(key, ensure_ascii=False) + ": ", item) for key, item in value.items()]
    else:
        items = [("", item) for item in value]
    opener, closer = "{}" if isinstance(value, dict) else "[]"
    inside = ",\n".join(_laid_out(item, indent + "  ", key) for key, item in items)
    return f"{indent}{lead}{opener}\n{inside}\n{indent}{closer}"


def read_set_file(raw: bytes) -> tuple[ExerciseSet, list[str]]:
    """The set, and notes on what was tidied. Raises Unreadable, naming the exercise and field."""
    written = reader.read_text(raw)
    notes = written.notes
    try:
        exercises = documents.read_set(_match_set(written.data, notes))
        if not exercises.exercises:
            raise core.exercises.Unfit("count", most=core.exercises.MAX_EXERCISES)
    except core.exercises.Unfit as error:
        raise reader.Unreadable(core.exercises.wording.unfit(error, language.get())) from error
    notes = list(dict.fromkeys(notes))
    if len(notes) > MAX_NOTES:
        notes[MAX_NOTES:] = [_("Further notes like these: %(n)d.", n=len(notes) - MAX_NOTES)]
    return exercises, notes


def holds_exercises(data: Any) -> bool:
    """Whether a file's data is a set, a list of exercises or one exercise, and so no scenario."""
    return isinstance(data, list) or _has_key(data, "exercises") or _has_key(data, "scenario")


def _has_key(data: Any, key: str) -> bool:
    return isinstance(data, dict) and key in map(folded, data)


def _match_set(data: Any, notes: list[str]) -> Any:
    if not holds_exercises(data):
        return data
    if not _has_key(data, "exercises"):
        data = {"exercises": data if isinstance(data, list) else [data]}
    matched = _match_keys(data, documents.SET_KEYS, notes)
    items = matched["exercises"]
    if isinstance(items, list) and len(items) <= core.exercises.MAX_EXERCISES:
        # A newer version is refused before its exercises can be misread.
        documents.read_set(matched | {"exercises": []})
        matched["exercises"] = [
            _match_exercise(item, number, notes) for number, item in enumerate(items, 1)
        ]
    return matched


def _match_exercise(data: Any, number: int, notes: list[str]) -> Any:
    if not isinstance(data, dict):
        return data
    if any(key in data for key in _DERIVED_KEYS):
        data = {key: value for key, value in data.items() if key not in _DERIVED_KEYS}
        notes.append(
            _(
                "“question” and “answer” were not used, as the chapter sets and marks each "
                "exercise. Your own words go in “prompt”."
            )
        )
    own: list[str] = []
    try:
        matched = _match_keys(data, documents.EXERCISE_KEYS, own)
    except reader.Unreadable as error:
        raise reader.Unreadable(in_exercise(number, error.message)) from error
    notes += [in_exercise(number, note) for note in own]
    if isinstance(options := matched.get("options"), list):
        matched["options"] = [
            each.get("id") if isinstance(each, dict) else each for each in options
        ]
    _match_scenario(matched, number, notes)
    return matched


def _match_scenario(exercise: dict[str, Any], number: int, notes: list[str]) -> None:
    given = exercise.get("chapter")
    chapter = core.chapters.all_chapters().get(given) if type(given) is int else None
    if chapter is None or "scenario" not in exercise:
        return
    try:
        reading = reader.read_scenario(chapter, core.limits.compact_json(exercise["scenario"]))
    except reader.Unreadable as error:
        raise reader.Unreadable(_in_scenario(number, error.message)) from error
    exercise["scenario"] = reading.data
    notes += [_in_scenario(number, note) for note in reading.notes]


def _match_keys(given: dict[str, Any], keys: tuple[str, ...], notes: list[str]) -> dict[str, Any]:
    matched: dict[str, Any] = {}
    spelt_as: dict[str, str] = {}
    for spelling, value in given.items():
        key = folded(spelling)
        if key not in keys:
            if len(notes) <= core.limits.MAX_ROWS:
                notes.append(_unknown_key(spelling, keys))
            continue
        first = spelt_as.setdefault(key, spelling)
        if first != spelling and not same_value(given[first], value):
            message = _(
                "“%(first)s” and “%(second)s” are one key, with different values. Keep one.",
                first=shown(first),
                second=shown(spelling),
            )
            raise reader.Unreadable(message)
        matched[key] = _value_meant(key, value)
        for typed, read in ((spelling, key), (value, matched[key])):
            if isinstance(typed, str) and isinstance(read, str) and typed != read:
                notes.append(
                    _("“%(given)s” was read as “%(read)s”.", given=shown(typed), read=read)
                )
    return matched


def _value_meant(key: str, value: Any) -> Any:
    if key == "kind" and isinstance(value, str) and folded(value) in core.exercises.KINDS:
        return folded(value)
    if key in ("version", "chapter", "level"):
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if isinstance(value, str):
            with suppress(ValueError):
                return int(unicodedata.normalize("NFKC", value))
    return value


def _unknown_key(spelling: str, keys: tuple[str, ...]) -> str:
    return _(
        "“%(key)s” is not a key of a set, and was not used. The nearest key is “%(nearest)s”.",
        key=shown(spelling),
        nearest=difflib.get_close_matches(folded(shown(spelling)), keys, n=1, cutoff=0)[0],
    )


def in_exercise(number: int, message: str) -> str:
    return _("Exercise %(number)d: %(message)s", number=number, message=message)


def _in_scenario(number: int, message: str) -> str:
    return _("Exercise %(number)d, “scenario”: %(message)s", number=number, message=message)
