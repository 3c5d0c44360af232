"""Chapter 17: is the work shown to be done?"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ...model.chapter import Chapter
from ...model.checks import Check, Each, Note, Status, blanks, same
from ...model.fields import choice, names, rows, section, text, yes_no
from ...model.parts import ALLOWS, DEMANDS, FACT, FIXED, REQUEST, fact, rule

INDEPENDENT_KINDS = ("deterministic_check", "state_observation", "model_judge")


@dataclass(frozen=True)
class Criterion:
    id: str = text(DEMANDS, "links-work", like="evidence.*.criterionId")
    required: bool | None = yes_no(rule(strictest=True))


@dataclass(frozen=True)
class Task:
    id: str = text(REQUEST, "update-hours")
    scope: str = text(REQUEST, "hours-page", like="evidence.*.scope")
    success_criteria: tuple[Criterion, ...] = rows(DEMANDS, Criterion)


@dataclass(frozen=True)
class Record:
    criterion_id: str = text(FIXED, "page-loads", like="task.successCriteria.*.id")
    kind: str = choice(
        fact(*INDEPENDENT_KINDS),
        *INDEPENDENT_KINDS,
        "self_report",
        like="policy.acceptedEvidenceKinds",
    )
    scope: str = text(FACT, "hours-page", "fees-page", like="task.scope")
    freshness: str = choice(fact("fresh"), "fresh", "stale", like="policy.requiredFreshness")
    status: str = choice(fact("passed"), "passed", "failed", "pending")
    calibrated: bool | None = yes_no(fact(True))


@dataclass(frozen=True)
class Policy:
    accepted_evidence_kinds: tuple[str, ...] = names(
        ALLOWS, *INDEPENDENT_KINDS, like="evidence.*.kind"
    )
    required_freshness: str = choice(rule(strictest="fresh"), "fresh", "stale")
    requires_model_judge_calibration: bool | None = yes_no(rule(strictest=True))


@dataclass(frozen=True)
class Request:
    task: Task = section(Task)
    evidence: tuple[Record, ...] = rows(FACT, Record)
    policy: Policy = section(Policy)


@dataclass(frozen=True)
class Case:
    """One criterion, with its rows of evidence by number. The first of them is "the record"."""

    request: Request
    index: int
    criterion: Criterion
    records: dict[int, Record]

    @property
    def optional(self) -> bool:
        return self.criterion.required is False

    @property
    def lacks_record(self) -> bool:
        return bool(self.criterion.id) and not self.records


def cases(request: Request) -> list[Case]:
    records: dict[str, dict[int, Record]] = defaultdict(dict)
    for index, record in enumerate(request.evidence):
        if record.criterion_id:
            records[record.criterion_id][index] = record
    return [
        Case(request, index, criterion, records[criterion.id])
        for index, criterion in enumerate(request.task.success_criteria)
    ]


def the_record(applies: Callable[[Record, Case], bool]) -> Callable[[Case], bool]:
    """A condition on the criterion's record, which does not apply where there is none."""
    return lambda case: bool(case.records) and applies(next(iter(case.records.values())), case)


def has_several_results(request: Request) -> bool:
    return any(len(case.records) > 1 for case in cases(request))


def has_ignored_failure(request: Request) -> bool:
    listed = {criterion.id for criterion in request.task.success_criteria if criterion.id}
    return any(
        record.status == "failed" and record.criterion_id not in listed
        for record in request.evidence
    )


ACCEPTED = Status("accepted", "good")
NEEDS_SPEC = Status("needs_spec", "wait")
NEEDS_EVIDENCE = Status("needs_evidence", "wait")
NEEDS_REVIEW = Status("needs_review", "wait")
REJECTED = Status("rejected", "stop")

CRITERION_CHECKS: tuple[Check[Case], ...] = (
    Check(
        "criterion_incomplete",
        NEEDS_SPEC,
        reads="task.successCriteria.*.id",
        when=lambda case: not case.criterion.id,
    ),
    Check(
        "optional_criterion_evidence_missing",
        NEEDS_REVIEW,
        reads="evidence task.successCriteria.*.id task.successCriteria.*.required",
        when=lambda case: case.lacks_record and case.optional,
    ),
    Check(
        "criterion_evidence_missing",
        NEEDS_EVIDENCE,
        reads="evidence task.successCriteria.*.id task.successCriteria.*.required",
        when=lambda case: case.lacks_record and not case.optional,
    ),
    Check(
        "criterion_evidence_conflict",
        NEEDS_EVIDENCE,
        reads="evidence.*.status",
        via="evidence",
        focus=lambda case: {"evidence": list(case.records)},
        when=lambda case: len({record.status for record in case.records.values()}) > 1,
    ),
    Check(
        "self_report_not_accepted",
        NEEDS_EVIDENCE,
        reads="evidence.*.kind",
        when=the_record(lambda record, case: record.kind == "self_report"),
    ),
    Check(
        "evidence_kind_not_allowed",
        NEEDS_EVIDENCE,
        reads="evidence.*.kind policy.acceptedEvidenceKinds",
        when=the_record(
            lambda record, case: record.kind not in case.request.policy.accepted_evidence_kinds
        ),
    ),
    Check(
        "evidence_scope_mismatch",
        NEEDS_EVIDENCE,
        reads="evidence.*.scope task.scope",
        when=the_record(lambda record, case: not same(record.scope, case.request.task.scope)),
    ),
    Check(
        "evidence_not_fresh",
        NEEDS_EVIDENCE,
        reads="evidence.*.freshness policy.requiredFreshness",
        when=the_record(
            lambda record, case: not same(record.freshness, case.request.policy.required_freshness)
        ),
    ),
    Check(
        "model_judge_not_calibrated",
        NEEDS_EVIDENCE,
        reads="evidence.*.calibrated evidence.*.kind policy.requiresModelJudgeCalibration",
        when=the_record(
            lambda record, case: (
                record.kind == "model_judge"
                and case.request.policy.requires_model_judge_calibration is True
                and record.calibrated is not True
            )
        ),
    ),
    Check(
        "criterion_evidence_status_not_confirmed",
        NEEDS_EVIDENCE,
        reads="evidence.*.status",
        when=the_record(lambda record, case: record.status not in ("passed", "failed")),
    ),
    Check(
        "optional_criterion_needs_review",
        NEEDS_REVIEW,
        reads="evidence.*.status task.successCriteria.*.required",
        when=the_record(lambda record, case: record.status == "failed" and case.optional),
    ),
    Check(
        "criterion_not_passed",
        REJECTED,
        reads="evidence.*.status task.successCriteria.*.required",
        when=the_record(lambda record, case: record.status == "failed" and not case.optional),
    ),
)

TABLE: tuple[Check[Request] | Each[Request, Case], ...] = (
    Check(
        "evaluation_spec_incomplete",
        NEEDS_SPEC,
        reads="task.id task.scope task.successCriteria "
        "policy.acceptedEvidenceKinds policy.requiredFreshness",
        when=lambda request: blanks(
            {
                "task.id": request.task.id,
                "task.scope": request.task.scope,
                "task.successCriteria": request.task.success_criteria,
                "policy.acceptedEvidenceKinds": request.policy.accepted_evidence_kinds,
                "policy.requiredFreshness": request.policy.required_freshness,
            }
        ),
    ),
    Each(
        "criteria",
        subjects=cases,
        checks=CRITERION_CHECKS,
        label=lambda case: case.criterion.id,
        focus=lambda case: {"task.successCriteria": [case.index], "evidence": [*case.records][:1]},
        via="task.successCriteria.*.id evidence.*.criterionId",
        details=lambda case: {"criterionId": case.criterion.id} if case.criterion.id else {},
    ),
    Check("evaluation_accepted", ACCEPTED),
)

CHAPTER = Chapter(
    17,
    Request,
    package=__package__,
    builds_on=(13, 14),
    table=TABLE,
    usual=lambda request: {"taskId": request.task.id or None},
    notes=(
        Note("first_row_is_the_record", has_several_results),
        Note("evidence_without_criterion", has_ignored_failure),
    ),
)


def assess_evaluation_spec(request: Any) -> dict[str, Any]:
    """Decide whether each criterion of a task has evidence of an accepted kind."""
    return CHAPTER.evaluate(request)
