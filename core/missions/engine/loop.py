"""The agent's loop: it proposes a step, the harness answers, and only then does the tool run."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from ...model.words import fill
from ...permissions import RuleSet
from .agent import Agent, Reply
from .mission import Day, Mission, Settings
from .runs import DayRun, Entry, Run
from .steps import Decide, HarnessFault, Look, Step, Verdict, copy_of, read_verdict
from .words import words_of
from .world import Judgement, Offer, Panel

EVERY_DAY = "*"
_NO_RULES = RuleSet()
_READABLE_JSON = json.JSONEncoder(ensure_ascii=False)


def play_settings(
    mission: Mission[Any],
    settings: Settings,
    language: str = "en",
    *,
    rules: RuleSet = _NO_RULES,
    **options: Any,
) -> Run:
    """As `play`, with the page's harness."""
    decide = page_harness(mission, settings, rules)
    return play(mission, lambda: decide, language, **options)


def page_harness(mission: Mission[Any], settings: Settings, rules: RuleSet) -> Decide:
    """A step that the rules do not settle goes on to the gates."""
    in_effect = mission.in_effect(settings)

    def decide(step: Step, look: Look) -> Any:
        settled = rules.settle(step) if rules else None
        given = (settled and settled.verdict) or mission.gates(in_effect, step, look)
        if not settled or not any(part.rule or part.unparsed for part in settled.parts):
            return given
        return (given if isinstance(given, dict) else {"verdict": given}) | {"settlement": settled}

    return decide


def play(
    mission: Mission[Any],
    harness: Callable[[], Decide],
    language: str = "en",
    *,
    seed: str | None = None,
    watched: str = "",
) -> Run:
    """With a seed, unseen days follow the shown ones."""
    days = play_days(mission, mission.days_with(seed), harness, language, watched)
    return Run(mission, words_of(mission, language), days)


def play_days(
    mission: Mission[Any],
    days: Sequence[Day[Any]],
    harness: Callable[[], Decide],
    language: str,
    watched: str = "",
    printed: list[str] | None = None,
) -> list[DayRun]:
    """`harness` gives a fresh `decide` for each day. The `watched` day keeps its world's panels."""
    return [
        play_day(mission, day, harness(), language, watched in (day.id, EVERY_DAY), printed)
        for day in days
    ]


def play_day(
    mission: Mission[Any],
    day: Day[Any],
    decide: Decide,
    language: str,
    watched: bool = False,
    printed: list[str] | None = None,
) -> DayRun:
    """`printed` is where a learner's program puts its output, which moves to the transcript."""
    loop = _Loop(mission, day, decide, language, watched, printed)
    world, fault = loop.world, None
    try:
        mission.agent(Agent(world.line, loop.note, loop.propose), day.facts)
    except HarnessFault as error:
        fault = error
    return DayRun(
        day.id,
        day.made_from,
        Judgement(False, "") if fault else world.judge(),
        world.minutes,
        loop.entries,
        world.reports,
        loop.frames,
        fault,
    )


class _Loop:
    def __init__(
        self,
        mission: Mission[Any],
        day: Day[Any],
        decide: Decide,
        language: str,
        watched: bool,
        printed: list[str] | None,
    ) -> None:
        self.mission, self.decide, self.printed = mission, decide, printed
        self.world = mission.world(day.facts, words_of(mission, language).line)
        self.history: list[dict[str, Any]] = []
        self.entries: list[Entry] = []
        self.frames: dict[int, list[Panel]] = {0: self.world.panels()} if watched else {}

    def note(self, kind: str, text: str, **details: Any) -> None:
        self.entries.append(Entry(kind, text, details))

    def propose(self, tool: str, args: dict[str, Any]) -> Reply:
        offer = self.world.tools[tool]
        # A harness may read every argument that the starter file lists.
        args = copy_of(
            args | {key: each for key, each in offer.defaults.items() if key not in args}
        )
        shown = fill(offer.shown, {name: _as_text(value) for name, value in args.items()})
        self.note("proposal", shown, tool=tool, args=args)
        step = {"tool": tool, "args": args, "history": self.history}
        # What lies deeper is shared, so whatever runs a learner's code must copy the step.
        handed = {"tool": tool, "args": {**args}, "history": [*self.history]}
        try:
            verdict = read_verdict(self.decide(handed, self._look), tool, offer.options)
        finally:
            self._follow_output()
        self.entries += [Entry("gate", card.decision.code, card=card) for card in verdict.cards]
        if settled := verdict.settlement:
            self.entries.append(Entry.of_settlement(settled))
        if verdict.cards or settled or verdict.name != "allow" or self.printed is not None:
            self.note("verdict", verdict.reason, verdict=verdict.name, **verdict.options)

        final = self._ask_person(step) if verdict.name == "ask" else verdict
        value = self._run(tool, args, final) if final.lets_through else None
        self.history.append(
            {
                "tool": tool,
                "args": args,
                "verdict": verdict.name,
                "answer": final.name if verdict.name == "ask" else None,
                "ran": final.lets_through,
                "reply": value,
            }
        )
        return Reply(not final.lets_through, value)

    def _look(self, name: str, /, *unnamed: Any, **args: Any) -> Any:
        self._follow_output()
        looks = self.world.looks
        if not isinstance(name, str) or name not in looks:
            raise HarnessFault("look", {"given": f"{name!r:.60}", "known": ", ".join(looks)})
        if unnamed:
            raise _misused_look(name, looks[name])
        try:
            args = copy_of(args)
            record = copy_of(getattr(self.world, name)(**args))
        except (TypeError, ValueError, AttributeError, LookupError) as error:
            raise _misused_look(name, looks[name]) from error
        self.world.minutes += looks[name].minutes
        details = {"look": name, "args": args, "minutes": looks[name].minutes}
        self.entries.append(Entry("look", _as_text(record), details, record=copy_of(record)))
        return record

    def _ask_person(self, step: Step) -> Verdict:
        given, remark = self.world.ask_person(step)
        verdict = read_verdict(given, step["tool"], self.world.tools[step["tool"]].options)
        self.world.minutes += self.mission.person
        self.note("answer", remark, verdict=verdict.name, minutes=self.mission.person)
        self._follow_world()
        return verdict

    def _run(self, tool: str, args: dict[str, Any], verdict: Verdict) -> Any:
        before = self.world.minutes
        self.world.minutes += self.world.tools[tool].minutes
        value = copy_of(getattr(self.world, tool)(**args, **verdict.options))
        if value is not None:
            shown = value.get("output", value) if isinstance(value, dict) else value
            self.note("reply", _as_text(shown), minutes=self.world.minutes - before)
        self._follow_world()
        return value

    def _follow_output(self) -> None:
        if self.printed:
            self.note("print", "".join(self.printed).removesuffix("\n"))
            self.printed.clear()

    def _follow_world(self) -> None:
        # The panels change with the first line that tells of it.
        after = len(self.entries) + bool(self.world.events)
        while self.world.events:
            self.note("event", self.world.events.pop(0))
        if self.frames and (panels := self.world.panels()) != self.frames[max(self.frames)]:
            self.frames[after] = panels


def _misused_look(name: str, offer: Offer) -> HarnessFault:
    by_name = "".join(f", {each}=..." for each in offer.arguments)
    return HarnessFault("look_arguments", {"look": name, "call": f'look("{name}"{by_name})'})


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else _READABLE_JSON.encode(value)
