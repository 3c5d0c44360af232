"""From a file's bytes, or a pasted string, to text with LF line ends."""

import json

from ...bridge import core
from ...web.i18n import _
from .reading import Reading, Unreadable

# The most that a text within the limit can take up: UTF-32, with CRLF and a byte order mark.
MAX_RAW_BYTES = 8 * core.model.limits.MAX_BYTES + 4


def decode(raw: bytes | str) -> Reading:
    """Raises Unreadable or TooLarge."""
    too_large = core.model.limits.TooLarge("bytes", core.model.limits.MAX_BYTES)
    if len(raw) > MAX_RAW_BYTES:
        raise too_large
    decoded = Reading(raw, []) if isinstance(raw, str) else _from_bytes(raw)
    text = decoded.data.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if len(text.encode("utf-8", "replace")) > core.model.limits.MAX_BYTES:
        raise too_large
    if "\0" in text:
        raise not_text()
    return Reading(text, decoded.notes)


def _from_bytes(raw: bytes) -> Reading:
    try:
        return Reading(raw.decode(json.detect_encoding(raw)), [])
    except UnicodeDecodeError:
        pass
    try:
        text = raw.decode("gb18030")
    except UnicodeDecodeError:
        raise not_text() from None
    if not _is_everyday_chinese(text):
        raise not_text()
    return Reading(text, [_("The file is not UTF-8, so it was read as GB18030 (GBK).")])


def _is_everyday_chinese(text: str) -> bool:
    """A Western file may decode as GB18030 too, but into characters outside everyday GB2312."""
    plain, everyday, every = (
        len(text.encode(name, "ignore")) for name in ("ascii", "gb2312", "gbk")
    )
    return everyday - plain >= every - everyday


def not_text() -> Unreadable:
    return Unreadable(
        _("This is not text in UTF-8, UTF-16 or GB18030. Save it as plain text in UTF-8.")
    )
