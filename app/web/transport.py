"""What holds for every request and response: size caps, protective headers and compression."""

import gzip
import mimetypes
from functools import lru_cache
from typing import Any
from wsgiref.types import WSGIEnvironment

from flask import Flask, Response, abort, request

from ..bridge import core
from .form_parser import URLENCODED, FormRequest

# Room for a scenario that triples when URL-encoded, a pinned one, and pasted text.
MAX_REQUEST_BYTES = 9 * core.model.limits.MAX_BYTES
MAX_FORM_PARTS = 10_000
# A refused form is shown again. This is room for a scenario made of `<`, and a pinned one.
MAX_ESCAPED_FORM = 7 * core.model.limits.MAX_BYTES

_HEADERS = (
    (
        "Content-Security-Policy",
        "default-src 'self'; base-uri 'none'; form-action 'self'; object-src 'none'; "
        "frame-ancestors 'self'",
    ),
    ("X-Content-Type-Options", "nosniff"),
    ("Referrer-Policy", "same-origin"),
    ("Vary", "Accept-Encoding, Accept-Language, Cookie"),
)
# Windows takes these from its registry, where `.js` may be `text/plain`: no script would run.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_COMPRESSIBLE = ("text/", "application/json", "image/svg")
_WORTH_COMPRESSING = 1_000


class LenientRequest(FormRequest):
    def __init__(self, environ: WSGIEnvironment, *args: Any, **kwargs: Any) -> None:
        super().__init__(environ, *args, **kwargs)
        # Werkzeug raises on a query that is not UTF-8.
        self.query_string = self.query_string.decode(errors="replace").encode()


class TextResponse(Response):
    def set_data(self, value: bytes | str) -> None:
        # JSON can carry half a surrogate pair into a page, and UTF-8 cannot.
        super().set_data(value.encode(errors="replace") if isinstance(value, str) else value)


def json_response(data: Any, status: int = 200) -> Response:
    return Response(core.model.limits.compact_json(data), status, content_type="application/json")


def install(app: Flask) -> None:
    for extension, mimetype in _STATIC_TYPES.items():
        mimetypes.add_type(mimetype, extension)
    app.request_class = LenientRequest
    app.response_class = TextResponse
    app.config.update(
        MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES,
        MAX_FORM_PARTS=MAX_FORM_PARTS,
    )
    app.before_request(_cap_form_fields)
    app.before_request(_cap_escaped_form)
    app.after_request(_finish)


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


def _finish(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    wanted = "gzip" in request.environ.get("HTTP_ACCEPT_ENCODING", "")
    if wanted and _should_compress(response):
        response.direct_passthrough = False
        compress = _compress_once if request.endpoint == "static" else _compress_quickly
        response.set_data(compress(response.get_data()))
        response.headers["Content-Encoding"] = "gzip"
    return response


def _compress_quickly(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=2, mtime=0)


@lru_cache(maxsize=64)
def _compress_once(static_file: bytes) -> bytes:
    return gzip.compress(static_file, mtime=0)


def _should_compress(response: Response) -> bool:
    return (
        response.status_code != 206
        and (response.content_length or 0) > _WORTH_COMPRESSING
        and response.headers.get("Content-Type", "").startswith(_COMPRESSIBLE)
        and request.accept_encodings["gzip"] > 0
    )
