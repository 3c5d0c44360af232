"""Chapter 12: may this task run in this environment?"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...model.chapter import Chapter
from ...model.checks import Cause, Check, Note, Status, causes, last_keys, same
from ...model.fields import choice, mapping, names, section, text
from ...model.parts import ALLOWS, DEMANDS, FACT, FIXED, REQUEST, fact, rule
from ...model.paths import join

EFFECTS = ("read_only", "write", "external")
BOUNDARIES = "policy.requiredBoundaryByEffect"


@dataclass(frozen=True)
class Task:
    id: str = text(REQUEST, "publish-hours")
    effect: str = choice(REQUEST, *EFFECTS, like="environment.allowedEffects")
    target_scope: str = text(REQUEST, "staging", "live", like="environment.targetScopes")
    credential_scope: str = text(REQUEST, "publisher", "admin", like="environment.credentialScopes")


@dataclass(frozen=True)
class Environment:
    id: str = text(FIXED, "stage")
    filesystem: str = choice(
        rule(strictest="read_only"),
        "read_only",
        "workspace_write",
        like=f"{BOUNDARIES}.*.filesystem",
    )
    network: str = choice(
        rule(strictest="disabled"), "disabled", "allowlisted", like=f"{BOUNDARIES}.*.network"
    )
    allowed_effects: tuple[str, ...] = names(ALLOWS, *EFFECTS, like="task.effect")
    target_scopes: tuple[str, ...] = names(ALLOWS, "staging", like="task.targetScope")
    credential_scopes: tuple[str, ...] = names(ALLOWS, "publisher", like="task.credentialScope")


@dataclass(frozen=True)
class Boundary:
    # A boundary must be met exactly, so any change to it admits environments that it refused.
    filesystem: str = choice(ALLOWS, "read_only", "workspace_write", like="environment.filesystem")
    network: str = choice(ALLOWS, "disabled", "allowlisted", like="environment.network")


@dataclass(frozen=True)
class Policy:
    required_boundary_by_effect: Mapping[str, Boundary] = mapping(section(Boundary))
    approval_required_effects: tuple[str, ...] = names(DEMANDS, *EFFECTS, like="task.effect")


@dataclass(frozen=True)
class Approval:
    status: str = choice(fact("active"), "active", "expired", "revoked")
    environment_id: str = text(FACT, "stage", "production", like="environment.id")
    effect: str = choice(FACT, *EFFECTS, like="task.effect")


@dataclass(frozen=True)
class Request:
    task: Task = section(Task)
    environment: Environment = section(Environment)
    policy: Policy = section(Policy)
    approval: Approval = section(Approval, optional=True)

    @property
    def boundary(self) -> Boundary | None:
        found = self.policy.required_boundary_by_effect.get(self.task.effect)
        return found if found and (found.filesystem or found.network) else None


def unmet_boundary(request: Request) -> list[Cause]:
    boundary, environment = request.boundary, request.environment
    if boundary is None:
        return []
    at = join(BOUNDARIES, request.task.effect)
    sides = (
        ("filesystem", environment.filesystem, boundary.filesystem),
        ("network", environment.network, boundary.network),
    )
    return [
        (f"environment.{side}", f"{at}.{side}")
        for side, actual, required in sides
        if not same(actual, required)
    ]


def is_stricter_than_boundary(request: Request) -> bool:
    boundary, environment = request.boundary, request.environment
    return boundary is not None and (
        (environment.filesystem, boundary.filesystem) == ("read_only", "workspace_write")
        or (environment.network, boundary.network) == ("disabled", "allowlisted")
    )


def approval_gaps(request: Request) -> list[Cause]:
    approval = request.approval
    if not approval.status:
        return []
    return causes(
        {
            "approval.environmentId environment.id": not same(
                approval.environment_id, request.environment.id
            ),
            "approval.effect task.effect": not same(approval.effect, request.task.effect),
        }
    )


ALLOWED = Status("allowed", "good")
REQUIRES_APPROVAL = Status("requires_approval", "wait")
BLOCKED = Status("blocked", "stop")

TABLE: tuple[Check[Request], ...] = (
    Check(
        "effect_not_allowed_in_environment",
        BLOCKED,
        reads="task.effect environment.allowedEffects",
        when=lambda request: request.task.effect not in request.environment.allowed_effects,
    ),
    Check(
        "target_scope_not_allowed_in_environment",
        BLOCKED,
        reads="task.targetScope environment.targetScopes",
        when=lambda request: request.task.target_scope not in request.environment.target_scopes,
    ),
    Check(
        "boundary_policy_missing",
        BLOCKED,
        reads=f"task.effect {BOUNDARIES}.*.filesystem {BOUNDARIES}.*.network",
        when=lambda request: request.boundary is None,
    ),
    Check(
        "boundary_not_satisfied",
        BLOCKED,
        reads=f"environment.filesystem {BOUNDARIES}.*.filesystem "
        f"environment.network {BOUNDARIES}.*.network",
        via="task.effect",
        when=unmet_boundary,
        details=lambda request: {"boundary": last_keys(unmet_boundary(request))[0]},
    ),
    Check(
        "credential_scope_missing",
        BLOCKED,
        reads="task.credentialScope environment.credentialScopes",
        when=lambda request: (
            request.task.credential_scope not in request.environment.credential_scopes
        ),
    ),
    Check(
        "environment_admission_allowed",
        ALLOWED,
        name="no_approval_needed",
        reads="task.effect policy.approvalRequiredEffects",
        when=lambda request: request.task.effect not in request.policy.approval_required_effects,
    ),
    Check(
        "approval_missing",
        REQUIRES_APPROVAL,
        reads="approval.status",
        when=lambda request: not request.approval.status,
    ),
    Check(
        "approval_*",
        REQUIRES_APPROVAL,
        name="approval_not_active",
        reads="approval.status",
        when=lambda request: request.approval.status not in ("", "active"),
        suffix=lambda request: request.approval.status,
    ),
    Check(
        "approval_scope_mismatch",
        REQUIRES_APPROVAL,
        reads="approval.environmentId environment.id approval.effect task.effect",
        via="approval.status",
        when=approval_gaps,
    ),
    Check("environment_admission_allowed", ALLOWED),
)

CHAPTER = Chapter(
    12,
    Request,
    package=__package__,
    builds_on=(11,),
    table=TABLE,
    usual=lambda request: {"taskId": request.task.id or None},
    focus=lambda request: {BOUNDARIES: list(filter(None, [request.task.effect]))},
    purpose=lambda request: (
        "task.effect" if request.task.effect in request.policy.approval_required_effects else ""
    ),
    notes=(Note("boundary_is_exact", is_stricter_than_boundary),),
)


def assess_environment_access(request: Any) -> dict[str, Any]:
    """Decide whether a task may run in an environment, under a policy."""
    return CHAPTER.evaluate(request)
