"""The search for the fewest edits that bring a scenario to one of some checks.

It is A* over edits. An *obstacle* is a set of paths of which at least one must change, so only
the first obstacle's edits are tried, and obstacles that share no path bound the cost from below.
"""

import heapq
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple

from . import paths
from .chapter import Chapter, Visit
from .checks import Check
from .edits import Edit, Editor
from .fields import Kind, find, row_of
from .parts import FIXED, Effect, Rule
from .paths import Focus
from .trace import causes_of

# One unit is about one field read or one check asked. Counting work, not time, keeps the answer
# the same on every machine.
WORK_LIMIT = 24_000


class GaveUp(Exception):
    """The search reached its limit."""


class Obstacle(NamedTuple):
    paths: dict[str, Focus]
    invalid: bool = False


@dataclass(slots=True)
class _Node:
    scenario: Any
    edits: tuple[Edit, ...]
    # A list counts as one changed field, however many of its items change.
    changed_lists: frozenset[str]
    cost: int


@dataclass
class Search:
    chapter: Chapter[Any]
    editor: Editor
    goals: Collection[Check[Any]]
    effects: Collection[Effect]
    # A greedy search follows whatever removes obstacles. It gets further, but may use more edits.
    greedy: bool = False
    work: int = 0

    def run(self, scenario: Any) -> tuple[Edit, ...] | None:
        """The edits, or None if none of those tried can do it. Raises GaveUp."""
        size = _size(scenario)
        order = count()
        queue: list[tuple[tuple[int, int], int, _Node, Iterator[Edit] | None]] = []
        seen = set()

        def enqueue(node: _Node) -> None:
            self._spend(size)
            obstacles = self._obstacles(node.scenario)
            if all(obstacle.paths for obstacle in obstacles):
                bound = node.cost + _lower_bound(obstacles, node.changed_lists)
                rank = (len(obstacles), bound) if self.greedy else (bound, len(obstacles))
                untried = self._edits(node.scenario, obstacles[0]) if obstacles else None
                heapq.heappush(queue, (rank, next(order), node, untried))

        enqueue(_Node(scenario, (), frozenset(), 0))
        while queue:
            _, _, node, untried = queue[0]
            if untried is None:
                return node.edits
            # One edit at a time: the first is usually right, and the rest are then never made.
            edit = next(untried, None)
            if edit is None:
                heapq.heappop(queue)
            elif (key := _identity((*node.edits, edit))) not in seen:
                seen.add(key)
                enqueue(_after(node, edit))
        return None

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > WORK_LIMIT:
            raise GaveUp

    def _edits(self, scenario: Any, obstacle: Obstacle) -> Iterator[Edit]:
        for path, focus in obstacle.paths.items():
            for edit in self.editor.edits(scenario, path, focus, invalid=obstacle.invalid):
                self._spend(3)
                if edit.effect in self.effects:
                    yield edit

    def _obstacles(self, scenario: Any) -> list[Obstacle]:
        """Empty at a goal. An obstacle with no path makes the scenario a dead end."""
        typed, problems = self.chapter.read(scenario)
        if problems:
            return [self._invalid(problem.path) for problem in problems]

        obstacles: list[Obstacle] = []
        # An earlier goal that came to apply would get round whatever stops the scenario later.
        earlier_goals: dict[str, Focus] = {}
        before_last_goal = 0
        for visit in self.chapter.visits(typed):
            self._spend(1)
            if visit.check in self.goals:
                if visit.found:
                    return obstacles
                for changeable in self._changeable(scenario, typed, visit):
                    earlier_goals = _merged(earlier_goals, changeable)
                before_last_goal = len(obstacles)
            elif visit.found and visit.ends:
                for changeable in self._changeable(scenario, typed, visit):
                    self._spend(len(earlier_goals) // 8)
                    obstacles.append(Obstacle(_merged(changeable, earlier_goals)))
        no_goal_applies = Obstacle(_merged(earlier_goals, self._row_sources(scenario)))
        return [*obstacles[:before_last_goal], no_goal_applies]

    def _row_sources(self, scenario: Any) -> dict[str, Focus]:
        """What gives subjects to an inner table that holds a goal: it may have none yet."""
        patterns = [
            pattern
            for entry in self.chapter.table
            if not isinstance(entry, Check) and any(check in self.goals for check in entry.checks)
            for pattern in entry.via.split()
        ]
        return {path: {} for path in paths.expand(patterns, scenario, {})}

    def _invalid(self, path: str) -> Obstacle:
        row = row_of(self.chapter.schema, path)
        return Obstacle({path: {}, row: {}} if row else {path: {}}, invalid=True)

    def _changeable(self, scenario: Any, typed: Any, visit: Visit) -> Iterator[dict[str, Focus]]:
        """For each cause of the visit's answer, the paths that could change it."""
        schema = self.chapter.schema
        focus = self.chapter.focus_of(typed, visit)
        via = f"{visit.check.via} {visit.table.via if visit.table else ''}".split()
        lookups = paths.expand(via, scenario, focus)
        reads = paths.expand(visit.check.read_patterns, scenario, focus)
        for cause in causes_of(visit, reads) if visit.found else [tuple(reads)]:
            involved = [*cause, *lookups]
            involved += [row for path in involved if (row := row_of(schema, path))]
            self._spend(len(involved))
            yield {path: focus for path in involved if self._may_change(scenario, path)}

    def _may_change(self, scenario: Any, path: str) -> bool:
        """False where the field's part plainly forbids every edit; this sharpens the bound."""
        field = find(self.chapter.schema, path)
        part = field.part
        if part is FIXED or (field.kind is Kind.SECTION and part.name == "fact"):
            verdict = part.effect("remove", None, None)
        elif isinstance(part, Rule) and part.demands and field.kind in (Kind.TEXT, Kind.SECTION):
            verdict = part.effect("set", paths.get(scenario, path), None)
        else:
            return True
        return verdict in self.effects


def _after(node: _Node, edit: Edit) -> _Node:
    lists = node.changed_lists
    cost = node.cost + (edit.path not in lists)
    if edit.field.kind is Kind.NAMES:
        lists = lists | {edit.path}
    return _Node(edit.apply(node.scenario), (*node.edits, edit), lists, cost)


def _merged(first: dict[str, Focus], second: dict[str, Focus]) -> dict[str, Focus]:
    """The paths of both. The first's are tried first, and keep their own focus."""
    return {**first, **second, **first}


def _lower_bound(obstacles: Sequence[Obstacle], free: frozenset[str]) -> int:
    taken = set(free)
    bound = 0
    for obstacle in obstacles:
        if taken.isdisjoint(obstacle.paths):
            taken.update(obstacle.paths)
            bound += 1
    return bound


def _identity(edits: Sequence[Edit]) -> frozenset[tuple[str, str]]:
    """The same for the same edits in another order."""
    last = {}
    for edit in edits:
        if edit.field.kind is Kind.NAMES:
            last[edit.path] = repr(sorted(edit.after or ()))
        elif edit.verb in ("add", "remove"):
            last[f"{edit.path} {len(last)}"] = repr(edit.value)
        else:
            last[edit.path] = repr(edit.after)
    return frozenset(last.items())


def _size(value: Any) -> int:
    if isinstance(value, dict):
        return 4 + sum(map(_size, value.values()))
    if isinstance(value, list):
        return 1 + sum(map(_size, value))
    return 1
