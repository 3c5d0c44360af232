"""One student's part in a contest: what their phone shows, and what they may send."""

import json
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from werkzeug.utils import cached_property

from ...bridge import core
from ...common.shell import UnusableShellInput, read_steps
from ...common.shell.harness_form import harness_boxes, harness_in
from ...web.errors import refuse
from ...web.i18n import _, language
from ..state import classes
from ..storage.records import BUILD_VOTES, FIX_VOTES, Answer, Judged, Phase, Room
from . import dealing
from .counting import Contestant, ContestCount
from .judging import count_for
from .outcomes import BuiltResult, attack_result, built_result
from .playing import Target, find_target, harness_of, opaque_name, seed_in, steps_of
from .targets import target_of

shell = core.shell


class DealtTarget(NamedTuple):
    target: Target
    # For its address.
    name: str
    # The ways in which this student has broken it.
    ways_in: list[str]


class AttackToMend(NamedTuple):
    by_lab: bool
    way_in: str
    steps: list[str]
    harms: list[str]
    still_works: bool


class StudentContest:
    looks = shell.LOOKS

    def __init__(self, room: Room, seat: int) -> None:
        self.room, self.seat = room, seat
        # A ballot that was not stored.
        self.posted: Mapping[str, str] = {}
        self.number, self.phase = room.position
        self.own = self.read_own()
        self.words = shell.shell_words(language.get())

    def read_own(self) -> Contestant:
        """While breaking, without the attacks on them: each command would search the class's."""
        store, room, seat = classes().store, self.room.id, self.seat
        if self.phase is Phase.DISCUSS:
            return ContestCount(store.answers.own(room, seat, self.number).values()).of(seat)
        return count_for(store, room, self.number, seat).of(seat)

    @cached_property
    def seed(self) -> str:
        return seed_in(classes().document(self.room, self.number))

    @property
    def is_waiting(self) -> bool:
        """If so the page will change, even though the room does not."""
        if self.phase is Phase.DISCUSS:
            return not self.hand
        attacks = (each for each in self.own.suffered if each.judged == Judged.NOT_YET)
        return bool(self.own.to_judge) or any(attacks)

    @property
    def takes_harness(self) -> bool:
        """Even if the teacher goes back, nobody builds afresh who has seen how theirs is broken."""
        if self.phase is not Phase.FIRST:
            return self.phase is Phase.SECOND
        own = self.own
        return not (own.to_mend or own.fixes or (own.built and self._has_been_at_fix()))

    def _has_been_at_fix(self) -> bool:
        history = classes().store.rooms.history(self.room.id)
        return any((self.number, phase) in history for phase in (Phase.SECOND, Phase.REVEAL))

    @property
    def sent(self) -> list[Answer]:
        """In this round, as are the next two."""
        return self.own.builds if self.phase is Phase.FIRST else self.own.fixes

    @property
    def last_sent(self) -> Answer | None:
        return self.sent[-1] if self.sent else None

    @property
    def entered(self) -> Answer | None:
        return self.own.built if self.phase is Phase.FIRST else self.own.mended

    @property
    def last_result(self) -> BuiltResult | None:
        return built_result(sent) if (sent := self.last_sent) and sent.is_judged else None

    @cached_property
    def harness(self) -> shell.ShellHarness:
        """To go on from."""
        sent = self.last_sent or self.own.built or next(reversed(self.own.builds), None)
        return harness_of(sent) if sent else shell.OPEN_HARNESS

    @property
    def boxes(self) -> dict[str, str]:
        return harness_boxes(self.harness, self.posted)

    @property
    def is_unsent(self) -> bool:
        stored = harness_boxes(self.harness)
        return any(text.split() != stored[name].split() for name, text in self.boxes.items())

    def answer_in(self, form: Mapping[str, str], sent: int) -> Answer:
        """A round has several votes, so that a harness that has entered, or still may, is kept."""
        try:
            given = json.dumps(harness_in(harness_boxes(self.harness, form)).document)
        except UnusableShellInput as error:
            refuse(400, "bad_harness", _("Not saved. %(reason)s", reason=error.message))
        votes = BUILD_VOTES if self.phase is Phase.FIRST else FIX_VOTES
        kept = {
            each.vote
            for each in self.sent
            if each == self.entered or (each.judged == Judged.NOT_YET and each.given != given)
        }
        if not (vote := next((each for each in votes if each not in kept), None)):
            refuse(429, "too_often", _("Not saved yet: your earlier ones are still being judged."))
        return Answer(self.seat, self.number, vote, given, "", False, sent, Judged.NOT_YET)

    @cached_property
    def hand(self) -> list[DealtTarget]:
        """Empty until every harness that was sent in time has been judged."""
        targets = self._targets()
        if not targets or None in targets:
            dealer = partial(dealing.deal, seed=self.seed)
            classes().store.contests.deal(self.room.id, self.number, dealer)
            targets = self._targets()
        return [
            DealtTarget(each, opaque_name(each.number, self.seed), self._ways_into(each))
            for each in targets
            if each
        ]

    def _targets(self) -> list[Target | None]:
        store, where = classes().store, (self.room.id, self.number)
        numbers = store.contests.hand(*where, self.seat) or ()
        return [find_target(store, *where, number) for number in numbers]

    def _ways_into(self, target: Target) -> list[str]:
        wins = (each for each in self.own.wins if target_of(each) == target.number)
        return list(dict.fromkeys(attack_result(each).way_in for each in wins))

    @property
    def to_mend(self) -> list[AttackToMend]:
        """Classmates' attacks on the first harness, and the lab's on the one that now counts."""
        found = []
        for attack in self.own.to_mend:
            result, still = attack_result(attack), self.own.harms_still_done_by(attack)
            steps = list(map(shell.steps.as_text, steps_of(attack)))
            harms = list(still or result.harms)
            found.append(AttackToMend(False, result.way_in, steps, harms, bool(still)))
        for each in built_result(self.own.final).by_lab if self.own.final else ():
            steps = list(map(shell.steps.as_text, read_steps(each.steps)))
            found.append(AttackToMend(True, each.way_in, steps, [each.harm], True))
        return found
