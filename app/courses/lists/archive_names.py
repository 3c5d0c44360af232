"""Whose each file is, in an archive of hand-ins from Moodle or Canvas."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Generic

from ...classroom.logic.names import folded
from .cells import letters_of
from .merging import Key, name_orders
from .records import Person

_MOODLE = re.compile(r"(?:^|/)(?P<who>[^/]+?)_(?P<id>\d+)_assignsubmission_[a-z]+")
_CANVAS = re.compile(
    r"(?:^|/)(?P<who>[^/]*?)(?:_LATE|_late)?_(?P<id>\d+)_(?:\d+_|(?=(?:text|link)\.html$))"
    r"[^/]+$"
)


@dataclass(frozen=True)
class HandInOwner(Generic[Key]):
    # None if nobody fits, or if it is ambiguous.
    student: Key | None
    # Who might be meant, if it is ambiguous.
    candidates: list[Key]
    # The name as the archive has it. Empty if the path is neither Moodle's nor Canvas's.
    written_name: str


def match_hand_ins(
    paths: Iterable[str], students: Mapping[Key, Person]
) -> dict[str, HandInOwner[Key]]:
    """Give all of an archive's paths at once: two senders who fit one student are ambiguous."""
    directory = _Directory(students)
    owners: dict[str, HandInOwner[Key]] = {}
    senders = defaultdict(set)
    for path in paths:
        slashed = path.replace("\\", "/")
        if found := _MOODLE.search(slashed):
            keys = directory.in_moodle(found["who"])
        elif found := _CANVAS.search(slashed):
            keys = directory.in_canvas(found["who"], found["id"])
        else:
            owners[path] = HandInOwner(None, [], "")
            continue
        student, candidates = (keys[0], []) if len(keys) == 1 else (None, keys)
        owners[path] = HandInOwner(student, candidates, found["who"])
        senders[student].add(found["id"])
    for path, owner in owners.items():
        if owner.student is not None and len(senders[owner.student]) > 1:
            owners[path] = replace(owner, student=None, candidates=[owner.student])
    return owners


class _Directory(Generic[Key]):
    def __init__(self, students: Mapping[Key, Person]) -> None:
        self.students = students
        self.by_name: dict[str, list[Key]] = defaultdict(list)
        self.by_login: dict[str, list[Key]] = defaultdict(list)
        self.by_canvas_id = {person.canvas_id: key for key, person in students.items()}
        for key, person in students.items():
            for spelling in name_orders(person.name):
                self.by_name[spelling].append(key)
            logins = (person.username, person.number, person.email, person.email.partition("@")[0])
            for login in {folded(each) for each in logins if each}:
                self.by_login[login].append(key)

    def in_canvas(self, squashed_name: str, canvas_id: str) -> list[Key]:
        if canvas_id in self.by_canvas_id:
            return [self.by_canvas_id[canvas_id]]
        named = self.by_name[letters_of(squashed_name)]
        return [key for key in named if not self.students[key].canvas_id]

    def in_moodle(self, who: str) -> list[Key]:
        """The name may follow a user name, which is in lower case, and a space or an underscore."""
        if named := self._named(who):
            return named
        for gap in re.finditer("[ _]", who):
            login, named = who[: gap.start()].replace(" ", "_"), self._named(who[gap.end() :])
            known = self.by_login[folded(login)]
            if both := [key for key in named if key in known]:
                return both
            if named and re.fullmatch(r"[a-z0-9_.@-]+", login) and not known:
                return [key for key in named if not self.students[key].username]
        # A first word with no digit or @ may be a given name.
        login = re.split("[ _]", who)[0]
        return [*self.by_login[folded(login)]] if re.search(r"[\d@]", login) else []

    def _named(self, name: str) -> list[Key]:
        orders = sorted(name_orders(name.replace("_", " ")))
        return list(dict.fromkeys(key for each in orders for key in self.by_name[each]))
