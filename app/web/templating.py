"""Sets up Jinja: where templates are, and the few names that every template may use."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from flask import Flask, current_app, request
from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from ..bridge import core
from . import addresses, languages
from .i18n import _, language, ngettext, words_of
from .stencils import hole, prepared

_YEAR = 365 * 24 * 3600


def install(app: Flask) -> None:
    # A static file's address changes with its content, so browsers may keep it.
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = _YEAR
    chapters = FileSystemLoader(Path(core.chapters.__file__).parent)
    app.jinja_options = {
        "loader": ChoiceLoader(
            [FileSystemLoader(str(app.template_folder)), PrefixLoader({"own": chapters})]
        ),
        "autoescape": True,
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    app.jinja_env.globals.update(
        _=_,
        asset=asset,
        core=core,
        hole=hole,
        language=language.get,
        languages=languages,
        ngettext=ngettext,
        prepared=prepared,
        addresses=addresses,
        words_of=words_of,
    )


def asset(name: str) -> str:
    return f"{request.script_root}/static/{name}?v={_digest(current_app.static_folder, name)}"


@cache
def _digest(folder: str, name: str) -> str:
    return hashlib.sha256(Path(folder, name).read_bytes()).hexdigest()[:8]


def macro(template: str, name: str) -> Callable[..., Markup]:
    """A template's macro, to be called from Python."""
    return _macro(environment(), template, name)


def environment() -> Environment:
    # A page asks a dozen times, and an attribute through Flask's proxy is several times slower.
    app: Flask = current_app._get_current_object()  # type: ignore[attr-defined]
    return app.jinja_env


@cache
def _macro(jinja: Environment, template: str, name: str) -> Callable[..., Markup]:
    found: Callable[..., Markup] = getattr(jinja.get_template(template).module, name)
    return found
