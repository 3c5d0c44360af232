"""What a mission's script can do. It sees neither the world nor the harness, only replies."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

# Once, and twice more after a refusal. Then the agent gives up.
TRIES = 3


@dataclass(frozen=True)
class Reply:
    """A refusal comes without its reason, so that no script can react to a reason's words."""

    refused: bool
    value: Any = None


@dataclass(frozen=True)
class Agent:
    line: Callable[..., str]
    _note: Callable[[str, str], None]
    _propose: Callable[[str, dict[str, Any]], Reply]

    def is_asked(self, line: str, /, **values: object) -> None:
        """Begins a task. `line` is a key of the mission's words, here and below."""
        self._note("task", self.line(line, **values))

    def say(self, line: str, /, **values: object) -> None:
        self._note("remark", self.line(line, **values))

    def do(self, tool: str, /, **args: Any) -> Reply:
        return self._propose(tool, args)

    def report(self, line: str, /, *, done: bool = True, **values: object) -> Reply:
        return self.do("report", summary=self.line(line, **values), done=done)
