"""From a path to its field."""

from functools import lru_cache

from .. import paths
from .field import Field


@lru_cache(maxsize=4096)
def find(schema: Field, path: str) -> Field:
    """The field at a path or pattern. Raises KeyError if there is none."""
    field = schema
    for step in paths.split(path):
        field = field.child(step)
    return field


@lru_cache(maxsize=4096)
def row_of(schema: Field, path: str) -> str:
    """The path of the row that the path lies in, or an empty string."""
    while path := paths.parent(path):
        if find(schema, path).is_row:
            break
    return path
