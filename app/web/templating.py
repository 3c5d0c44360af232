"""Sets up Jinja: where templates are, and the few names that every template may use."""

import hashlib
import json
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from flask import Flask, current_app, get_template_attribute, request
from jinja2 import ChoiceLoader, FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from ..bridge import core
from . import addresses, languages
from .i18n import _, language, ngettext, words_of
from .stencils import hole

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
    app.jinja_env.filters["indented_json"] = partial(json.dumps, ensure_ascii=False, indent=2)
    app.jinja_env.globals.update(
        _=_,
        asset=asset,
        core=core,
        language=language.get,
        languages=languages,
        ngettext=ngettext,
        hole=hole,
        own_template=own_template,
        addresses=addresses,
        words_of=words_of,
    )


def asset(name: str) -> str:
    return f"{request.script_root}/static/{name}?v={_digest(current_app.static_folder, name)}"


@cache
def _digest(folder: str, name: str) -> str:
    return hashlib.sha256(Path(folder, name).read_bytes()).hexdigest()[:8]


def own_template(chapter: core.model.chapter.Chapter[Any], name: str) -> str:
    """The name of a template in the chapter's own folder."""
    return f"own/{str(chapter.package).rpartition('.')[2]}/{name}"


def macro(template: str, name: str) -> Callable[..., Markup]:
    """A template's macro, to be called from Python."""
    found: Callable[..., Markup] = get_template_attribute(template, name)
    return found
