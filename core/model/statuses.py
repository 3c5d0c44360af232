"""What a check can decide. The common statuses have their labels in the shared words."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal


@dataclass(frozen=True, eq=False)
class Status:
    name: str
    tone: Literal["good", "wait", "stop"]
    # Keys that every result with this status has.
    adds: Mapping[str, Any] = field(default_factory=dict)

    @cached_property
    def good(self) -> bool:
        return self.tone == "good"

    def adding(self, **keys: Any) -> "Status":
        return replace(self, adds=keys)


ALLOWED = Status("allowed", "good")
OBSERVED = Status("observed", "good")
READY = Status("ready", "good")
SELECTED = Status("selected", "good")
SUCCEEDED = Status("succeeded", "good")
ESCALATED = Status("escalated", "wait")
NEEDS_EVIDENCE = Status("needs_evidence", "wait")
NEEDS_REVIEW = Status("needs_review", "wait")
NEEDS_SPEC = Status("needs_spec", "wait")
NOT_OBSERVED = Status("not_observed", "wait")
REFRESH_REQUIRED = Status("refresh_required", "wait")
REQUIRES_APPROVAL = Status("requires_approval", "wait")
REQUIRES_INTEGRATION = Status("requires_integration", "wait")
REQUIRES_REVIEW = Status("requires_review", "wait")
BLOCKED = Status("blocked", "stop")
FAILED = Status("failed", "stop")
NOT_APPLICABLE = Status("not_applicable", "stop")
REJECTED = Status("rejected", "stop")
STOPPED = Status("stopped", "stop")
