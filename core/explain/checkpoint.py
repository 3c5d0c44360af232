"""Lets a caller pause or end long work, without the core knowing of clocks or threads."""

from collections.abc import Callable
from contextvars import ContextVar

hook: ContextVar[Callable[[], None]] = ContextVar("checkpoint", default=lambda: None)


def checkpoint() -> None:
    """Called between the steps of any long loop. The hook may sleep or raise, and nothing else."""
    hook.get()()
