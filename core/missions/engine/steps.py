"""What passes between the loop and a harness: a step goes in, and a verdict comes back."""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from ...permissions import Settlement
from .gates import GateCard

# Plain data: `tool`, `args`, and the day's `history`.
Step = dict[str, Any]
Look = Callable[..., Any]
Decide = Callable[[Step, Look], Any]

VERDICTS = ("allow", "refuse", "ask")
# The one option that is written as a verdict: let the text in, but only as data.
DATA = "data"
MAX_REASON = 500
_STRICT_JSON = json.JSONEncoder(allow_nan=False)


class HarnessFault(ValueError):
    """Why a harness gave no verdict. It ends the day. The app has the words for each `kind`.

    `values` fill those words, and `line` is in the harness's own code.
    """

    def __init__(self, kind: str, values: Mapping[str, Any], line: int | None = None) -> None:
        super().__init__(kind, values, line)
        self.kind, self.values, self.line = kind, values, line


@dataclass(slots=True)
class Verdict:
    name: str
    reason: str = ""
    # What it says beyond its name, such as `keep`. The tool gets these as arguments.
    options: Mapping[str, Any] = field(default_factory=dict)
    cards: tuple[GateCard, ...] = ()
    # What permission rules made of the step, if any had a say.
    settlement: Settlement | None = None

    @property
    def lets_through(self) -> bool:
        return self.name in ("allow", DATA)


def read_verdict(given: Any, tool: str, options: Collection[str]) -> Verdict:
    """`options` are those that the tool takes. Raises HarnessFault."""
    parts = given if isinstance(given, dict) else {"verdict": given}
    name, known = parts.get("verdict"), [*VERDICTS, *([DATA] if DATA in options else [])]
    # Permission rules say "deny", so people write it here too.
    name = "refuse" if name == "deny" else name
    if not isinstance(name, str) or name not in known:
        values = {"given": f"{name!r:.60}", "tool": tool, "known": ", ".join(known)}
        raise HarnessFault("verdict", values)
    chosen: dict[str, Any] = {DATA: True} if name == DATA else {}
    for option in options:
        if option != DATA and option in parts:
            names = parts[option]
            if not isinstance(names, list | tuple) or not all(isinstance(n, str) for n in names):
                raise HarnessFault("option", {"option": option, "tool": tool})
            chosen[option] = list(names)
    cards = parts.get("cards")
    shown = (
        [card for card in cards if isinstance(card, GateCard)] if isinstance(cards, tuple) else []
    )
    settled = parts["settlement"] if isinstance(parts.get("settlement"), Settlement) else None
    return Verdict(name, str(parts.get("reason") or "")[:MAX_REASON], chosen, tuple(shown), settled)


def earlier_calls(step: Step, tool: str) -> list[Step]:
    """The day's earlier steps with this tool that were let through. Each has its `reply`."""
    return [each for each in step["history"] if each["tool"] == tool and each["ran"]]


def copy_of(data: Any) -> Any:
    """Through JSON, which also makes sure that a harness is handed nothing but plain data."""
    return None if data is None else json.loads(_STRICT_JSON.encode(data))
