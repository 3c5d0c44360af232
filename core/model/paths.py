"""Dotted paths into plain data, such as `contextData.0.source`. In a pattern, `*` is any row."""

import re
from collections.abc import Mapping, Sequence
from keyword import iskeyword
from typing import Any

# Which rows or map names a `*` stands for, by the pattern of their list or map.
Focus = Mapping[str, Sequence[int | str]]


def join(prefix: str, key: int | str) -> str:
    """A map's names are the user's own, so the characters that mean something are escaped."""
    step = str(key)
    if not step.isalnum():
        step = step.replace("~", "~0").replace(".", "~1").replace("*", "~2")
    return f"{prefix}.{step}" if prefix else step


def within(section: str, keys: str) -> list[str]:
    """The paths of some of a section's keys, which are given apart by spaces."""
    return [f"{section}.{key}" for key in keys.split()]


def split(path: str) -> list[str]:
    steps = path.split(".") if path else []
    if "~" not in path:
        return steps
    return [step.replace("~2", "*").replace("~1", ".").replace("~0", "~") for step in steps]


def readable(path: str) -> str:
    """The path as results and messages give it. `$` is the scenario as a whole."""
    return ".".join(split(path)) or "$"


def parent(path: str) -> str:
    return path.rpartition(".")[0]


def key_of(attribute: str) -> str:
    """`last_effect` is `lastEffect` in plain data, and `from_` is `from`."""
    first, *rest = attribute.split("_")
    return first + "".join(word.capitalize() for word in rest)


def attribute_of(path: str) -> str:
    steps = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", path).split(".")
    return ".".join(f"{step}_" if iskeyword(step) else step for step in steps)


def get(data: Any, path: str) -> Any:
    """The value at the path, or None."""
    for step in split(path):
        if isinstance(data, dict):
            data = data.get(step)
        elif isinstance(data, list) and step.isdecimal() and int(step) < len(data):
            data = data[int(step)]
        else:
            return None
    return data


def put(data: Any, path: str, value: Any) -> Any:
    """A copy of the data with the value at the path. None removes the key or the row."""
    return _put(data, split(path), value)


def _put(data: Any, steps: list[str], value: Any) -> Any:
    if not steps:
        return value
    step, rest = steps[0], steps[1:]
    if isinstance(data, list) and step.isdecimal():
        index = int(step)
        row = _put(data[index] if index < len(data) else None, rest, value)
        return [*data[:index], *([] if row is None else [row]), *data[index + 1 :]]
    section = dict(data) if isinstance(data, dict) else {}
    section[step] = _put(section.get(step), rest, value)
    if section[step] is None:
        del section[step]
    return section


def put_all(data: Any, changes: Mapping[str, Any]) -> Any:
    for path, value in changes.items():
        data = put(data, path, value)
    return data


def before_removals(path: str, removed_rows: Sequence[str]) -> str:
    """What a path was before these rows were removed, one after another."""
    for removed in reversed(removed_rows):
        rows, _, gone = removed.rpartition(".")
        if path.startswith(f"{rows}."):
            index, dot, rest = path.removeprefix(f"{rows}.").partition(".")
            path = f"{rows}.{int(index) + (int(index) >= int(gone))}{dot}{rest}"
    return path


def expand(patterns: Sequence[str], data: Any, focus: Focus) -> list[str]:
    """The paths that the patterns stand for: the rows in focus, or else every row."""
    found = []
    for pattern in patterns:
        if "*" not in pattern:
            found.append(pattern)
            continue
        prefix, _, rest = pattern.partition(".*")
        for key in focus[prefix] if prefix in focus else _keys(get(data, prefix)):
            row = join(prefix, key)
            if "*" in rest:
                inner = {at.replace(f"{prefix}.*", row, 1): keys for at, keys in focus.items()}
                found += expand([row + rest], data, inner)
            else:
                found.append(row + rest)
    return found


def values(pattern: str, data: Any, focus: Focus) -> list[Any]:
    """The value at each path that the pattern stands for."""
    prefix, star, rest = pattern.partition(".*.")
    if star and prefix not in focus and "." not in rest and "*" not in prefix + rest:
        rows = get(data, prefix)
        # One column of all the rows is the usual case, and needs no path spelt out.
        if isinstance(rows, list):
            return [row.get(rest) if isinstance(row, dict) else None for row in rows]
    return [get(data, path) for path in expand([pattern], data, focus)]


def _keys(container: Any) -> Sequence[int | str]:
    if isinstance(container, list):
        return range(len(container))
    return list(container) if isinstance(container, dict) else ()
