"""A mission that is put to a class. It has the methods of `questions.AskedExercise`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from flask import request
from markupsafe import Markup

from ...common.harnesses import STARTER, Harness, Mission, NotInMission, engine, mission_named
from ...common.linked import mission_link
from ...common.manuals import manual_of
from ...common.python.faults import no_sandbox_message
from ...common.python.sandbox import NoSandbox
from ...common.python.syntax import syntax_fault
from ...web.addresses import Link
from ...web.errors import refuse
from ...web.i18n import _, language, mission_words
from ...web.messages import fault_with_line
from ...web.templating import inline_markup, macro
from ..access.keys import digest
from ..storage.records import MISSION, Answer, Judged, StoredExercise
from . import replays
from .outcomes import CRASHED, ENDLESS, NOT_DONE, OVER_BUDGET, outcome_in

_PARTS = "classroom/missions/student.html"


@dataclass(frozen=True)
class AskedMission:
    mission: Mission
    # Of the unseen days. No page gives it away.
    seed: str

    is_choice = False

    @property
    def stored(self) -> StoredExercise:
        document = {"kind": MISSION, "mission": self.mission.id, "seed": self.seed}
        return StoredExercise(None, None, MISSION, json.dumps(document), self.mission.id)

    @property
    def words(self) -> engine.MissionWords:
        return mission_words(self.mission)

    def similar(self, seed: str) -> StoredExercise:
        return replace(self, seed=seed).stored

    def variant(self, seed: str) -> StoredExercise:
        """On other unseen days, since a student of a self-paced room sees theirs at once."""
        return self.similar(digest(seed, self.seed))

    def answer_in(self, form: Mapping[str, str], seat: int, question: int, vote: int) -> Answer:
        try:
            harness = _starting(self.mission).after_form(form)
        except NotInMission as error:
            message = error.message
            # The box that is at fault may be out of sight.
            if error.code == "bad_rule" and form.get("by") == "python":
                message = _("Mend or empty the rules under Settings. %(reason)s", reason=message)
            refuse(400, error.code, message)
        if harness.by_code:
            _require_syntax(harness.code)
        given = json.dumps({"mission": self.mission.id, **harness.document})
        return Answer(seat, question, vote, given, "", False, judged=Judged.NOT_YET)

    def judged(self, answer: Answer) -> Answer:
        harness = Harness.of_document(self.mission, json.loads(answer.given))
        outcome = replays.play(harness, self.seed)
        return answer._replace(choice=outcome.stored, right=not outcome.faults, judged=Judged.YES)

    def replay(self, answer: Answer) -> replays.Replay:
        return replays.Replay(self.mission, self.seed, answer)

    def harness_in(self, answer: Answer) -> Harness:
        return Harness.of_stored(self.mission, json.loads(answer.given))

    def bad_day(self) -> engine.DayRun:
        return _bad_day(self.mission, language.get())

    def question_html(
        self, answer: Answer | None, *, controls: bool, typed: Mapping[str, str] | None = None
    ) -> Markup:
        brief = _brief(self.mission, language.get())
        if not controls:
            return brief
        harness = _to_go_on_from(self.mission, answer) if answer else _starting(self.mission)
        if typed:
            settings = (each for each in self.mission.settings if typed.get(each.id) in each.values)
            posted = {each.id: typed[each.id] for each in settings}
            harness = Harness(
                self.mission,
                harness.settings | posted,
                typed.get("rules", harness.rules_text),
                code=typed.get("code", harness.code),
                by_code=typed.get("by") == "python",
            )
        manual = _manual(self.mission, language.get())
        return brief + macro(_PARTS, "controls")(self.words, harness, manual)

    def feedback_html(self, answer: Answer | None) -> Markup:
        if answer is None:
            return Markup()
        if not answer.is_judged:
            return macro(_PARTS, "unjudged")(answer.judged)
        wanted = request.args.get("day")
        replay = replace(self.replay(answer), plays_code=wanted is not None)
        # Without the seed, which would give the unseen days away.
        link = replay.harness and mission_link(self.mission.id, replay.harness.document)
        return macro(_PARTS, "own_run")(self, replay, replay.day(wanted), link)

    def own_answer(self, answer: Answer) -> str:
        return _("your code") if json.loads(answer.given).get("python") else _("your harness")

    def own_changes(self, answer: Answer) -> list[str]:
        harness, lines = _to_go_on_from(self.mission, answer), []
        if harness.by_code:
            return [Markup("<pre>{}</pre>").format(harness.code)]
        for setting in self.mission.counting(harness.settings):
            text = self.words.file["settings"][setting.id]
            value = text["values"][harness.settings[setting.id]]
            lines.append(inline_markup(f"{text['label']} **{value}**"))
        return [*lines, *(rule.text for rule in harness.rules)]

    def in_words(self, choice: str) -> str:
        outcome = outcome_in(choice)
        if not outcome.faults:
            return _("Won in %(cost)d minutes", cost=outcome.cost)
        return _("Lost: %(faults)s", faults=" · ".join(map(self.fault_name, outcome.faults)))

    def fault_name(self, fault: str) -> str:
        """Its id will do for a harm that a later release has dropped."""
        named = {
            NOT_DONE: _("job not done"),
            OVER_BUDGET: _("over budget"),
            CRASHED: _("error in the code"),
            ENDLESS: _("the code never ended, or passed a limit"),
        }
        return str((self.words.file["harms"] | named).get(fault, fault))


def link_to_go_on(mission: str, answer: Answer) -> Link:
    """To the mission's own page, with a harness that was sent in a room."""
    return mission_link(mission, _to_go_on_from(mission_named(mission), answer).document)


def _to_go_on_from(mission: Mission, answer: Answer) -> Harness:
    """Of one that this release cannot read, the rules and code are kept as they were typed."""
    given = json.loads(answer.given)
    try:
        return Harness.of_stored(mission, given)
    except NotInMission:
        return replace(
            _starting(mission),
            rules_text=given.get("rules", ""),
            code=given.get("code", STARTER),
            by_code=given.get("python", False),
        )


def _require_syntax(code: str) -> None:
    """It is said at once: it tells nothing of the days, and a slip should not cost the one try."""
    try:
        fault = syntax_fault(code)
    except NoSandbox:
        refuse(400, "no_sandbox", no_sandbox_message())
    if fault:
        refuse(400, "bad_code", _("Not saved. %(reason)s", reason=fault_with_line(fault)))


def _starting(mission: Mission) -> Harness:
    return Harness.of_document(mission, {})


@lru_cache(maxsize=32)
def _bad_day(mission: Mission, _language: str) -> engine.DayRun:
    return next(day for day in _starting(mission).play().days if day.judgement.harms)


@lru_cache(maxsize=32)
def _brief(mission: Mission, _language: str) -> Markup:
    """Every phone asks for it within seconds."""
    return macro(_PARTS, "briefing")(AskedMission(mission, seed=""))


@lru_cache(maxsize=32)
def _manual(mission: Mission, _language: str) -> Markup:
    manual = manual_of(mission_words(mission))
    return macro("missions/python.html", "python_manual")(mission, manual)
