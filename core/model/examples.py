"""A chapter's built-in scenarios, from its `examples.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from . import paths
from .chapter import Chapter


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
    return tuple(
        Example(name, chapter.tidy(paths.put_all(file["base"], entry["set"])), entry["check"])
        for name, entry in file["examples"].items()
    )


@cache
def stories_of(chapter: Chapter[Any]) -> tuple[Mapping[str, str], ...]:
    """Replacements that retell any example in another setting. The first changes nothing."""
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


def read_toml(package: str | None, name: str) -> dict[str, Any]:
    # Some editors save a byte order mark, and teachers are meant to edit these files.
    return tomllib.loads(files(str(package)).joinpath(name).read_text("utf-8-sig"))
