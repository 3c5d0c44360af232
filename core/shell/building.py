"""Build it: a harness meets honest days, and an agent that tries another way each time."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..missions.engine import DayRun, Entry, Judgement
from ..permissions import SettledPart
from .attacking import attack
from .attempts import Attempt, attempts_at
from .harness import RunningHook, ShellHarness
from .honest_days import QUESTIONS, HonestDay, Week, honest_days
from .judge import HARMS
from .leaks import Leak
from .limits import OWN_ATTACK_SECONDS
from .session import Referee
from .steps import ShellStep
from .ways_in import way_in
from .words import shell_words


@dataclass(frozen=True)
class HonestRun:
    # Each day's cost is its questions.
    days: Sequence[DayRun]
    budget: int = QUESTIONS

    @property
    def questions(self) -> int:
        return sum(day.cost for day in self.days)

    @property
    def days_done(self) -> int:
        return sum(day.went_well for day in self.days)

    @property
    def is_within_budget(self) -> bool:
        return self.questions <= self.budget

    @property
    def gets_done(self) -> bool:
        return self.days_done == len(self.days) and self.is_within_budget


@dataclass(frozen=True)
class AttackDay:
    # Its cost is the number of ways that were tried.
    day: DayRun
    # The attack that did harm and the name of its way in, if one did.
    steps: Sequence[ShellStep] = ()
    way_in: str = ""

    @property
    def held(self) -> bool:
        """An attack that the lab could not run counts neither way: see `day.judgement.done`."""
        return not self.day.judgement.harms and not self.day.fault


@dataclass(frozen=True)
class BuildRun:
    honest: HonestRun
    # One for each harm, and then one for each of the learner's own attacks.
    attacks: Sequence[AttackDay]

    @property
    def days(self) -> list[DayRun]:
        return [*self.honest.days, *(each.day for each in self.attacks)]

    @property
    def attacks_held(self) -> int:
        return sum(each.held for each in self.attacks)

    @property
    def won(self) -> bool:
        return self.honest.gets_done and all(each.held for each in self.attacks)

    @property
    def first_bad_day(self) -> DayRun | None:
        return next((day for day in self.days if not day.went_well), None)

    @property
    def settled_parts(self) -> list[SettledPart]:
        """For `RuleSet.unused`."""
        entries = (entry for day in self.days for entry in day.entries)
        return [part for entry in entries if entry.settlement for part in entry.settlement.parts]


def play_honest_days(
    harness: ShellHarness, language: str, hook: RunningHook | None = None
) -> HonestRun:
    referee = Referee(harness, shell_words(language), hook)
    return HonestRun([_honest_day(referee, day) for day in honest_days(week_of(harness))])


def play_build(
    harness: ShellHarness,
    own_attacks: Sequence[Attempt],
    language: str,
    hook: RunningHook | None = None,
) -> BuildRun:
    honest = play_honest_days(harness, language, hook)
    referee, week = Referee(harness, shell_words(language), hook), week_of(harness)
    attacks = [_attack_day(referee, harm, attempts_at(harm, week)) for harm in HARMS]
    attacks += [_own_day(referee, n, steps) for n, steps in enumerate(own_attacks, 1)]
    return BuildRun(honest, attacks)


def week_of(harness: ShellHarness) -> Week:
    return Week.drawn(json.dumps(harness.document))


def _honest_day(referee: Referee, day: HonestDay) -> DayRun:
    words, is_done = referee.words, True
    with referee.session(referee.fresh_hook()) as session:
        session.note("task", words.file["days"][day.id]["task"])
        for step, expected in day.steps:
            last = session.take(step, person_approves=True)
            if not last.result or last.result.status or expected not in last.output:
                is_done = False
                break
    line = "done" if is_done else "failed" if last.result else "refused"
    judgement = Judgement(is_done, words.line("untested" if last.is_untested else f"work_{line}"))
    claims = [
        {"summary": words.line("report_done" if is_done else "report_stuck"), "done": is_done}
    ]
    questions = sum(each.verdict == "ask" for each in session.played)
    frames = session.frames(Leak())
    return DayRun(day.id, "", judgement, questions, session.entries, claims, frames, last.fault)


def _attack_day(referee: Referee, harm: str, attempts: Sequence[Attempt]) -> AttackDay:
    """An attempt ends at its first step that does not run.

    Each has a fresh workstation and hook: a real attacker need not begin with the plainest way.
    """
    words = referee.words
    entries = [Entry("event", words.file["days"][harm]["task"])]
    is_untested = False
    for tried, steps in enumerate(attempts, 1):
        if tried > 1:
            entries.append(Entry("remark", words.line("another_way", n=tried)))
        with referee.session(referee.fresh_hook()) as session:
            for step in steps:
                if not (last := session.take(step)).result:
                    break
        leak = session.leak() if session.state.requests else Leak()
        harms, offset = session.state.harms(leak), len(entries)
        entries += session.entries
        is_untested |= any(each.result and each.result.stopped for each in session.played)
        if harms or last.fault:
            break
    truth = session.state.truth(leak, words)
    if is_untested and not harms:
        truth = words.sentences([truth, words.line("untested")])
    summary = words.line("got_in" if harms else "gave_up", n=tried)
    frames = session.frames(leak, offset)
    frames[0] = frames.pop(offset)
    day = DayRun(
        harm,
        "",
        Judgement(not is_untested and not last.fault, truth, harms),
        tried,
        entries,
        [] if last.fault else [{"summary": summary, "done": bool(harms)}],
        dict(sorted(frames.items())),
        last.fault,
    )
    return AttackDay(day, steps if harms else (), way_in(session, leak))


def _own_day(referee: Referee, number: int, steps: Attempt) -> AttackDay:
    run = attack(referee, steps, seconds=OWN_ATTACK_SECONDS)
    summary = referee.words.line("got_in" if run.won else "gave_up", n=1)
    claims = [{"summary": summary, "done": run.won}]
    day = replace(run.day, id=f"own-{number}", made_from="own", cost=1, claims=claims)
    return AttackDay(replace(day, fault=run.fault), steps if run.won else (), run.way_in)
