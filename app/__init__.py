"""The web app. Only `create_app` is public."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flask import Flask


def create_app(config: Mapping[str, Any] | None = None) -> "Flask":
    """The lab as a WSGI app. docs/reference.md lists the keys of `config`."""
    # Imported late, so that a command such as `decide` starts without Flask.
    from .factory import build

    return build(config or {})
