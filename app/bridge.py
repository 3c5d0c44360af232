"""The one way from `app` to `core`, which is `harness_lab.core` once installed."""

from typing import TYPE_CHECKING

if TYPE_CHECKING or __package__ == "app":
    import core
else:
    from .. import core

__all__ = ["core"]
