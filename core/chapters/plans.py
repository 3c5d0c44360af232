"""What the chapters that judge a plan, before any of it has run, have in common."""

from dataclasses import dataclass
from typing import Any

from ..model import statuses
from ..model.checks import Check
from ..model.conditions import blank, equals, filled_but_not
from ..model.fields import choice, yes_no
from ..model.parts import REQUEST

READY = statuses.READY.adding(next="implement_in_isolated_example")
REQUIRES_APPROVAL = statuses.REQUIRES_APPROVAL.adding(next="obtain_environment_approval")
STOPPED = statuses.STOPPED.adding(next="stop")


@dataclass(frozen=True)
class Execution:
    requested: bool | None = yes_no(REQUEST, usual=False)


@dataclass(frozen=True)
class Approvals:
    environment_execution: str = choice(REQUEST, "not-requested", "requested", "approved")


_RUN = "approvals.environmentExecution"

# A plan may ask to be run, and may not say that it has been approved.
APPROVAL_CHECKS: tuple[Check[Any], ...] = (
    Check(
        "environment_execution_not_approved",
        REQUIRES_APPROVAL,
        when=blank(_RUN) | equals(_RUN, "requested"),
    ),
    Check(
        "invalid_environment_approval_state",
        STOPPED,
        when=filled_but_not(_RUN, "not-requested", "requested"),
    ),
)


def nothing_ran(_plan: object) -> dict[str, Any]:
    """The keys that every result has. A status or a check gives `next` its value."""
    return {"next": None, "executionPerformed": False}
