"""The JSON API. Input goes to the evaluator exactly as it is sent."""

from flask import Blueprint, Response, request, url_for

from ..bridge import core
from ..scenarios.course import chapter_numbered, within_limits
from ..web.errors import refuse
from ..web.i18n import _, words_of
from ..web.transport import json_response

blueprint = Blueprint("api", __name__)


@blueprint.get("/healthz")
def health() -> Response:
    return json_response({"status": "ok"})


@blueprint.get("/api/chapters")
def chapters() -> Response:
    return json_response(
        [
            {
                "number": number,
                "title": words_of(chapter).title,
                "question": words_of(chapter).question,
                "page": url_for("chapters.chapter", number=number),
                "decision": url_for("api.decision", number=number),
                "example": words_of(chapter).scenario(core.model.examples.examples_of(chapter)[0]),
            }
            for number, chapter in core.chapters.all_chapters().items()
        ]
    )


@blueprint.post("/api/chapters/<int:number>/decision")
def decision(number: int) -> Response:
    chapter = chapter_numbered(number)
    body = request.get_data()
    if len(body) > core.model.limits.MAX_BYTES:
        raise core.model.limits.TooLarge("bytes", core.model.limits.MAX_BYTES)
    try:
        data = within_limits(chapter, core.formats.strict_json.loads(body))
    except core.formats.strict_json.NotJson as error:
        refuse(400, "not_json", _("The body is not strict JSON: %(cause)s", cause=error))
    if request.args.get("explain") in ("1", "true"):
        return json_response(core.explain.fix.explain(chapter, data))
    return json_response(chapter.evaluate(data))
