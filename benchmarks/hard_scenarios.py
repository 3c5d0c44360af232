"""Large scenarios full of faults, made from any chapter's first example."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any

from core.model import limits, paths
from core.model.chapter import Chapter
from core.model.examples import examples_of
from core.model.fields import Field, find


def hard_scenarios(chapter: Chapter[Any], size: int) -> Iterator[tuple[str, Any]]:
    """By name. Every list has `size` items, and one field is wrong in every row, or all are."""
    for tied in (True, False):
        grown = _grown(chapter, size, tied)
        name = "matching lists" if tied else "unrelated lists"
        yield name, grown
        for field in chapter.schema.walk():
            if not field.children:
                for fault, value in (("blank", None), ("other", "other"), ("mistyped", {"a": 1})):
                    changes = dict.fromkeys(paths.expand([field.pattern], grown, {}), value)
                    yield f"{name}, {field.pattern} {fault}", paths.put_all(grown, changes)
    of_rows = [field.pattern for field in _lists(chapter) if field.kind == "rows"]
    yield "blank rows", paths.put_all(grown, dict.fromkeys(of_rows, [{}] * size))
    yield "lists in every row", _with_inner_lists(chapter, size)
    yield "one name in every row", _with_one_name(chapter, size)
    yield "long texts", _with_long_texts(chapter, _grown(chapter, size, tied=True))


def _lists(chapter: Chapter[Any]) -> list[Field]:
    kinds = ("names", "rows", "map")
    return [f for f in chapter.schema.walk() if f.kind in kinds and "*" not in f.pattern]


def _grown(chapter: Chapter[Any], size: int, tied: bool) -> Any:
    """With `tied`, lists and rows share their new names, so that each finds its counterpart."""
    scenario = examples_of(chapter)[0].scenario
    for number, field in enumerate(_lists(chapter)):
        old: Any = paths.get(scenario, field.pattern) or ({} if field.kind == "map" else [])
        names = [f"name-{0 if tied else number}-{index}" for index in range(size - len(old))]
        new: Any
        if field.kind == "map":
            new = old | dict.fromkeys(names, next(iter(old.values()), None))
        elif field.kind == "rows":
            # A row goes by its first field.
            key = next(iter(field.item.children))
            like = cycle(old or [{}])
            new = old + [{**next(like), key: name} for name in names]
        else:
            new = old + names
        scenario = paths.put(scenario, field.pattern, new)
    return scenario


def _with_inner_lists(chapter: Chapter[Any], size: int) -> Any:
    scenario = _grown(chapter, size, tied=True)
    inner = [f.pattern for f in chapter.schema.walk() if f.kind == "names" and "*" in f.pattern]
    names = [f"name-0-{index}" for index in range(size)]
    return paths.put_all(scenario, dict.fromkeys(paths.expand(inner, scenario, {}), names))


def _with_one_name(chapter: Chapter[Any], size: int) -> Any:
    """Each row then matches every row of another list."""
    scenario = _grown(chapter, size, tied=True)
    rows = [field.item for field in _lists(chapter) if field.kind == "rows"]
    firsts = [next(iter(row.children.values())).pattern for row in rows]
    return paths.put_all(scenario, dict.fromkeys(paths.expand(firsts, scenario, {}), "same"))


def _with_long_texts(chapter: Chapter[Any], scenario: Any) -> Any:
    """Every text and name padded alike, to about the limit on a scenario's bytes."""
    patterns = [field.pattern for field in chapter.schema.walk() if not field.children]
    values = {path: paths.get(scenario, path) for path in paths.expand(patterns, scenario, {})}
    count = sum(len(value) if isinstance(value, list) else 1 for value in values.values())
    padding = "长" * min(limits.MAX_TEXT - 200, limits.MAX_BYTES // 4 // count)
    for path, value in values.items():
        if isinstance(value, list):
            scenario = paths.put(scenario, path, [padding + name for name in value])
        elif isinstance(value, str) and not find(chapter.schema, path).closed:
            scenario = paths.put(scenario, path, padding + value)
    return scenario
