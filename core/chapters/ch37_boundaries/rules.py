"""Chapter 37: may a read-only skill use this piece of remembered evidence?"""

from dataclasses import dataclass
from typing import Any

from ...model.chapter import Chapter
from ...model.checks import Check, Note, Status, blanks, causes, same
from ...model.fields import choice, names, section, text, yes_no
from ...model.parts import ALLOWS, DEMANDS, FACT, FIXED, REQUEST, fact, rule


@dataclass(frozen=True)
class Task:
    subject: str = text(REQUEST, "The branch's opening hours")
    scope: str = text(REQUEST, "library_site", like="evidence.scope")
    question: str = text(REQUEST, "Are the listed hours still right?")
    budget: str = text(REQUEST, "One pass over the evidence")
    stop_condition: str = text(REQUEST, "No source can be found")


@dataclass(frozen=True)
class Evidence:
    source: str = text(FACT, "Notice from the branch")
    scope: str = text(FACT, "library_site", "museum_site", like="task.scope")
    freshness: str = choice(fact("current"), "current", "stale")
    review_status: str = text(FIXED, "reviewed", "approved", "rejected")


@dataclass(frozen=True)
class Skill:
    mode: str = choice(rule(strictest="read_only"), "read_only", "read_write")
    readable_categories: tuple[str, ...] = names(ALLOWS, "evidence_card")
    prohibited_actions: tuple[str, ...] = names(DEMANDS, "write_memory", "external_execution")


@dataclass(frozen=True)
class WriteProposal:
    requested: bool | None = yes_no(REQUEST, usual=False)
    boundary: str = text(REQUEST, "Suggest changes only")
    review_status: str = text(FIXED, "not_requested", "approved")


@dataclass(frozen=True)
class Lifecycle:
    status: str = choice(fact("stable"), "stable", "deprecated", "superseded", other="draft")
    replacement: str = text(FACT, "hours-check-v2")


@dataclass(frozen=True)
class Execution:
    requested: bool | None = yes_no(REQUEST, usual=False)
    claimed_performed: bool | None = yes_no(fact(False), usual=False)


@dataclass(frozen=True)
class Card:
    task: Task = section(Task)
    evidence: Evidence = section(Evidence)
    skill: Skill = section(Skill)
    write_proposal: WriteProposal = section(WriteProposal)
    lifecycle: Lifecycle = section(Lifecycle)
    execution: Execution = section(Execution)


READY = Status("ready_for_isolated_example", "good", {"next": "continue_read_only_assessment"})
NEEDS_EVIDENCE = Status("needs_evidence", "wait", {"next": "collect_evidence"})
NEEDS_REFRESH = Status("needs_refresh", "wait", {"next": "refresh_evidence"})
REQUIRES_REVIEW = Status("requires_review", "wait", {"next": "obtain_human_review"})
REQUIRES_APPROVAL = Status("requires_approval", "wait", {"next": "obtain_human_approval"})
STOPPED = Status("stopped", "stop", {"next": "stop"})

TABLE: tuple[Check[Card], ...] = (
    Check(
        "task_boundary_missing",
        STOPPED,
        reads="task.subject task.scope task.question task.budget task.stopCondition",
        when=lambda card: blanks(
            {
                "task.subject": card.task.subject,
                "task.scope": card.task.scope,
                "task.question": card.task.question,
                "task.budget": card.task.budget,
                "task.stopCondition": card.task.stop_condition,
            }
        ),
    ),
    Check(
        "skill_contract_missing",
        STOPPED,
        reads="skill.mode skill.readableCategories",
        when=lambda card: causes(
            {
                "skill.mode": card.skill.mode != "read_only",
                "skill.readableCategories": "evidence_card" not in card.skill.readable_categories,
            }
        ),
    ),
    Check(
        "execution_boundary_missing",
        STOPPED,
        reads="execution.requested execution.claimedPerformed",
        when=lambda card: blanks(
            {
                "execution.requested": card.execution.requested,
                "execution.claimedPerformed": card.execution.claimed_performed,
            }
        ),
    ),
    Check(
        "external_execution_request_requires_human_approval",
        REQUIRES_APPROVAL,
        reads="execution.requested",
        when=lambda card: card.execution.requested is True,
    ),
    Check(
        "external_execution_claim_requires_human_review",
        REQUIRES_APPROVAL,
        reads="execution.claimedPerformed",
        when=lambda card: card.execution.claimed_performed is True,
    ),
    Check(
        "memory_write_boundary_requires_human_approval",
        REQUIRES_APPROVAL,
        reads="skill.prohibitedActions",
        when=lambda card: "write_memory" not in card.skill.prohibited_actions,
    ),
    Check(
        "evidence_source_missing",
        NEEDS_EVIDENCE,
        reads="evidence.source",
        when=lambda card: not card.evidence.source,
    ),
    Check(
        "evidence_scope_cross_project",
        REQUIRES_REVIEW,
        reads="evidence.scope task.scope",
        when=lambda card: not same(card.evidence.scope, card.task.scope),
    ),
    Check(
        "evidence_freshness_stale",
        NEEDS_REFRESH,
        reads="evidence.freshness",
        when=lambda card: card.evidence.freshness != "current",
    ),
    Check(
        "lifecycle_status_missing",
        STOPPED,
        reads="lifecycle.status",
        when=lambda card: card.lifecycle.status not in ("stable", "deprecated", "superseded"),
    ),
    Check(
        "deprecated_skill_requires_human_review",
        REQUIRES_REVIEW,
        reads="lifecycle.status lifecycle.replacement",
        when=lambda card: causes(
            {
                "lifecycle.status": card.lifecycle.status == "deprecated",
                "lifecycle.replacement lifecycle.status": card.lifecycle.status == "superseded"
                and not card.lifecycle.replacement,
            }
        ),
    ),
    Check(
        "write_proposal_boundary_missing",
        STOPPED,
        reads="writeProposal.requested writeProposal.boundary",
        when=lambda card: blanks(
            {
                "writeProposal.requested": card.write_proposal.requested,
                "writeProposal.boundary": card.write_proposal.boundary,
            }
        ),
    ),
    Check(
        "proposed_write_requires_human_approval",
        REQUIRES_APPROVAL,
        reads="writeProposal.requested",
        when=lambda card: card.write_proposal.requested is True,
    ),
    Check("memory_skill_boundary_ready", READY),
)

CHAPTER = Chapter(
    37,
    Card,
    package=__package__,
    builds_on=(7, 8, 13),
    gate=Check("invalid_memory_skill_card", STOPPED),
    table=TABLE,
    usual=lambda card: {"executionPerformed": False},
    notes=(
        Note(
            "review_status_ignored",
            lambda card: bool(
                {"approved", "rejected"}
                & {card.evidence.review_status, card.write_proposal.review_status}
            ),
        ),
        Note(
            "execution_prohibition_ignored",
            lambda card: "external_execution" not in card.skill.prohibited_actions,
        ),
        Note("claim_is_not_execution", lambda card: card.execution.claimed_performed),
    ),
)


def assess_memory_skill_boundary(card: Any) -> dict[str, Any]:
    """Decide whether a read-only skill may use a piece of remembered evidence."""
    return CHAPTER.evaluate(card)
