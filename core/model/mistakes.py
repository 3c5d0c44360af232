"""The error for a mistake in a chapter's definition."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches


class DefinitionError(ValueError):
    pass


def refuse(chapter: int, mistakes: Iterable[str]) -> None:
    """Raises DefinitionError with all of the mistakes, if there are any."""
    if found := list(dict.fromkeys(mistakes)):
        raise DefinitionError("\n".join(f"Chapter {chapter}: {mistake}" for mistake in found))


def unknown(owner: str, what: str, names: Iterable[str], known: Collection[str]) -> list[str]:
    """A mistake for each name that is not known, with the nearest that is."""
    return [
        f"{owner} names {name!r}, which is no {what}."
        + "".join(f" Did you mean {near!r}?" for near in get_close_matches(name, known, 1))
        for name in names
        if name not in known
    ]
