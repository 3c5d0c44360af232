"""The open shell's Build it."""

import json
from collections.abc import Mapping
from typing import Any, Self

from flask import url_for
from markupsafe import Markup

from ....bridge import core
from ....classroom.access.keys import digest
from ....classroom.storage.homework_records import HandInVerdict, StoredHandIn
from ....classroom.storage.records import Judged
from ....common import shell as open_shell
from ....common.marking.sameness import bare_code
from ....common.marking.score import MOST_WITHOUT_A_WIN
from ....common.reader import Unreadable
from ....common.reader.encoding import decode
from ....common.reader.pasted_link import document_in
from ....common.shell.harness_form import harness_in
from ....web.addresses import Link
from ....web.i18n import _, language
from .levels import said_as_unreadable
from .task import Form, HomeworkTask, Work


class BuildTask(HomeworkTask):
    kind = "build"

    @staticmethod
    def label() -> str:
        return _("Build it")

    @classmethod
    def of_form(cls, form: Form) -> Self:
        return cls({})

    @classmethod
    def fields_html(cls, typed: Form, errors: Mapping[str, str]) -> Markup:
        return Markup()

    def is_on(self, page: object) -> bool:
        return True

    def to_do_html(self, typed: Form) -> Markup:
        return self._macro("to_do")(typed.get("pasted", ""))

    def work_in(self, form: Form) -> Work:
        with said_as_unreadable():
            return Work(0, {"harness": harness_in(form).document})

    def read(self, text: bytes | str, name: str) -> list[Work]:
        """Without the attacks that its builder added."""
        with said_as_unreadable():
            if (document := document_in(decode(text).data))["kind"] != "build":
                raise Unreadable(_("This is not a link of Build it."))
            harness = open_shell.read_harness(document.get("harness"))
        return [Work(0, {"harness": harness.document})]

    def judge(self, part: int, work: dict[str, Any]) -> HandInVerdict:
        """Allowing all, refusing all and asking about all each earn nothing."""
        harness = open_shell.read_harness(work["harness"])
        run = open_shell.build(harness)
        done = run.honest.days_done * run.honest.is_within_budget
        held, days = run.attacks_held / len(run.attacks), len(run.honest.days)
        score = 1 if run.won else int(MOST_WITHOUT_A_WIN * held * done / days) / 100
        rules = sorted((rule.verdict, rule.tool, rule.pattern) for rule in harness.rule_set)
        fingerprint = digest("build", ascii((rules, bare_code(harness.hook), harness.sandbox)))
        outcome = json.dumps({"may_be_load": open_shell.may_be_load(run)})
        return HandInVerdict(Judged.YES, score, fingerprint if score else "", outcome)

    def handed_in_html(self, hand_in: StoredHandIn, shows_key: bool) -> Markup:
        """Its link plays the same days, since they are made from the harness."""
        work = json.loads(hand_in.work)
        harness = open_shell.read_harness(work["harness"])
        run = open_shell.build(harness) if hand_in.summary.score is not None else None
        token = core.formats.links.encode({"kind": "build", **work})
        link = Link(url_for("shell.build.page"), token)
        return self._macro("handed_in")(core.shell.shell_words(language.get()), harness, run, link)
