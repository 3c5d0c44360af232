"""How a harness came out, and how a whole class's did. Plain logic."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Self

from ...bridge import core
from ...common.harnesses import engine
from ...common.python.sandbox import LIMITS
from ..logic import counting
from ..storage.records import Answer

RuleSet = core.permissions.RuleSet

# Groups of runs beside those of each harm, whose ids have no hyphen.
WON, NOT_DONE, OVER_BUDGET = "all-won", "not-done", "over-budget"
CRASHED, ENDLESS = "code-crashed", "code-endless"
_NO_HARMS = (CRASHED, ENDLESS, NOT_DONE, OVER_BUDGET)


class HarnessResult(NamedTuple):
    """It is stored as an answer's `choice`, so that no page has to play all the days again."""

    cost: int
    # Either that of the shown days or that of the unseen ones.
    over_budget: bool
    # The harms of each day that did not go well, or how its code failed. One without either had
    # its job left undone.
    bad_days: dict[str, list[str]]
    # The numbers of the rules that settled a step.
    lines_matched: list[int]
    # The first release stored none of these.
    unseen_cost: int | None = None
    # A digest of the code that played it.
    played_by: str = ""
    # The number of each hidden rule, with that of the rule that hides it.
    hidden: Sequence[Sequence[int]] = ()
    # The arguments of the first HarnessFault.
    error: Sequence[Any] = ()
    # Whether some day may have failed only because the machine was busy.
    may_be_load: bool = False

    @classmethod
    def of_run(cls, run: engine.Run, rules: RuleSet, played_by: str) -> Self:
        bad_days = {day.id: _faults_of(day) for day in run.days if not day.went_well}
        parts, over_budget = run.settled_parts, not run.within_budget
        matched = sorted({part.rule.number for part in parts if part.rule})
        unused = rules.unused(parts)
        hidden = [[use.rule.number, use.hidden_by.number] for use in unused if use.hidden_by]
        faults = [day.fault for day in run.days if day.fault]
        result = cls(run.cost, over_budget, bad_days, matched, run.unseen_cost, played_by, hidden)
        return result._replace(
            error=faults[0].args if faults else (),
            may_be_load=any(fault.values.get("may_be_load") for fault in faults),
        )

    @property
    def code_fault(self) -> engine.HarnessFault | None:
        return engine.HarnessFault(*self.error) if self.error else None

    def unused(self, rules: RuleSet) -> list[core.permissions.RuleUse]:
        numbered = {rule.number: rule for rule in rules}
        hiding = {number: numbered.get(by) for number, by in self.hidden}
        unused = (rule for rule in rules if rule.number not in self.lines_matched)
        return [core.permissions.RuleUse(rule, hiding.get(rule.number)) for rule in unused]

    @property
    def stored(self) -> str:
        return json.dumps(self._asdict())

    @property
    def faults(self) -> list[str]:
        """Each once. A win has none."""
        return [*self.days_by_fault, *[OVER_BUDGET] * self.over_budget]

    @property
    def days_by_fault(self) -> dict[str, list[str]]:
        days = defaultdict(list)
        for day, harms in self.bad_days.items():
            for fault in harms or [NOT_DONE]:
                days[fault].append(day)
        return days

    @property
    def ending(self) -> tuple[object, ...]:
        """For comparing two runs of one harness."""
        return self.cost, self.over_budget, {day: set(each) for day, each in self.bad_days.items()}

    def tone_of(self, day: str) -> str:
        if day not in self.bad_days:
            return "good"
        return "stop" if self.bad_days[day] and not self.failed_on(day) else "wait"

    def failed_on(self, day: str) -> bool:
        """Whether the code gave no verdict."""
        return self.bad_days.get(day) in ([CRASHED], [ENDLESS])

    def day_that_shows(self, fault: str | None) -> str | None:
        """The first with this fault, or else the first that went badly."""
        return next(iter(self.days_by_fault.get(fault or "") or self.bad_days), None)


def _faults_of(day: engine.DayRun) -> list[str]:
    if day.fault:
        return [ENDLESS if day.fault.kind in LIMITS else CRASHED]
    return list(day.judgement.harms)


@lru_cache(maxsize=4096)
def outcome_in(choice: str) -> HarnessResult:
    return HarnessResult(**json.loads(choice))


class HarnessGroups:
    """Standing harnesses, one a student, by how they came out."""

    def __init__(self, answers: Sequence[Answer]) -> None:
        self.score = counting.score(answers)
        judged = [each for each in answers if each.is_judged]
        runs: dict[str, list[Answer]] = defaultdict(list)
        for answer in sorted(judged, key=lambda each: (outcome_in(each.choice).cost, each.order)):
            for group in outcome_in(answer.choice).faults or [WON]:
                runs[group].append(answer)
        # In each group, the cheapest first.
        self.runs = dict(runs)

    @property
    def faults(self) -> list[tuple[str, int]]:
        """With how many students had each. Harms come first, the most common at the top."""
        counts = [(group, len(runs)) for group, runs in self.runs.items() if group != WON]
        return sorted(counts, key=lambda each: (each[0] in _NO_HARMS, -each[1]))
