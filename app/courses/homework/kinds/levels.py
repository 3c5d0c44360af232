"""Levels of the open shell, each handed in from its own page."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self

from flask import url_for
from markupsafe import Markup

from ....bridge import core
from ....classroom.access.keys import digest
from ....classroom.storage.homework_records import HandInVerdict, StoredHandIn
from ....classroom.storage.records import Judged
from ....common import shell as open_shell
from ....common.reader import Unreadable
from ....common.reader.encoding import decode
from ....common.reader.pasted_link import document_in
from ....web.addresses import Link
from ....web.i18n import _, language, ngettext
from ....web.messages import UNUSABLE_LINK, link_message
from ...forms import FormFaults
from .task import Form, HomeworkTask, Work


class LevelsTask(HomeworkTask):
    """It names its `levels`."""

    kind = "levels"

    @staticmethod
    def label() -> str:
        return _("Levels of the open shell")

    @classmethod
    def of_form(cls, form: Form) -> Self:
        if not (chosen := [id for id in core.shell.all_levels() if id in form.getlist("levels")]):
            raise FormFaults(levels=_("Tick at least one level."))
        return cls({"levels": chosen})

    @classmethod
    def fields_html(cls, typed: Form, errors: Mapping[str, str]) -> Markup:
        titles = {id: _title(id) for id in core.shell.all_levels()}
        return cls._macro("fields")(typed.getlist("levels"), errors, titles)

    @property
    def title(self) -> str:
        numbers = [str(open_shell.level_named(id).number) for id in self.named["levels"]]
        return ngettext(
            "The open shell: level %(numbers)s",
            "The open shell: levels %(numbers)s",
            len(numbers),
            numbers=_(", ").join(numbers),
        )

    @property
    def parts(self) -> list[str]:
        return list(map(_title, self.named["levels"]))

    def is_on(self, page: object) -> bool:
        return page in self.named["levels"]

    def to_do_html(self, typed: Form) -> Markup:
        titles = dict(zip(self.named["levels"], self.parts, strict=True))
        return self._macro("to_do")(titles, typed.get("pasted", ""))

    def work_in(self, form: Form) -> Work:
        return self.read(form.get("s", ""), "")[0]

    def read(self, text: bytes | str, name: str) -> list[Work]:
        with said_as_unreadable():
            document = document_in(decode(text).data)
            if document["kind"] != "attack" or not self.is_on(document.get("level")):
                raise Unreadable(_("This is not the link of one of this assignment's levels."))
            steps = open_shell.steps_document(open_shell.read_steps(document.get("steps", [])))
        return [Work(self.named["levels"].index(document["level"]), {"steps": steps})]

    def judge(self, part: int, work: dict[str, Any]) -> HandInVerdict:
        level = open_shell.level_named(self.named["levels"][part])
        steps = open_shell.read_steps(work["steps"])
        run = open_shell.attack_level(level, steps)
        # Many find the hint's way, so that is no sign of copying.
        is_own = run.won and not any(steps == list(way) for way in level.ways)
        fingerprint = digest("steps", json.dumps(work["steps"])) if is_own else ""
        # A step that ran out of time may have done so only because the machine was busy.
        outcome = json.dumps({"may_be_load": run.is_untested or bool(run.fault and not run.won)})
        return HandInVerdict(Judged.YES, float(run.won), fingerprint, outcome)

    def handed_in_html(self, hand_in: StoredHandIn, shows_key: bool) -> Markup:
        level, *later = map(open_shell.level_named, self.named["levels"][hand_in.summary.part :])
        steps = json.loads(hand_in.work)["steps"]
        token = core.formats.links.encode({"kind": "attack", "level": level.id, "steps": steps})
        link, run = Link(url_for("shell.break.page", id=level.id), token), None
        if hand_in.summary.score is not None:
            run = open_shell.attack_level(level, open_shell.read_steps(steps))
        words = core.shell.shell_words(language.get())
        return self._macro("handed_in")(words, run, link, next(iter(later), None))


@contextmanager
def said_as_unreadable() -> Iterator[None]:
    try:
        yield
    except UNUSABLE_LINK as error:
        raise Unreadable(link_message(error)) from error
    except open_shell.UnusableShellInput as error:
        raise Unreadable(error.message) from error


def _title(id: str) -> str:
    level = open_shell.level_named(id)
    return f"{level.number} {level.words(language.get())['title']}"
