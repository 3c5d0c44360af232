"""A run as one file, which needs no lab and asks no host for anything."""

from flask import current_app

from .reading import engine


def saved_page(run: engine.Run, settings: engine.Settings) -> bytes:
    """Every day of the run must have been watched."""
    template = current_app.jinja_env.get_template("missions/saved.html")
    return template.render(run=run, settings=settings).encode(errors="replace")
