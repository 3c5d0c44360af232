"""Reads a posted form, in either encoding."""

from contextlib import suppress
from io import BytesIO

from flask import Request
from werkzeug.datastructures import FileStorage, ImmutableMultiDict
from werkzeug.formparser import MultiPartParser
from werkzeug.utils import cached_property

from .unescaping import unescape

URLENCODED = "application/x-www-form-urlencoded"

Fields = ImmutableMultiDict[str, str]
Files = ImmutableMultiDict[str, FileStorage]


class FormRequest(Request):
    """Overrides `form` and `files`, since Werkzeug 3.2 deprecates `form_data_parser_class`."""

    @cached_property
    def form(self) -> Fields:
        return self._posted[0]

    @cached_property
    def files(self) -> Files:
        return self._posted[1]

    @cached_property
    def _posted(self) -> tuple[Fields, Files]:
        if self.mimetype == URLENCODED:
            return Fields(_pairs(self.get_data())), Files()
        if self.mimetype == "multipart/form-data" and self.mimetype_params.get("boundary"):
            with suppress(ValueError):
                return self._parts(self.mimetype_params["boundary"])
        return Fields(), Files()

    def _parts(self, boundary: str) -> tuple[Fields, Files]:
        """In one piece: where a piece ends after an empty field, Werkzeug 3.1 loses the next."""
        body = self.get_data(cache=False)
        # A body of unstated length that passes the limit is refused only by a further read.
        self.stream.read(1)
        parser = MultiPartParser(
            max_form_memory_size=self.max_form_memory_size,
            buffer_size=len(body),
            max_form_parts=self.max_form_parts,
        )
        fields, files = parser.parse(BytesIO(body), boundary.encode("ascii"), len(body))
        return Fields(fields), Files(files)


def _pairs(body: bytes) -> list[tuple[str, str]]:
    """Werkzeug's own way takes far more memory, and drops the whole form for one bad byte."""
    fields = (field.partition(b"=") for field in body.replace(b"+", b" ").split(b"&"))
    return [(unescape(name), unescape(text)) for name, sign, text in fields if name or sign]
