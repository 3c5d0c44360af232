"""Chapter 7: how may one remembered record be used?"""

from dataclasses import dataclass
from typing import Any

from ...model.chapter import Chapter
from ...model.checks import Cause, Check, Status, blanks, last_keys, same
from ...model.fields import choice, section, text
from ...model.inputs import plain
from ...model.parts import FACT, REQUEST, fact


@dataclass(frozen=True)
class Record:
    id: str = text(REQUEST, "fee-note")
    kind: str = text(REQUEST, "observation", "experience")
    scope: str = choice(REQUEST, "task", "cross-task", other="global")
    subject: str = text(FACT, "library-site", "museum-site", like="subject")
    source: str = text(FACT, "test-run-41")
    observed_at: str = text(FACT, "2026-03-02")
    write_reason: str = text(REQUEST, "It shows the fee doubling")
    read_trigger: str = text(REQUEST, "While the fee test fails")
    validity: str = choice(fact("current"), "current", "expired", other="unchecked")
    revision_or_revocation: str = text(REQUEST, "Drop it if the fee rules change")


@dataclass(frozen=True)
class Request:
    task_anchor: str = text(REQUEST, "Fix the late fee")
    subject: str = text(REQUEST, "library-site", like="candidate.subject")
    candidate: Record = section(Record)


def gaps(request: Request) -> list[Cause]:
    record = request.candidate
    found = blanks(
        {
            "taskAnchor": request.task_anchor,
            "subject": request.subject,
            "candidate.id": record.id,
            "candidate.kind": record.kind,
            "candidate.scope": record.scope,
            "candidate.subject": record.subject,
            "candidate.source": record.source,
            "candidate.observedAt": record.observed_at,
            "candidate.writeReason": record.write_reason,
            "candidate.readTrigger": record.read_trigger,
            "candidate.validity": record.validity,
        }
    )
    if record.scope == "cross-task" and not record.revision_or_revocation:
        found.append(("candidate.revisionOrRevocation", "candidate.scope"))
    return found


def unknown(request: Request, *missing: str) -> dict[str, Any]:
    return {"unknowns": [{"id": request.candidate.id or None, "missing": list(missing)}]}


WORKING = Status("working", "good", {"nextAction": "keep_in_working_memory"})
LONG_TERM = Status("long_term_candidate", "good", {"nextAction": "review_for_long_term"})
REFRESH_REQUIRED = Status("refresh_required", "wait", {"nextAction": "refresh_current_evidence"})
BLOCKED = Status("blocked", "stop", {"nextAction": "add_evidence"})

TABLE: tuple[Check[Request], ...] = (
    Check(
        "missing_metadata",
        BLOCKED,
        reads="taskAnchor subject candidate.id candidate.kind candidate.scope candidate.subject "
        "candidate.source candidate.observedAt candidate.writeReason candidate.readTrigger "
        "candidate.validity candidate.revisionOrRevocation",
        when=gaps,
        details=lambda request: unknown(request, *last_keys(gaps(request))),
        says=("The record lacks what is needed to judge it.",),
    ),
    Check(
        "missing_metadata",
        BLOCKED,
        name="scope_not_listed",
        reads="candidate.scope",
        when=lambda request: request.candidate.scope not in ("", "task", "cross-task"),
        details=lambda request: unknown(request, "scope:task|cross-task"),
        says=("The record's scope is neither task nor cross-task.",),
    ),
    Check(
        "missing_metadata",
        BLOCKED,
        name="validity_not_listed",
        reads="candidate.validity",
        when=lambda request: request.candidate.validity not in ("", "current", "expired"),
        details=lambda request: unknown(request, "validity:current|expired"),
        says=("The record's validity is neither current nor expired.",),
    ),
    Check(
        "subject_mismatch",
        BLOCKED,
        reads="candidate.subject subject",
        when=lambda request: not same(request.candidate.subject, request.subject),
        details=lambda request: unknown(request, "subject_match"),
        says=("The record is about another subject than the task.",),
    ),
    Check(
        "refresh_before_read",
        REFRESH_REQUIRED,
        reads="candidate.validity",
        when=lambda request: request.candidate.validity == "expired",
        says=("The record has expired, and must be observed again before it is used.",),
    ),
    Check(
        "current_task",
        WORKING,
        reads="candidate.scope",
        when=lambda request: request.candidate.scope == "task",
        says=("The record is complete and current, and serves this task only.",),
    ),
    Check(
        "candidate_review",
        LONG_TERM,
        says=("The record is complete and current, and may be reviewed for keeping.",),
    ),
)

CHAPTER: Chapter[Request] = Chapter(
    7,
    Request,
    package=__package__,
    builds_on=(6,),
    table=TABLE,
    status_key="state",
    code_key="phase",
    sentences_key="reasons",
    usual=lambda request: {
        "record": plain(request.candidate, CHAPTER.schema.children["candidate"]),
        "reasons": [],
        "nextAction": None,
        "unknowns": [],
    },
)


def decide_memory_record(request: Any) -> dict[str, Any]:
    """Decide whether a record serves this task, may be kept, needs a refresh or is unusable."""
    return CHAPTER.evaluate(request)
