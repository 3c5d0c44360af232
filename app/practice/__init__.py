"""Practising alone: one exercise at a time, marked here, with progress kept in the browser."""

from . import choosing, taking  # noqa: F401  (they add their routes)
from .routes import blueprint

__all__ = ["blueprint"]
