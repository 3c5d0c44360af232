"""Chapter 8: does this skill fit this task?"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...model.chapter import Chapter
from ...model.checks import Check, Note, Status, causes, lacking, same
from ...model.fields import choice, mapping, names, section, text, text_or_names, yes_no
from ...model.parts import ALLOWS, DEMANDS, FACT, FIXED, REQUEST, fact
from ...model.paths import join


@dataclass(frozen=True)
class Contract:
    id: str = text(FIXED, "check-links@2", required=True)
    task_kind: str = text(ALLOWS, "link-check", like="task.kind")
    allowed_scopes: tuple[str, ...] = names(ALLOWS, "one-page", like="task.scope")
    allowed_effects: tuple[str, ...] = names(ALLOWS, "read-only", like="task.requestedEffect")
    required_inputs: tuple[str, ...] = names(DEMANDS, "sitemap", like="task.inputs")
    required_preconditions: tuple[str, ...] = names(DEMANDS, "siteReachable", like="preconditions")
    required_evidence: tuple[str, ...] = names(DEMANDS, "crawl-log", like="evidence")


@dataclass(frozen=True)
class Task:
    kind: str = text(REQUEST, "link-check", "translate", like="contract.taskKind")
    scope: str = text(REQUEST, "one-page", "whole-site", like="contract.allowedScopes")
    requested_effect: str = choice(REQUEST, "read-only", "write", like="contract.allowedEffects")
    # A fix cannot know what an input of any name should hold, so it offers a stand-in.
    inputs: Mapping[str, str | tuple[str, ...]] = mapping(
        text_or_names(REQUEST, "(its real value)")
    )


@dataclass(frozen=True)
class Request:
    contract: Contract = section(Contract)
    task: Task = section(Task)
    preconditions: Mapping[str, bool | None] = mapping(yes_no(fact(True)))
    evidence: tuple[str, ...] = names(FACT, like="contract.requiredEvidence")


def missing_inputs(request: Request) -> list[str]:
    return [name for name in request.contract.required_inputs if not request.task.inputs.get(name)]


def unmet_preconditions(request: Request) -> list[str]:
    required = request.contract.required_preconditions
    return [name for name in required if not request.preconditions.get(name)]


def missing_evidence(request: Request) -> list[str]:
    return lacking(request.contract.required_evidence, request.evidence)


def may_do_more_than_read(request: Request) -> bool:
    effect = request.task.requested_effect
    return effect != "read-only" and effect in request.contract.allowed_effects


SELECTED = Status("selected", "good")
REQUIRES_APPROVAL = Status("requires_approval", "wait")
NOT_APPLICABLE = Status("not_applicable", "stop")
BLOCKED = Status("blocked", "stop")

TABLE: tuple[Check[Request], ...] = (
    Check(
        "scope_not_supported",
        NOT_APPLICABLE,
        reads="task.kind contract.taskKind task.scope contract.allowedScopes",
        when=lambda request: causes(
            {
                "task.kind contract.taskKind": not same(
                    request.task.kind, request.contract.task_kind
                ),
                "task.scope contract.allowedScopes": request.task.scope
                not in request.contract.allowed_scopes,
            }
        ),
        says=("The skill is not made for this kind of task, or for this scope.",),
    ),
    Check(
        "effect_outside_default_boundary",
        REQUIRES_APPROVAL,
        reads="task.requestedEffect contract.allowedEffects",
        when=lambda request: request.task.requested_effect not in request.contract.allowed_effects,
        details=lambda request: {"effects": list(filter(None, [request.task.requested_effect]))},
        says=("The task asks for an effect that the contract does not allow.",),
    ),
    Check(
        "missing_required_inputs",
        BLOCKED,
        reads="task.inputs.* contract.requiredInputs",
        when=lambda request: [
            (join("task.inputs", name), "contract.requiredInputs")
            for name in missing_inputs(request)
        ],
        focus=lambda request: {"task.inputs": request.contract.required_inputs},
        details=lambda request: {"missing": missing_inputs(request)},
        says=("The task lacks an input that the contract requires.",),
    ),
    Check(
        "missing_preconditions",
        BLOCKED,
        reads="preconditions.* contract.requiredPreconditions",
        when=lambda request: [
            (join("preconditions", name), "contract.requiredPreconditions")
            for name in unmet_preconditions(request)
        ],
        focus=lambda request: {"preconditions": request.contract.required_preconditions},
        details=lambda request: {"missing": unmet_preconditions(request)},
        says=("A required precondition is not confirmed.",),
    ),
    Check(
        "missing_selection_evidence",
        BLOCKED,
        reads="evidence contract.requiredEvidence",
        when=lambda request: bool(missing_evidence(request)),
        details=lambda request: {"missing": missing_evidence(request)},
        says=("Evidence that the contract requires is not listed.",),
    ),
    Check(
        "ready_for_read_only_review",
        SELECTED,
        says=("The task meets every term of the skill's contract.",),
    ),
)

CHAPTER = Chapter(
    8,
    Request,
    package=__package__,
    builds_on=(5,),
    table=TABLE,
    code_key="phase",
    sentences_key="reasons",
    usual=lambda request: {
        "contractId": request.contract.id or None,
        "reasons": [],
        "missing": [],
        "effects": [],
    },
    notes=(Note("not_read_only", may_do_more_than_read),),
)


def evaluate_skill_selection(request: Any) -> dict[str, Any]:
    """Decide whether a task meets a skill's contract."""
    return CHAPTER.evaluate(request)
