"""Which fields truly decided a scenario."""

from itertools import islice

from ..explain.checkpoint import checkpoint
from ..explain.edits import Editor
from ..explain.trace import Decision, decide

# Each value tried asks every check again, so among hundreds of rows only the likeliest are.
_MOST_STEPS = 2_000
_FEWEST_VALUES = 3


def truly_decided(decision: Decision, path: str) -> bool:
    """True if the deciding check blames the field, or if changing it alone gets past that check."""
    if path in decision.deciding.fields:
        return True
    chapter, scenario = decision.chapter, decision.scenario
    edits = Editor(chapter.schema, {}).edits(scenario, path, decision.deciding.focus)
    tried = islice(edits, max(_FEWEST_VALUES, _MOST_STEPS // len(decision.steps)))
    return any(_is_past(decide(chapter, edit.apply(scenario)), decision) for edit in tried)


def _is_past(changed: Decision, original: Decision) -> bool:
    checkpoint()
    if changed.problems or original.problems:
        return not changed.problems
    row = original.deciding.visit.row
    return not any(
        step.check is original.check and step.visit.row == row and step.state in ("decided", "also")
        for step in changed.steps
    )
