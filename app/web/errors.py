"""Refusals: a page in the reader's language, or JSON for the API."""

from typing import Any, NoReturn

from flask import Flask, Response, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from ..bridge import core
from .i18n import _
from .messages import limit_message, link_message, unfit_message
from .transport.requests import MAX_FORM_PARTS, MAX_REQUEST_BYTES, is_for_api
from .transport.responses import json_response


class Refusal(Exception):
    """Ends a request with a message that is already in the reader's language."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.status, self.code, self.message = status, code, message


def refuse(status: int, code: str, message: str) -> NoReturn:
    raise Refusal(status, code, message)


def posted_json() -> Any:
    """The body of a request to the API."""
    body = request.get_data()
    if len(body) > core.model.limits.MAX_BYTES:
        raise core.model.limits.TooLarge("bytes", core.model.limits.MAX_BYTES)
    try:
        return core.formats.strict_json.loads(body)
    except core.formats.strict_json.NotJson as error:
        refuse(400, "not_json", _("The body is not strict JSON: %(cause)s", cause=error))


def install(app: Flask) -> None:
    @app.errorhandler(Refusal)
    def refused(error: Refusal) -> Response:
        return error_response(error.status, error.code, error.message)

    @app.errorhandler(core.formats.links.DamagedLink)
    def damaged(error: core.formats.links.DamagedLink) -> Response:
        return error_response(400, "damaged_link", link_message(error))

    @app.errorhandler(core.model.limits.TooLarge)
    def too_large(error: core.model.limits.TooLarge) -> Response:
        return error_response(413, "too_large", limit_message(error))

    @app.errorhandler(core.exercises.Unfit)
    def unfit(error: core.exercises.Unfit) -> Response:
        return error_response(400, "unfit", unfit_message(error))

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> Response:
        status = error.code or 500
        code = "too_large" if status == 413 else error.name.lower().replace(" ", "_")
        response = error_response(status, code, _usual_message(status))
        response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
        return response


def error_response(status: int, code: str, message: str) -> Response:
    if is_for_api():
        return json_response({"error": {"code": code, "message": message}}, status)
    return make_response(render_template("error.html", status=status, message=message), status)


def _usual_message(status: int) -> str:
    if status == 404:
        return _("There is nothing at this address. If it came as a link, it may be cut off.")
    if status == 405:
        return _("This address cannot be used in that way.")
    if status == 413:
        return _(
            "This is too much to send. A scenario or file may have 1 MB, and a whole form "
            "%(size)d MB in %(parts)s fields. Go back to find what you typed.",
            size=MAX_REQUEST_BYTES // core.model.limits.MAX_BYTES,
            parts=format(MAX_FORM_PARTS, ","),
        )
    if status >= 500:
        return _("The lab made a mistake. Go back to find what you typed.")
    return _("The lab could not make sense of this request.")
