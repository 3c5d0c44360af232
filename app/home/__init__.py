"""The home page and the glossary."""

from .views import blueprint

__all__ = ["blueprint"]
