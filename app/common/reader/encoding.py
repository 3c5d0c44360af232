"""From a file's bytes, or a pasted string, to text with LF line ends."""

import json
import math
import re

from ...bridge import core
from ...web.i18n import _
from .reading import Reading, Unreadable

# The most that a text within the limit can take up: UTF-32, with CRLF and a byte order mark.
MAX_RAW_BYTES = 8 * core.model.limits.MAX_BYTES + 4
# What Windows saves in place of Unicode.
_CODE_PAGES = {"gb18030": "GB18030 (GBK)", "cp950": "Big5", "cp1252": "Windows-1252"}
# Added to the library's measure of garbled text. Sound Unicode always wins, and GB18030 a near tie.
_HANDICAPS = {"gb18030": 0, "cp950": 0.04, "cp1252": 0.045}
# In GB18030: ASCII, punctuation and the 3,755 commonest characters; pinyin; marks and emoji.
_EVERYDAY_CHINESE = re.compile(
    rb"(?>[\0-\x7f]|[\xa1\xa3\xb0-\xd7][\xa1-\xfe]"
    rb"|\xa8[\xa1-\xba]"
    rb"|[\x81\x94\x95][0-9][\x81-\xfe][0-9])*+"
)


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
    # Imported late: it takes 3 MB, and most visits read no file.
    import charset_normalizer

    unicode_form = json.detect_encoding(raw).removesuffix("-sig")
    # The library takes Chinese that touches Latin letters, as in "Agent书", for garbled text.
    code_pages = ["gb18030"] if _EVERYDAY_CHINESE.fullmatch(raw) else _CODE_PAGES
    matches = charset_normalizer.from_bytes(
        raw,
        cp_isolation=[unicode_form, *code_pages],
        # The library's own threshold suits prose: on a short scenario it refuses emoji.
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    # So does its ranking: among English keys, it takes a few Chinese words for Western ones.
    match = min(
        matches,
        key=lambda each: each.chaos + _HANDICAPS.get(each.encoding, -math.inf),
        default=None,
    )
    if match is None:
        raise not_text()
    if match.encoding not in _CODE_PAGES:
        return Reading(str(match), [])
    note = _(
        "The file is not UTF-8, so it was read as %(encoding)s. "
        "If its text looks wrong, save it as UTF-8.",
        encoding=_CODE_PAGES[match.encoding],
    )
    return Reading(str(match), [note])


def not_text() -> Unreadable:
    return Unreadable(_("This is not text that the lab can read. Save it as plain text in UTF-8."))
