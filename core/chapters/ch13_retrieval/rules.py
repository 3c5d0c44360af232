"""Chapter 13: do the chosen sources count as evidence?"""

from dataclasses import dataclass
from typing import Any

from ...model.chapter import Chapter
from ...model.checks import Check, Each, Status
from ...model.fields import choice, names, rows, section, text, yes_no
from ...model.parts import ALLOWS, FACT, FIXED, REQUEST, fact, rule

SOURCE_KINDS = ("official", "primary_paper", "blog")


@dataclass(frozen=True)
class Query:
    scope: str = text(REQUEST, "fees", "opening-hours", like="candidates.*.scopes")
    requires_freshness: bool | None = yes_no(rule(strictest=True))


@dataclass(frozen=True)
class Candidate:
    id: str = text(FIXED, "bylaw", like="selection.candidateIds", unique=True)
    source_kind: str = choice(FIXED, *SOURCE_KINDS, like="policy.allowedSourceKinds")
    scopes: tuple[str, ...] = names(FIXED, "fees", like="query.scope")
    url: str = text(FACT, "https://example.org/source")
    freshness: str = choice(fact("verified"), "verified", "unknown")


@dataclass(frozen=True)
class Policy:
    allowed_source_kinds: tuple[str, ...] = names(
        ALLOWS, *SOURCE_KINDS, like="candidates.*.sourceKind"
    )


@dataclass(frozen=True)
class Selection:
    candidate_ids: tuple[str, ...] = names(REQUEST, "leaflet", like="candidates.*.id")
    cited_candidate_ids: tuple[str, ...] = names(REQUEST, like="selection.candidateIds")


@dataclass(frozen=True)
class Request:
    query: Query = section(Query)
    candidates: tuple[Candidate, ...] = rows(FACT, Candidate)
    policy: Policy = section(Policy)
    selection: Selection = section(Selection)


@dataclass(frozen=True)
class Pick:
    """One selected id, with the candidate that has it, if any does."""

    request: Request
    id: str
    index: int | None
    source: Candidate | None


def picks(request: Request) -> list[Pick]:
    found = {row.id: (index, row) for index, row in enumerate(request.candidates)}
    return [
        Pick(request, name, *found.get(name, (None, None)))
        for name in request.selection.candidate_ids
    ]


ALLOWED = Status("allowed", "good")
NEEDS_EVIDENCE = Status("needs_evidence", "wait")
BLOCKED = Status("blocked", "stop")

PICK_CHECKS: tuple[Check[Pick], ...] = (
    Check(
        "candidate_not_found",
        BLOCKED,
        reads="selection.candidateIds",
        via="candidates",
        when=lambda pick: pick.source is None,
    ),
    Check(
        "source_kind_not_allowed",
        BLOCKED,
        reads="candidates.*.sourceKind policy.allowedSourceKinds",
        when=lambda pick: (
            pick.source is not None
            and pick.source.source_kind not in pick.request.policy.allowed_source_kinds
        ),
    ),
    Check(
        "candidate_scope_mismatch",
        NEEDS_EVIDENCE,
        reads="candidates.*.scopes query.scope",
        when=lambda pick: (
            pick.source is not None and pick.request.query.scope not in pick.source.scopes
        ),
    ),
    Check(
        "freshness_not_verified",
        NEEDS_EVIDENCE,
        reads="candidates.*.freshness query.requiresFreshness",
        when=lambda pick: (
            pick.source is not None
            and pick.request.query.requires_freshness is True
            and pick.source.freshness != "verified"
        ),
    ),
    Check(
        "source_location_missing",
        NEEDS_EVIDENCE,
        reads="candidates.*.url",
        when=lambda pick: pick.source is not None and not pick.source.url,
    ),
    Check(
        "citation_missing",
        NEEDS_EVIDENCE,
        reads="selection.citedCandidateIds",
        when=lambda pick: pick.id not in pick.request.selection.cited_candidate_ids,
    ),
)

TABLE: tuple[Check[Request] | Each[Request, Pick], ...] = (
    Check(
        "query_scope_missing",
        NEEDS_EVIDENCE,
        reads="query.scope",
        when=lambda request: not request.query.scope,
    ),
    Check(
        "no_evidence_selected",
        NEEDS_EVIDENCE,
        reads="selection.candidateIds",
        when=lambda request: not request.selection.candidate_ids,
    ),
    Each(
        "picks",
        subjects=picks,
        checks=PICK_CHECKS,
        label=lambda pick: pick.id,
        focus=lambda pick: {"candidates": [] if pick.index is None else [pick.index]},
        via="selection.candidateIds candidates.*.id",
        details=lambda pick: {"candidateId": pick.id},
    ),
    Check(
        "evidence_selection_allowed",
        ALLOWED,
        details=lambda request: {"selectedCandidateIds": list(request.selection.candidate_ids)},
    ),
)

CHAPTER = Chapter(13, Request, package=__package__, builds_on=(6,), table=TABLE)


def assess_retrieval_evidence(request: Any) -> dict[str, Any]:
    """Decide whether the selected search hits count as evidence."""
    return CHAPTER.evaluate(request)
