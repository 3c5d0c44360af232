"""A mission. Each student's harness is judged on unseen days of their own."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

from markupsafe import Markup

from ....bridge import core
from ....classroom.missions.asked import AskedMission
from ....classroom.missions.outcomes import HarnessResult
from ....classroom.missions.replays import code_digest
from ....classroom.storage.homework_records import HandInVerdict, StoredHandIn
from ....classroom.storage.records import Answer, Judged
from ....common.harnesses import Harness, Mission, NotInMission, engine, mission_named
from ....common.linked import mission_link
from ....common.marking.archives import HandedFile
from ....common.marking.choosing import choose_harness
from ....common.marking.sameness import fingerprint_of, kind_of
from ....common.marking.score import score_of
from ....common.reader import Unreadable
from ....common.saved_harnesses import read_saved_harness
from ....web.i18n import _, listed_words
from ...forms import FormFaults
from .task import Form, HomeworkTask, Work


class MissionTask(HomeworkTask):
    """It names a `mission`, and the kind of `harness` that it requires, if any."""

    kind = "mission"

    @staticmethod
    def label() -> str:
        return _("Mission")

    @classmethod
    def of_form(cls, form: Form) -> Self:
        id, harness = form.get("mission", ""), form.get("harness", "")
        try:
            mission = mission_named(id)
        except NotInMission as error:
            raise FormFaults(mission=error.message) from error
        if harness not in _harness_names() or (harness == "rules" and not mission.takes_rules):
            raise FormFaults(harness=_("This mission cannot be played in that way."))
        return cls({"mission": id, "harness": harness})

    @classmethod
    def fields_html(cls, typed: Form, errors: Mapping[str, str]) -> Markup:
        entries = core.missions.all_missions().entries
        missions = [(id, listed_words(each)["title"]) for id, each in entries.items()]
        return cls._macro("fields")(typed, errors, missions, _harness_names().items())

    @property
    def mission(self) -> Mission:
        return mission_named(self.named["mission"])

    @property
    def title(self) -> str:
        """With what it requires, so that two assignments on one mission can be told apart."""
        return self.summary if self.named["harness"] else self._mission_title

    @property
    def summary(self) -> str:
        return f"{self._mission_title} · {_harness_names()[self.named['harness']]}"

    def is_on(self, page: object) -> bool:
        return bool(page == self.named["mission"])

    def to_do_html(self, typed: Form) -> Markup:
        # What the mission's page sent and was refused goes into the box, to be mended there.
        sent = typed.get("code" if typed.get("by") == "python" else "rules", "")
        link = mission_link(self.mission.id, {"python": self.named["harness"] == "python"})
        return self._macro("to_do")(link, self._requirement, typed.get("pasted", sent))

    def work_in(self, form: Form) -> Work:
        try:
            return self._work(Harness.of_document(self.mission, {}).after_form(form))
        except NotInMission as error:
            raise Unreadable(error.message) from error

    def read(self, text: bytes | str, name: str) -> list[Work]:
        return [self._work(read_saved_harness(self.mission, text, name).data.harness)]

    def works_in(self, files: Sequence[HandedFile]) -> list[Work]:
        chosen = choose_harness(self.mission, files)
        if not chosen.harness:
            raise Unreadable(chosen.problem)
        return [self._work(chosen.harness)]

    def judge(self, part: int, work: dict[str, Any]) -> HandInVerdict:
        harness = Harness.of_document(self.mission, work)
        run = harness.play(self.seed)
        score, result = (
            score_of(run, self.seed),
            HarnessResult.of_run(run, harness.rules, code_digest()),
        )
        # Or winning settings with any one rule would do.
        rules_idle = self.named["harness"] == "rules" and score > 0 and self._is_idle(harness, run)
        outcome = {
            "run": result.stored,
            "rules_idle": rules_idle,
            "may_be_load": result.may_be_load,
        }
        # There are too few settings for equal ones to be a sign of copying.
        fingerprint = fingerprint_of(harness) if kind_of(harness) in ("python", "rules") else ""
        share = 0 if rules_idle else score / 100
        return HandInVerdict(Judged.YES, share, fingerprint, json.dumps(outcome))

    def handed_in_html(self, hand_in: StoredHandIn, shows_key: bool) -> Markup:
        asked, outcome = AskedMission(self.mission, self.seed), json.loads(hand_in.outcome or "{}")
        answer = Answer(0, 0, 0, hand_in.work, outcome.get("run", ""), False)
        if not outcome:
            return self._macro("unjudged")(asked.words, asked.harness_in(answer))
        return self._macro("handed_in")(asked.feedback_html(answer), outcome["rules_idle"])

    @property
    def _mission_title(self) -> str:
        entry = core.missions.all_missions().entries[self.named["mission"]]
        return str(listed_words(entry)["title"])

    @property
    def _requirement(self) -> str:
        return {
            "": "",
            "settings": _("This assignment takes settings alone, with no rules or Python."),
            "rules": _("This assignment takes permission rules, with any settings."),
            "python": _("This assignment takes Python."),
        }[self.named["harness"]]

    def _work(self, harness: Harness) -> Work:
        given = "python" if harness.by_code else kind_of(harness)
        if self.named["harness"] not in ("", given):
            raise Unreadable(self._requirement)
        # Only what decides is kept.
        unused = "rules" if harness.by_code else "code"
        return Work(0, {key: each for key, each in harness.document.items() if key != unused})

    def _is_idle(self, harness: Harness, run: engine.Run) -> bool:
        """Whether its rules gain nothing. Minutes count too, since a score stops rising at par."""
        bare = replace(harness, rules_text="", rules=core.permissions.RuleSet()).play(self.seed)
        own, without = (
            (score_of(each, self.seed), -each.cost - each.unseen_cost) for each in (run, bare)
        )
        return own <= without


def _harness_names() -> dict[str, str]:
    return {
        "": _("Settings, rules or Python"),
        "settings": _("Settings alone"),
        "rules": _("Permission rules"),
        "python": "Python",
    }
