"""A chapter's built-in scenarios, from its `examples.toml`."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from . import mistakes, paths
from .chapter import Chapter
from .fields import Field, Section


@dataclass(frozen=True, eq=False)
class Example:
    id: str
    scenario: Any
    # The id of the check that the example claims will decide it.
    check: str


@cache
def examples_of(chapter: Chapter[Any]) -> tuple[Example, ...]:
    """In English. Each is the file's `base` with the example's own `set`; "" blanks a field."""
    file = read_toml(chapter.package, "examples.toml")
    mistakes.refuse(chapter.number, _mistakes_in(chapter, file))
    return tuple(
        Example(name, chapter.tidy(paths.put_all(file["base"], entry["set"])), entry["check"])
        for name, entry in file["examples"].items()
    )


def _mistakes_in(chapter: Chapter[Any], file: Mapping[str, Any]) -> Iterator[str]:
    stray = _stray_keys(chapter.schema, file["base"])
    yield from mistakes.unknown("the examples' base", "field", stray, chapter.patterns)
    for name, entry in file["examples"].items():
        owner = f"example {name!r}"
        stray = _stray_keys(chapter.schema, paths.put_all(file["base"], entry["set"]))
        yield from mistakes.unknown(owner, "field", stray, chapter.patterns)
        yield from mistakes.unknown(owner, "check", [entry["check"]], chapter.checks)


def _stray_keys(field: Field, data: Any) -> Iterator[str]:
    """The patterns of the keys that tidying would drop without a word."""
    if field.children and field.has_right_type(data):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            if isinstance(field, Section) and key not in field.children:
                yield paths.join(field.pattern, key)
            else:
                yield from _stray_keys(field.child(str(key)), value)


@cache
def stories_of(chapter: Chapter[Any]) -> tuple[Mapping[str, str], ...]:
    """Replacements that retell any example in another story. The first changes nothing."""
    return ({}, *read_toml(chapter.package, "examples.toml").get("stories", ()))


def retell(data: Any, replacements: Mapping[str, str]) -> Any:
    """The data with each text that has a replacement replaced, the names in maps too."""
    if isinstance(data, dict):
        return {
            replacements.get(key, key): retell(value, replacements) for key, value in data.items()
        }
    if isinstance(data, list):
        return [retell(item, replacements) for item in data]
    return replacements.get(data, data) if isinstance(data, str) else data


def texts_in(data: Any) -> Iterator[str]:
    """Every text among the data's values, at any depth."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from texts_in(item)


def read_toml(package: str | None, name: str) -> dict[str, Any]:
    # Some editors save a byte order mark, and teachers are meant to edit these files.
    return tomllib.loads(files(str(package)).joinpath(name).read_text("utf-8-sig"))
