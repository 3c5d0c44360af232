"""A decision as HTML: its card and its path, for any page that shows one."""

from .card import render_card
from .path import render_path

__all__ = ["render_card", "render_path"]
