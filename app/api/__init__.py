"""The JSON API."""

from .views import blueprint

__all__ = ["blueprint"]
