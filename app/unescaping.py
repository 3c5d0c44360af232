"""Undoes URL-encoding in little memory. The standard library takes 70 bytes for each escape."""

import re
from typing import IO, Any
from urllib.parse import unquote_to_bytes

from werkzeug.formparser import FormDataParser

URLENCODED = "application/x-www-form-urlencoded"
# A slice ends before a percent sign, so that no escape is cut in two.
_SLICE = re.compile(rb".{1,30000}[^%]*", re.DOTALL)


def unescape(raw: bytes) -> str:
    if b"%" in raw:
        raw = b"".join(map(unquote_to_bytes, _SLICE.findall(raw)))
    return raw.decode(errors="replace")


class FormParser(FormDataParser):
    def parse(self, stream: IO[bytes], mimetype: str, *args: Any, **kwargs: Any) -> Any:
        if mimetype != URLENCODED:
            return super().parse(stream, mimetype, *args, **kwargs)
        fields = (field.partition(b"=") for field in stream.read().replace(b"+", b" ").split(b"&"))
        pairs = [(unescape(name), unescape(text)) for name, sign, text in fields if name or sign]
        return stream, self.cls(pairs), self.cls()
