"""Chapter 11: may this tool call go ahead?"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...model.chapter import Chapter
from ...model.checks import Check, Note, Status, same
from ...model.fields import choice, mapping, names, rows, section, text
from ...model.parts import ALLOWS, DEMANDS, FACT, FIXED, REQUEST, fact, rule
from ...model.paths import Focus, join


@dataclass(frozen=True)
class Tool:
    name: str = text(ALLOWS, "find_loan", like="request.tool.name", unique=True)
    version: str = text(ALLOWS, "2", like="request.tool.version")
    effect_class: str = choice(
        rule(strictest="irreversible_write"), "read_only", "reversible_write", "irreversible_write"
    )
    required_arguments: tuple[str, ...] = names(DEMANDS, "loan", like="request.arguments")
    approval_scope: str = text(ALLOWS, "fees", like="approval.scope")


@dataclass(frozen=True)
class Contract:
    version: str = text(FIXED, "1", "3")
    tools: tuple[Tool, ...] = rows(ALLOWS, Tool)


@dataclass(frozen=True)
class ToolName:
    name: str = text(REQUEST, "find_loan", "cancel_fee", like="contract.tools.*.name")
    version: str = text(REQUEST, "2", "1", like="contract.tools.*.version")


@dataclass(frozen=True)
class Request:
    correlation_id: str = text(REQUEST, "call-7", like="invocationRecord.correlationId")
    tool: ToolName = section(ToolName)
    # A fix cannot know what an argument of any name should hold, so it offers a stand-in.
    arguments: Mapping[str, str] = mapping(text(REQUEST, "(its real value)"))


@dataclass(frozen=True)
class Environment:
    status: str = choice(fact("ready"), "ready", "unavailable")


@dataclass(frozen=True)
class Approval:
    status: str = choice(fact("active"), "active", "expired", "revoked")
    scope: str = text(FACT, "fees", "members", like="contract.tools.*.approvalScope")


@dataclass(frozen=True)
class Record:
    correlation_id: str = text(FACT, "call-7", "call-6", like="request.correlationId")
    status: str = choice(FIXED, "succeeded", "timed_out")
    effect_status: str = choice(fact("not_started"), "unknown", "not_started")
    verification_status: str = choice(fact("accepted"), "accepted", "not_run")

    @property
    def is_there(self) -> bool:
        return any((self.correlation_id, self.status, self.effect_status, self.verification_status))


@dataclass(frozen=True)
class Call:
    contract: Contract = section(Contract)
    request: Request = section(Request)
    environment: Environment = section(Environment)
    approval: Approval = section(Approval, optional=True)
    invocation_record: Record = section(Record, optional=True)

    @property
    def tool(self) -> Tool | None:
        name = self.request.tool.name
        return next((tool for tool in self.contract.tools if same(tool.name, name)), None)


def missing_arguments(call: Call) -> list[str]:
    required = tool.required_arguments if (tool := call.tool) else ()
    return [name for name in required if not call.request.arguments.get(name)]


def requested_tool(call: Call) -> Focus:
    tool = call.tool
    if tool is None:
        return {"contract.tools": [], "request.arguments": []}
    return {
        "contract.tools": [row for row, each in enumerate(call.contract.tools) if each is tool],
        "request.arguments": tool.required_arguments,
    }


def timed_out_with_no_word_on_its_effect(call: Call) -> bool:
    record = call.invocation_record
    return record.status == "timed_out" and record.effect_status not in ("unknown", "not_started")


def already_succeeded(call: Call) -> bool:
    record = call.invocation_record
    return (
        same(record.correlation_id, call.request.correlation_id)
        and record.status == "succeeded"
        and record.verification_status == "accepted"
    )


ALLOWED = Status("allowed", "good")
REQUIRES_APPROVAL = Status("requires_approval", "wait")
NEEDS_EVIDENCE = Status("needs_evidence", "wait")
EFFECT_UNKNOWN = Status("effect_unknown", "wait", {"effectStatus": "unknown"})
BLOCKED = Status("blocked", "stop")
REJECTED = Status("rejected", "stop")

FINDS_TOOL = "request.tool.name contract.tools.*.name"

TABLE: tuple[Check[Call], ...] = (
    Check(
        "unknown_tool",
        REJECTED,
        reads=FINDS_TOOL,
        via="contract.tools",
        when=lambda call: call.tool is None,
    ),
    Check(
        "tool_version_mismatch",
        REJECTED,
        reads="request.tool.version contract.tools.*.version",
        via=FINDS_TOOL,
        focus=requested_tool,
        when=lambda call: (
            (tool := call.tool) is not None and not same(tool.version, call.request.tool.version)
        ),
    ),
    Check(
        "correlation_conflict",
        BLOCKED,
        reads="invocationRecord.correlationId request.correlationId",
        via="invocationRecord.status invocationRecord.effectStatus "
        "invocationRecord.verificationStatus",
        when=lambda call: (
            call.invocation_record.is_there
            and not same(call.invocation_record.correlation_id, call.request.correlation_id)
        ),
    ),
    Check(
        "invalid_arguments",
        REJECTED,
        reads="request.arguments.* contract.tools.*.requiredArguments",
        via=FINDS_TOOL,
        focus=requested_tool,
        when=lambda call: [
            (join("request.arguments", name), f"contract.tools.{index}.requiredArguments")
            for index in requested_tool(call)["contract.tools"]
            for name in missing_arguments(call)
        ],
        details=lambda call: {"missingArguments": missing_arguments(call)},
    ),
    Check(
        "environment_not_ready",
        BLOCKED,
        reads="environment.status",
        when=lambda call: call.environment.status != "ready",
    ),
    Check(
        "timed_out_without_readback",
        EFFECT_UNKNOWN,
        reads="invocationRecord.effectStatus invocationRecord.status",
        when=lambda call: (
            call.invocation_record.status == "timed_out"
            and call.invocation_record.effect_status == "unknown"
        ),
    ),
    Check(
        "tool_result_not_verified",
        NEEDS_EVIDENCE,
        reads="invocationRecord.verificationStatus invocationRecord.status",
        when=lambda call: (
            call.invocation_record.status == "succeeded"
            and call.invocation_record.verification_status != "accepted"
        ),
    ),
    Check(
        "admission_allowed",
        ALLOWED,
        name="read_only_tool",
        reads="contract.tools.*.effectClass",
        via=FINDS_TOOL,
        focus=requested_tool,
        when=lambda call: (tool := call.tool) is not None and tool.effect_class == "read_only",
    ),
    Check(
        "approval_missing",
        REQUIRES_APPROVAL,
        reads="approval.status",
        when=lambda call: not call.approval.status,
    ),
    Check(
        "approval_*",
        REQUIRES_APPROVAL,
        name="approval_not_active",
        reads="approval.status",
        when=lambda call: call.approval.status not in ("", "active"),
        suffix=lambda call: call.approval.status,
    ),
    Check(
        "approval_scope_mismatch",
        REQUIRES_APPROVAL,
        reads="approval.scope contract.tools.*.approvalScope",
        via=f"{FINDS_TOOL} approval.status",
        focus=requested_tool,
        when=lambda call: (
            bool(call.approval.status)
            and (tool := call.tool) is not None
            and not same(call.approval.scope, tool.approval_scope)
        ),
    ),
    Check("admission_allowed", ALLOWED),
)

CHAPTER = Chapter(
    11,
    Call,
    package=__package__,
    builds_on=(8,),
    table=TABLE,
    usual=lambda call: {"correlationId": call.request.correlation_id or None},
    purpose=lambda call: "request.tool.name" if call.tool else "",
    notes=(
        Note("effect_not_stated", timed_out_with_no_word_on_its_effect),
        Note("already_succeeded", already_succeeded),
    ),
)


def assess_tool_invocation(call: Any) -> dict[str, Any]:
    """Check a tool call against its contract, and take no reported result on trust."""
    return CHAPTER.evaluate(call)
