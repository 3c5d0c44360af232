"""A cached property for work that can reach a checkpoint.

In Python 3.11 the standard one has one lock for all instances, so a request that slept at a
checkpoint inside it would hold up every other.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Value = TypeVar("Value")


class cached_property(Generic[Value]):
    """Two threads may both compute the value; both get the one that was stored first."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        value: Value = vars(instance).setdefault(self._compute.__name__, self._compute(instance))
        return value
