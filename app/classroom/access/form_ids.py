"""A form names what it makes, so that a double click makes only one."""

import re

from flask import abort, request

from ..logic.ids import ID_PATTERN
from .keys import digest


def named_id() -> str:
    """After Back, the same form may be sent with other contents, which is then a second thing."""
    if not re.fullmatch(ID_PATTERN, id := request.form.get("id", "")):
        abort(400)
    uploads = []
    for file in request.files.values():
        uploads.append(file.read())
        file.seek(0)
    return digest("made by", repr((sorted(request.form.lists()), uploads)))[: len(id)]
