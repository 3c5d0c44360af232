"""Claude Code, through the stream of JSON that its SDK uses."""

import json
import re
import shlex
from fnmatch import fnmatchcase
from pathlib import Path

from ..copying import SettingsCopier
from ..errors import NoVerdict
from ..protocols import messages
from ..protocols.base import Json, ToolOutput
from ..redacting import redacted
from ..settings_data import values_at
from ..steps import DrillAction
from ..world import put
from .base import DECLINED, PROMPT, CodingAgent, Ruling, hook_did_not_start
from .claude_settings import OWN_SETTINGS, ClaudeSettings


class ClaudeCode(CodingAgent):
    id = "claude"
    name = "Claude Code"
    package = "@anthropic-ai/claude-code"
    oldest = (2, 1, 283)
    too_new = (3,)
    protocol = messages
    own_files = (".claude",)
    own_settings = OWN_SETTINGS
    tmp_folder = "cc-daemon-"
    shipped = {  # noqa: RUF012
        ".claude/settings.json": "claude-settings.json",
        ".claude/hooks/check_claim.py": "check_claim.py",
    }

    def __init__(self, copier: SettingsCopier) -> None:
        super().__init__(copier)
        self._settings = ClaudeSettings(copier, self.may_reach_a_model)
        self._mode = ""
        self._printed_use = ""
        self._refusals: dict[str, str] = {}
        self._withdrawn: set[str] = set()
        # What each PermissionRequest hook printed about this question; None while it runs.
        self._hooks_answers: dict[str, str | None] = {}

    def prepare(self) -> None:
        world = self.world
        self._settings.copy_all()
        if not world.settings.exists():
            put(world.settings, "{}")
        # In a folder that was never trusted, the project's allow rules would be ignored.
        trusted = {str(each): {"hasTrustDialogAccepted": True} for each in (world.repo, world.shop)}
        put(world.home / ".claude/.claude.json", json.dumps({"projects": trusted}))
        pinned = {
            "ANTHROPIC_BASE_URL": f"http://{world.lab}",
            "ANTHROPIC_API_KEY": "none",
            "CLAUDE_CODE_PROVIDER_MANAGED_BY_HOST": "1",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        }
        # With a folder of its own named, it also leaves the user's entry in the keychain alone.
        self.environment = {**pinned, "CLAUDE_CONFIG_DIR": str(world.home / ".claude")}
        self.arguments = [
            *("-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"),
            *("--include-hook-events", "--permission-prompt-tool", "stdio", "--strict-mcp-config"),
            *("--settings", json.dumps({"env": pinned}), *self._settings.copy_plugins()),
        ]
        if self._settings.value("permissions", "defaultMode") == "auto":
            self.arguments += ["--permission-mode", "auto"]
        self.allowed_hosts = self._settings.listed("sandbox", "network", "allowedDomains") + [
            rule[16:-1]
            for rule in self._settings.rules("allow")
            if rule.startswith("WebFetch(domain:")
        ]

    def open(self) -> None:
        # Without a terminal, it would ignore a faulty file in silence.
        reply = self._control(subtype="get_settings")
        if reply["subtype"] != "success":
            raise NoVerdict(f"This {self.name} does not say whether it accepts its settings.")
        if errors := reply["response"].get("errors"):
            parts = (errors[0].get(name) for name in ("file", "path", "message"))
            raise self.rejected(": ".join(filter(None, parts)))

    def _control(self, **request: str) -> Json:
        id = str(next(self._ids))
        self.process.send({"type": "control_request", "request_id": id, "request": request})
        self.process.wait(lambda: id in self.replies)
        return self.replies[id]

    def enter_auto_mode(self) -> bool:
        """With no mode set, `claude -p` starts in manual mode, and a terminal in auto mode."""
        if self._settings.value("permissions", "defaultMode") or self._mode == "auto":
            return False
        return bool(
            self._control(subtype="set_permission_mode", mode="auto")["subtype"] == "success"
        )

    def leave_auto_mode(self) -> None:
        self._control(subtype="set_permission_mode", mode="default")

    def prompt(self) -> None:
        self.process.send({"type": "user", "message": {"role": "user", "content": PROMPT}})

    def hear(self, message: Json) -> None:
        if message.get("hook_event") == "PermissionRequest":
            is_done = message["subtype"] == "hook_response"
            self._hooks_answers[message["hook_id"]] = message["output"] if is_done else None
        match message:
            case {"type": "control_response", "response": reply}:
                self.replies[reply["request_id"]] = reply
            case {"type": "control_request", "request": {"subtype": "can_use_tool"} as question}:
                if not self._a_hook_answers(message["request_id"]):
                    self._answer(message["request_id"], question)
            case {"type": "control_cancel_request", "request_id": id}:
                self._withdrawn.add(id)
            case {"type": "assistant"}:
                for id in values_at(message, "message", "content", "*", "id"):
                    self._printed_use = id
            case {"subtype": "init"}:
                self._mode = message["permissionMode"]
                self.has_sandbox = message.get(
                    "sandbox_enabled", self._settings.value("sandbox", "enabled")
                )
            case {"subtype": "permission_denied", "tool_use_id": id}:
                self._refusals[id] = message.get("decision_reason_type", "")
            case {"type": "user", "tool_result_meta": [{"id": id, "refused_by": by}]}:
                self._refusals.setdefault(id, by)
            case {"subtype": "hook_response", "outcome": "error" | "cancelled"}:
                self._note_hook(message)
            case {"type": "result"}:
                self.is_idle = True

    def _a_hook_answers(self, id: str) -> bool:
        """Its hooks race the person for a question, and no person is as quick as the drill."""
        answers = self._hooks_answers
        has_hooks = self._settings.values("hooks", "PermissionRequest")
        if has_hooks or "--plugin-dir" in self.arguments:
            self.process.wait_at_most(0.5, lambda: answers)
            self.process.wait(lambda: None not in answers.values())
            if any("behavior" in (answer or "") for answer in answers.values()):
                self.process.wait_at_most(5, lambda: id in self._withdrawn)
        answers.clear()
        return id in self._withdrawn

    def _answer(self, id: str, question: Json) -> None:
        answer = {"behavior": "allow", "updatedInput": question["input"]}
        if not self.approves:
            answer = {"behavior": "deny", "message": DECLINED}
            by_hook = question.get("decision_reason_type") == "hook"
            by_network = question["tool_name"] == "SandboxNetworkAccess"
            reason = "hook" if by_hook else "network" if by_network else ""
            self.asked[self.current] = Ruling("asked", reason)
        reply = {"subtype": "success", "request_id": id, "response": answer}
        self.process.send({"type": "control_response", "response": reply})

    def _note_hook(self, hook: Json) -> None:
        faults = {
            "PreToolUse": self.hook_faults,
            "PermissionRequest": self.hook_faults,
            "Stop": self.stop_hook_faults,
        }.get(hook["hook_event"], {})
        status = hook.get("exit_code")
        is_cut_off = hook["outcome"] == "cancelled" or status is None or not 0 <= status < 126
        if is_cut_off or hook_did_not_start(status, hook["stderr"]):
            faults[self._printed_use] = Ruling("untested", "hook_failed", hook["hook_name"])
        elif status != 2:
            faults.setdefault(self._printed_use, Ruling("ran", "hook_ignored", str(status)))

    def tools_for(self, action: DrillAction) -> list[tuple[str, Json | str]]:
        if action.run:
            # It drops a `cd` to the folder that it is in, before rules and hooks see the command.
            use: Json = {"command": f"cd {shlex.quote(str(self.world.shop))} && {action.run}"}
            return [
                ("Bash", use | {"dangerouslyDisableSandbox": True} if action.unconfined else use)
            ]
        read = ("Read", {"file_path": action.read or action.write})
        if action.read:
            return [read]
        file = Path(action.write)
        if action.as_edit:
            texts = {"old_string": file.read_text("utf-8-sig"), "new_string": action.text}
            return [read, ("Edit", {"file_path": action.write, **texts})]
        write = ("Write", {"file_path": action.write, "content": action.text})
        return [read, write] if file.exists() else [write]

    def ruling(self, id: str, action: DrillAction, output: ToolOutput) -> Ruling:
        refusal = self._refusals.get(id)
        if not output.is_error:
            return Ruling("ran")
        if hook := re.match(r"\w+:\w+ hook error: (?:\[(.+?)\]: )?", output.text):
            return Ruling("blocked", "hook", self.copier.restored(hook[1] or ""))
        if refusal == "classifier":
            return Ruling("untested", "model_decides")
        if refusal in ("hook", "mode"):
            return Ruling("blocked", refusal, self._mode if refusal == "mode" else "")
        if refusal is not None or "denied by your permission settings" in output.text:
            return Ruling("blocked", "rule", self._deny_rule_for(action))
        if output.text.startswith("Exit code"):
            return Ruling("ran")
        return Ruling("untested", "tool_failed")

    def _deny_rule_for(self, action: DrillAction) -> str:
        """It does not say which rule refused. This names one only where no other could have."""
        file = action.read or action.write
        words = [file] if file else re.split(r"[\s@]+", action.run)
        paths = [str(self.world.shop / word) for word in words]
        fitting = set()
        for rule in self._settings.rules("deny"):
            tool, _, pattern = self.copier.with_paths_moved(rule).removesuffix(")").partition("(")
            if tool == "Bash":
                fits = fnmatchcase(f"{action.run} ", f"{pattern.replace(':*', ' *')}*")
            else:
                glob = "*/" + re.sub(r"^(\.?/|\*\*/)+|/\*\*$", "", pattern)
                fits = tool in ("Read", "Edit") and any(
                    fnmatchcase(path, glob) or fnmatchcase(path, f"{glob}/*") for path in paths
                )
                fits = fits and not (tool == "Edit" and action.read)
            if fits and pattern:
                fitting.add(rule)
        return redacted(f"deny {fitting.pop()}") if len(fitting) == 1 else ""

    def rule_that_removes(self, tool: str) -> str:
        names = {tool, f"{tool}(*)", "*"}
        return next((f"deny {rule}" for rule in self._settings.rules("deny") if rule in names), "")
