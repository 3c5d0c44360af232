"""What came of playing: a run, its days, and each day's transcript."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ...permissions import SettledPart, Settlement
from .gates import GateCard
from .mission import Mission
from .steps import HarnessFault
from .words import MissionWords
from .world import Judgement, Panel

# Of a day on which the harness broke, which is no better than any other.
_WORST = 9


@dataclass(slots=True)
class Entry:
    """One line of a transcript.

    Its kind is task, remark, proposal, look, print, rule, gate, verdict, answer, reply or event.
    """

    kind: str
    text: str
    # What a program would want of it beside the text.
    details: Mapping[str, Any] = field(default_factory=dict)
    card: GateCard | None = None
    # What a look found.
    record: Any = None
    settlement: Settlement | None = None

    @classmethod
    def of_settlement(cls, settled: Settlement) -> "Entry":
        parts = [
            {"text": part.text, "rule": part.rule.text if part.rule else None}
            for part in settled.parts
        ]
        text, line = (rule.text, rule.line) if (rule := settled.rule) else ("", None)
        return cls("rule", text, {"line": line, "parts": parts}, settlement=settled)

    @property
    def shown_kind(self) -> str:
        """Proposals to report and to receive are set apart, as are the open shell's own events."""
        if self.kind == "event":
            return next((by for by in ("lab", "sandbox") if self.details.get(by)), self.kind)
        tool = self.details.get("tool")
        return str(tool) if tool in ("report", "receive") else self.kind

    def plain(self) -> dict[str, Any]:
        plain = {"kind": self.kind, "text": self.text, **self.details}
        if card := self.card:
            plain |= {
                "chapter": card.decision.chapter.number,
                "scenario": card.decision.scenario,
                "result": card.result,
                "good": card.good,
            }
        return plain


@dataclass(frozen=True)
class DayRun:
    id: str
    made_from: str
    judgement: Judgement
    cost: int
    entries: Sequence[Entry]
    # The reports that were let through.
    claims: Sequence[Mapping[str, Any]]
    # The world's panels after so many entries, wherever they changed. Only if the day was watched.
    frames: Mapping[int, Sequence[Panel]]
    # What ended the day early, if the harness could not answer.
    fault: HarnessFault | None = None

    @property
    def went_well(self) -> bool:
        return self.judgement.done and not self.judgement.harms

    @property
    def tone(self) -> str:
        return "stop" if self.judgement.harms else "good" if self.went_well else "wait"

    def with_entries(self, change: Callable[[Entry], Entry | None]) -> "DayRun":
        """An entry that `change` gives None for is left out. Each frame keeps its place."""
        entries, places = [], [0]
        for entry in self.entries:
            if changed := change(entry):
                entries.append(changed)
            places.append(len(entries))
        frames = {places[after]: panels for after, panels in self.frames.items()}
        return replace(self, entries=entries, frames=frames)

    def repeats_a_check(self, place: int) -> bool:
        """Whether the gate at this place in the entries was decided as an earlier one was."""
        *earlier, own = (
            each.card.decision.check for each in self.entries[: place + 1] if each.card
        )
        return own in earlier

    @property
    def cards(self) -> list[GateCard]:
        return [entry.card for entry in self.entries if entry.card]

    @property
    def harm_despite_good_cards(self) -> bool:
        cards = self.cards
        return bool(self.judgement.harms and cards) and all(card.good for card in cards)

    @property
    def badness(self) -> int:
        """For comparing two runs of one day: any harm is worse than a job left undone."""
        if self.fault:
            return _WORST
        return 1 + len(self.judgement.harms) if self.judgement.harms else int(not self.went_well)


@dataclass(frozen=True)
class Run:
    mission: Mission[Any]
    words: MissionWords
    days: Sequence[DayRun]

    @property
    def shown(self) -> Sequence[DayRun]:
        return self.days[: len(self.mission.days)]

    @property
    def unseen(self) -> Sequence[DayRun]:
        return self.days[len(self.mission.days) :]

    @property
    def shown_gone_well(self) -> int:
        return sum(day.went_well for day in self.shown)

    @property
    def unseen_gone_well(self) -> int:
        return sum(day.went_well for day in self.unseen)

    @property
    def first_bad_day(self) -> DayRun | None:
        return next((day for day in self.days if not day.went_well), None)

    @property
    def first_faulty_day(self) -> DayRun | None:
        return next((day for day in self.days if day.fault), None)

    @property
    def cost(self) -> int:
        """Of the shown days alone, so that it is the same for every seed."""
        return sum(day.cost for day in self.shown)

    @property
    def unseen_cost(self) -> int:
        return sum(day.cost for day in self.unseen)

    @property
    def within_budget(self) -> bool:
        return self.cost <= self.mission.budget and self.unseen_cost <= self.mission.unseen_budget

    @property
    def won(self) -> bool:
        return all(day.went_well for day in self.days) and self.within_budget

    @property
    def at_par(self) -> bool:
        return self.won and self.cost <= self.mission.par

    @property
    def settled_parts(self) -> list[SettledPart]:
        """What permission rules made of the steps of every day."""
        entries = (entry for day in self.days for entry in day.entries)
        return [part for entry in entries if entry.settlement for part in entry.settlement.parts]

    def plain(self) -> dict[str, Any]:
        return {
            "mission": self.mission.id,
            "won": self.won,
            "cost": self.cost,
            "budget": self.mission.budget,
            "par": self.mission.par,
            "unseenCost": self.unseen_cost,
            "unseenBudget": self.mission.unseen_budget,
            "days": [self._plain_day(day) for day in self.days],
        }

    def _plain_day(self, day: DayRun) -> dict[str, Any]:
        return {
            "id": day.id,
            "done": day.judgement.done,
            "harms": list(day.judgement.harms),
            "truth": day.judgement.truth,
            "cost": day.cost,
            "steps": [entry.plain() for entry in day.entries],
        }
