"""A chapter's pages: the form and card, the rules, sharing and guessing."""

from . import sharing, views  # noqa: F401 - importing them adds their routes
from .routes import blueprint

__all__ = ["blueprint"]
