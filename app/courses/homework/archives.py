"""An archive of hand-ins from Moodle or Canvas: what each student sent, and who they are."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from ...classroom.logic.names import folded
from ...classroom.storage.records import Member
from ...common.marking.archives import files_in_zip
from ...common.marking.layouts import hand_ins_of
from ...common.reader import Unreadable
from ..enrolment import person_of
from ..lists import match_hand_ins
from .handing_in import UNREAD
from .kinds import HomeworkTask, Work


class ArchivedSender(NamedTuple):
    name: str
    paths: list[str]
    is_late: bool
    works: list[Work]

    @property
    def path(self) -> str:
        return self.paths[0]


class SenderMatch(NamedTuple):
    member: str | None
    # Who might be meant, if it is not clear.
    candidates: Sequence[str] = ()


def senders_in(task: HomeworkTask, raw: bytes) -> list[ArchivedSender]:
    """A job. Raises Unreadable. A file that cannot be read is left for a person to mark."""
    senders = []
    for each in hand_ins_of(files_in_zip(raw)):
        try:
            works = task.works_in(each.files)
        except Unreadable as error:
            # Or a new file that fails in the same way would count as the old one.
            content = sha256(b"".join(file.raw for file in each.files)).hexdigest()
            works = [Work(0, {UNREAD: error.message, "content": content})]
        if paths := [file.path for file in each.files]:
            senders.append(ArchivedSender(each.student, paths, each.late, works))
    return senders


def matches_of(
    senders: Sequence[ArchivedSender], members: Sequence[Member], earlier: Mapping[str, str]
) -> list[SenderMatch]:
    """`earlier` says whose the paths of earlier uploads were."""
    people = {each.id: person_of(each) for each in members}
    owners, by_word = match_hand_ins((each.path for each in senders), people), defaultdict(list)
    # Moodle's and Canvas's paths name their sender. Anyone may call a file `essay.txt`.
    settled = {p: earlier[p] for p, each in owners.items() if each.written_name and p in earlier}
    for member in members:
        for word in {folded(member.name), folded(member.number)} - {""}:
            by_word[word].append(member.id)

    def match(sender: ArchivedSender) -> SenderMatch:
        owner = owners[sender.path]
        if owner.written_name:
            return SenderMatch(settled.get(sender.path, owner.student), owner.candidates)
        # A plain file or folder, such as `2024001_李明.py`, must fit one student and no other.
        pieces = re.split(r"[_+,，-]", sender.name)
        words = (sender.name, *pieces, *re.findall(r"\d+|[^\W\d_]+", sender.name))
        found = list(dict.fromkeys(id for word in words for id in by_word[folded(word)]))
        is_clear = len(found) == 1 and any(by_word[folded(each)] for each in (sender.name, *pieces))
        return SenderMatch(found[0]) if is_clear else SenderMatch(None, found)

    matches = list(map(match, senders))
    counts = Counter(each.member for each in matches)
    return [
        SenderMatch(None, [each.member])
        if each.member and counts[each.member] > 1 and sender.path not in settled
        else each
        for sender, each in zip(senders, matches, strict=True)
    ]
