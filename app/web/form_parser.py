"""Reads a posted form, in either encoding."""

from io import BytesIO
from typing import IO, Any

from werkzeug.formparser import FormDataParser, MultiPartParser

from .unescaping import unescape

URLENCODED = "application/x-www-form-urlencoded"


class FormParser(FormDataParser):
    def parse(
        self,
        stream: IO[bytes],
        mimetype: str,
        content_length: int | None,
        options: dict[str, str] | None = None,
    ) -> Any:
        if mimetype == URLENCODED:
            return stream, self.cls(_pairs(stream.read())), self.cls()
        if mimetype == "multipart/form-data" and (boundary := (options or {}).get("boundary")):
            try:
                return stream, *self._parts(stream, boundary)
            except ValueError:
                pass
        return stream, self.cls(), self.cls()

    def _parts(self, stream: IO[bytes], boundary: str) -> tuple[Any, Any]:
        """In one piece: where a piece ends after an empty field, Werkzeug 3.1 loses the next."""
        body = stream.read()
        # A body of unstated length that passes the limit is refused only by a further read.
        stream.read(1)
        parser = MultiPartParser(
            self.stream_factory,
            self.max_form_memory_size,
            buffer_size=len(body),
            max_form_parts=self.max_form_parts,
        )
        return parser.parse(BytesIO(body), boundary.encode("ascii"), len(body))


def _pairs(body: bytes) -> list[tuple[str, str]]:
    fields = (field.partition(b"=") for field in body.replace(b"+", b" ").split(b"&"))
    return [(unescape(name), unescape(text)) for name, sign, text in fields if name or sign]
