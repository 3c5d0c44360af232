"""The frame around the pages that a whole class opens at once. It takes longer than they do."""

from flask import Response, current_app, make_response, render_template, request
from jinja2 import Environment
from markupsafe import Markup

from ...web.stencils import Stencil, prepared


def framed(title: str, main: Markup, status: int, body_class: str = "") -> Response:
    same = (current_app.jinja_env, request.script_root)
    # The frame's language links repeat the query.
    frame = Stencil(_frame(*same)) if request.query_string else prepared(_frame, *same)
    return make_response(frame.text({"title": title, "class": body_class, "main": main}), status)


def _frame(_environment: Environment, _root: str) -> str:
    return render_template("classroom/layout.html")
