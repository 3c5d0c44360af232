"""Markup that is rendered once and filled many times.

Most of a page is the same for every scenario. A template marks the rest with `hole(name)`, and
each request only escapes its own values into those holes.
"""

import re
import secrets
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from html import escape

from markupsafe import Markup

from .i18n import language

# Random, so that no user's text can pass for a hole.
_MARK = secrets.token_hex(12)
_INDENT = re.compile(r"\n[ \n]+")


def hole(name: str) -> Markup:
    return Markup(f"{_MARK}{name}{_MARK}")


class Stencil:
    def __init__(self, html: str) -> None:
        self._parts = _INDENT.sub("\n", str(html)).split(_MARK)
        self._places: dict[str, list[int]] = {}
        for place in range(1, len(self._parts), 2):
            self._places.setdefault(self._parts[place], []).append(place)
            self._parts[place] = ""

    def fill(self, values: Mapping[str, str]) -> Markup:
        """Text is escaped and Markup is not, as in a template. Other holes stay empty."""
        return Markup(self.text(values))

    def text(self, values: Mapping[str, str]) -> str:
        """The same as a plain string, for a caller that joins many before it marks them safe."""
        parts, places = self._parts.copy(), self._places
        for name, value in values.items():
            if value and name in places:
                safe = value if type(value) is Markup else escape(value)
                for place in places[name]:
                    parts[place] = safe
        return "".join(parts)

    def __html__(self) -> str:
        return "".join(self._parts)


def prepared(render: Callable[..., str], *arguments: Hashable) -> Stencil:
    """A macro's output for these arguments, kept for each language. Not for a user's values."""
    return _prepared(language.get(), render, arguments)


@lru_cache(maxsize=4096)
def _prepared(code: str, render: Callable[..., str], arguments: tuple[Hashable, ...]) -> Stencil:
    return Stencil(render(*arguments))
