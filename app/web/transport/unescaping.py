"""Undoes URL-encoding in little memory. The standard library takes 70 bytes for each escape."""

import re
from urllib.parse import unquote_to_bytes

# A slice ends before a percent sign, so that no escape is cut in two.
_SLICE = re.compile(rb".{1,30000}[^%]*", re.DOTALL)


def unescape(raw: bytes) -> str:
    if b"%" in raw:
        raw = b"".join(map(unquote_to_bytes, _SLICE.findall(raw)))
    return raw.decode(errors="replace")
