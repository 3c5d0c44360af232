"""A written answer, which a person marks."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Self

from markupsafe import Markup

from ....bridge import core
from ....classroom.access.keys import digest
from ....classroom.logic.names import folded, problem
from ....classroom.storage.homework_records import HandInVerdict, StoredHandIn
from ....classroom.storage.records import Judged
from ....common.marking.archives import HandedFile
from ....common.marking.choosing import with_zips_opened
from ....common.marking.documents import read_docx, read_html
from ....common.reader import Unreadable
from ....common.reader.encoding import decode
from ....web.i18n import _
from ...forms import FormFaults
from ..quoted_links import texts_and_links
from .task import Form, HomeworkTask, Work

MAX_ANSWER = 20_000


class WrittenTask(HomeworkTask):
    kind = "written"
    is_quick = True

    @staticmethod
    def label() -> str:
        return _("Written answer")

    @classmethod
    def of_form(cls, form: Form) -> Self:
        if not form.get("prompt", "").strip():
            raise FormFaults(prompt=_("Say what they are to write."))
        return cls({})

    @classmethod
    def fields_html(cls, typed: Form, errors: Mapping[str, str]) -> Markup:
        return Markup()

    def to_do_html(self, typed: Form) -> Markup:
        return self._macro("to_do")(typed.get("text", ""))

    def work_in(self, form: Form) -> Work:
        return _answer(form.get("text", ""))

    def works_in(self, files: Sequence[HandedFile]) -> list[Work]:
        """All of a student's texts together. Any other file is named, for the marker to open."""
        opened = [file for file in with_zips_opened(files) if file.name]
        texts = [_text_of(file) for file in opened]
        work = _answer("\n\n".join(filter(None, texts))) if any(texts) else None
        if not work:
            raise Unreadable(_("The lab reads plain text, Word and HTML, and found none of them."))
        others = [file.name for file, text in zip(opened, texts, strict=True) if not text]
        return [Work(0, work.document | {"others": others})]

    def judge(self, part: int, work: dict[str, Any]) -> HandInVerdict:
        return HandInVerdict(Judged.YES, None, digest("written", folded(work["text"])))

    def handed_in_html(self, hand_in: StoredHandIn, shows_key: bool) -> Markup:
        work = json.loads(hand_in.work)
        return self._macro("handed_in")(texts_and_links(work["text"]), work.get("others"))


def _answer(typed: str) -> Work:
    text = typed.replace("\r\n", "\n").rstrip()
    if fault := problem(text, _("Your answer"), MAX_ANSWER):
        raise Unreadable(fault)
    return Work(0, {"text": text})


def _text_of(file: HandedFile) -> str:
    name = file.name.lower()
    with suppress(Unreadable, core.model.limits.TooLarge):
        if name.endswith((".docx", ".html", ".htm")):
            return (read_docx if name.endswith(".docx") else read_html)(file.raw).text.strip()
        if name.endswith((".txt", ".md")):
            return str(decode(file.raw).data).strip()
    return ""
