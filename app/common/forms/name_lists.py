"""A list of names in one line. A comma separates, unless it is in quotes or braces."""

import re

_NAME = re.compile(
    r"""[^\S\n]*+ (?: "(?P<straight>(?>[^"\n]|"")*+)" | “(?P<curly>[^“”\n]*+)” )
        [^\S\n]*+ (?=[,，、\n]|\Z)
      | (?> \{[^{}\n]*+\} | [^,，、\n] )++""",
    re.VERBOSE,
)
_NEEDS_QUOTES = re.compile('[,，、"“”{}]')


def split(text: str) -> list[str]:
    return [name for found in _NAME.finditer(text) if (name := _unquoted(found).strip())]


def join(names: list[str]) -> str:
    plain = ", ".join(names)
    return plain if split(plain) == names else ", ".join(map(_quoted, names))


def _unquoted(found: re.Match[str]) -> str:
    if found["straight"] is not None:
        return found["straight"].replace('""', '"')
    return found[0] if found["curly"] is None else found["curly"]


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"' if _NEEDS_QUOTES.search(name) else name
