"""Chapter 14: does this action need a person?"""

from dataclasses import dataclass
from typing import Any

from ...model.chapter import Chapter
from ...model.checks import Cause, Check, Note, Status, blanks, same
from ...model.fields import choice, names, section, text
from ...model.parts import ALLOWS, DEMANDS, FACT, FIXED, REQUEST, fact

EFFECTS = ("read_only", "reversible_write", "irreversible_write", "sensitive_write")


@dataclass(frozen=True)
class Evidence:
    status: str = choice(fact("fresh"), "fresh", "stale")


@dataclass(frozen=True)
class Action:
    id: str = text(REQUEST, "purge-members")
    scope: str = text(REQUEST, "inactive-members", like="approval.scope")
    effect: str = choice(REQUEST, *EFFECTS, like="policy.allowsAutoFor")
    evidence: Evidence = section(Evidence)
    success_criteria: str = text(REQUEST, "The count matches the report")


@dataclass(frozen=True)
class Policy:
    allows_auto_for: tuple[str, ...] = names(ALLOWS, *EFFECTS, like="action.effect")
    requires_approval_for: tuple[str, ...] = names(DEMANDS, *EFFECTS, like="action.effect")


@dataclass(frozen=True)
class Approval:
    status: str = choice(fact("approved"), "approved", "pending", "expired", "rejected")
    scope: str = text(FACT, "inactive-members", "all-members", like="action.scope")
    evidence_status: str = choice(fact("fresh"), "fresh", "stale")


@dataclass(frozen=True)
class Observation:
    effect_status: str = choice(fact("not_started"), "not_started", "unknown")
    effect_id: str = text(FIXED, "purge-1")


@dataclass(frozen=True)
class Request:
    action: Action = section(Action)
    policy: Policy = section(Policy)
    approval: Approval = section(Approval, optional=True)
    observation: Observation = section(Observation)


def action_gaps(request: Request) -> list[Cause]:
    action = request.action
    return blanks(
        {
            "action.id": action.id,
            "action.scope": action.scope,
            "action.effect": action.effect,
            "action.evidence.status": action.evidence.status,
            "action.successCriteria": action.success_criteria,
        }
    )


def effect_is_unlisted(request: Request) -> bool:
    listed = request.policy.allows_auto_for + request.policy.requires_approval_for
    return bool(request.action.effect) and request.action.effect not in listed


ALLOWED = Status("allowed", "good")
REQUIRES_APPROVAL = Status("requires_approval", "wait")
NEEDS_EVIDENCE = Status("needs_evidence", "wait")
BLOCKED = Status("blocked", "stop")
REJECTED = Status("rejected", "stop")

TABLE: tuple[Check[Request], ...] = (
    Check(
        "action_card_incomplete",
        NEEDS_EVIDENCE,
        reads="action.id action.scope action.effect action.evidence.status action.successCriteria",
        when=action_gaps,
        details=lambda request: {
            "missing": [path.split(".")[1] for (path,) in action_gaps(request)]
        },
    ),
    Check(
        "evidence_not_ready",
        NEEDS_EVIDENCE,
        reads="action.evidence.status",
        when=lambda request: request.action.evidence.status != "fresh",
    ),
    Check(
        "effect_unknown",
        BLOCKED,
        reads="observation.effectStatus",
        when=lambda request: request.observation.effect_status == "unknown",
        details=lambda request: {"effectId": request.observation.effect_id or None},
    ),
    Check(
        "approval_rejected",
        REJECTED,
        reads="approval.status",
        when=lambda request: request.approval.status == "rejected",
    ),
    Check(
        "auto_candidate",
        ALLOWED,
        reads="action.effect policy.allowsAutoFor policy.requiresApprovalFor",
        when=lambda request: (
            request.action.effect in request.policy.allows_auto_for
            and request.action.effect not in request.policy.requires_approval_for
        ),
    ),
    Check(
        "approval_required",
        REQUIRES_APPROVAL,
        reads="approval.status",
        when=lambda request: not request.approval.status,
    ),
    Check(
        "approval_*",
        REQUIRES_APPROVAL,
        name="approval_not_given",
        reads="approval.status",
        when=lambda request: request.approval.status not in ("", "approved", "rejected"),
        suffix=lambda request: request.approval.status,
    ),
    Check(
        "approval_scope_mismatch",
        REQUIRES_APPROVAL,
        reads="approval.scope action.scope",
        via="approval.status",
        when=lambda request: (
            bool(request.approval.status) and not same(request.approval.scope, request.action.scope)
        ),
    ),
    Check(
        "approval_evidence_mismatch",
        REQUIRES_APPROVAL,
        reads="approval.evidenceStatus action.evidence.status",
        via="approval.status",
        when=lambda request: (
            bool(request.approval.status)
            and not same(request.approval.evidence_status, request.action.evidence.status)
        ),
    ),
    Check("approval_matches_action", ALLOWED),
)

CHAPTER = Chapter(
    14,
    Request,
    package=__package__,
    builds_on=(11, 12),
    table=TABLE,
    usual=lambda request: {"actionId": request.action.id or None},
    purpose=lambda request: "action.effect" if request.action.effect else "",
    notes=(Note("unlisted_needs_approval", effect_is_unlisted),),
)


def assess_human_approval_route(request: Any) -> dict[str, Any]:
    """Decide whether an action may go ahead alone, or has an approval that covers exactly it."""
    return CHAPTER.evaluate(request)
