"""What holds for every request: how it is read, and how large it may be."""

from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Flask, abort, request

from ...bridge import core
from .form_parser import URLENCODED, FormRequest

# Room for a scenario that triples when URL-encoded, a pinned one, and pasted text.
MAX_REQUEST_BYTES = 9 * core.model.limits.MAX_BYTES
MAX_FORM_PARTS = 21_000
# A refused form is shown again. This is room for a scenario made of `<`, and a pinned one.
MAX_ESCAPED_FORM = 7 * core.model.limits.MAX_BYTES


class LenientRequest(FormRequest):
    def __init__(self, environ: WSGIEnvironment, *args: Any, **kwargs: Any) -> None:
        super().__init__(environ, *args, **kwargs)
        # Werkzeug raises on a query that is not UTF-8.
        self.query_string = self.query_string.decode(errors="replace").encode()


def install(app: Flask) -> None:
    app.request_class = LenientRequest
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
        MAX_FORM_PARTS=MAX_FORM_PARTS,
    )
    app.before_request(_cap_form_fields)
    app.before_request(_cap_escaped_form)


def is_for_api() -> bool:
    """If so its body is JSON, whatever type it claims, and so is any refusal."""
    return request.path.startswith("/api/")


def _cap_form_fields() -> None:
    # Werkzeug counts the parts of a multipart form only.
    if request.method == "POST" and request.mimetype == URLENCODED and not is_for_api():
        body = request.get_data()
        if body.count(b"&") > MAX_FORM_PARTS or len(body) >= MAX_REQUEST_BYTES:
            abort(413)


def _cap_escaped_form() -> None:
    """In HTML each of these characters takes five, so a page could be many times its request."""
    if request.method == "POST" and not is_for_api():
        texts = (text for _name, text in request.form.items(multi=True))
        size = sum(len(text) + 4 * sum(map(text.count, "\"'<>&")) for text in texts)
        if size > MAX_ESCAPED_FORM:
            abort(413)
