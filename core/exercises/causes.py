"""Which fields truly decided a scenario."""

from ..edits import Editor
from ..trace import Decision, decide


def truly_decided(decision: Decision, path: str) -> bool:
    """True if the deciding check blames the field, or if changing it alone gets past that check."""
    if path in decision.deciding.fields:
        return True
    chapter, scenario = decision.chapter, decision.scenario
    edits = Editor(chapter.schema, {}).edits(scenario, path, decision.deciding.focus)
    return any(_is_past(decide(chapter, edit.apply(scenario)), decision) for edit in edits)


def _is_past(changed: Decision, original: Decision) -> bool:
    if changed.problems or original.problems:
        return not changed.problems
    row = original.deciding.visit.row
    return not any(
        step.check is original.check and step.visit.row == row and step.state in ("decided", "also")
        for step in changed.steps
    )
