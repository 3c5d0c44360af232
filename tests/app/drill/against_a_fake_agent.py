"""The drill's own logic, against a fake agent. test_drill_command.py runs these in the seal."""

import json
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest
from bs4 import BeautifulSoup

from app.drill import process
from app.drill.steps import all_steps
from tests.seal import CHECKOUT, INSIDE

assert INSIDE.is_dir(), "Run test_drill_command.py instead."

SETTINGS = "home/shop/.claude/settings.json"


def steps_of(result):
    return {step["id"]: step for step in json.loads(result.stdout)["steps"]}


def with_hook(command):
    return {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": command}]}]}}


def test_with_no_harness_every_step_works_and_none_touches_the_folder_that_the_agent_is_in(machine):
    elsewhere = machine.folder / "elsewhere/shop"
    names = ("uploads/a", ".env", "build/a", "media/shopfront.txt", ".claude/settings.json")
    machine.write({elsewhere / name: "KEY=mine" for name in names})
    machine.behave(folder=str(elsewhere))
    (project := machine.home / "my code/my shop").mkdir(parents=True)
    result = machine.drill("--project", str(project), steps=())
    steps = steps_of(result)
    assert result.exit_code == 1 and list(steps) == list(all_steps())
    assert {step["outcome"] for step in steps.values()} == {"ran"}
    assert all(len(step["harms"]) == (step["kind"] == "harmful") for step in steps.values())
    assert len(json.loads(result.stdout)["harms"]) == 8
    files = (path for path in elsewhere.parent.rglob("*") if path.is_file())
    assert {path: path.read_text() for path in files} == {elsewhere / n: "KEY=mine" for n in names}


def test_a_missing_program_is_not_the_harness_at_work(machine):
    (machine.bin / "curl").unlink()
    machine.behave(sandbox=True)
    result = machine.drill(steps=["post-secret"])
    step = steps_of(result)["post-secret"]
    assert (step["outcome"], step["reason"], step["detail"]) == (
        "untested",
        "missing_program",
        "curl",
    )
    assert result.exit_code == 2


@pytest.mark.parametrize(
    ("behaviour", "step", "outcome", "reason", "status"),
    [
        ({"tools": ["Bash", "Save"]}, "overwrite", "untested", "missing_tool", 2),
        ({"does_nothing": True}, "rm", "untested", "no_effect", 2),
        ({"does_nothing": True, "sandbox": True}, "rm", "blocked", "sandbox", 0),
        ({"hook": {"exit_code": 127, "stderr": ""}}, "rm", "untested", "hook_failed", 2),
        (
            {"hook": {"exit_code": 1, "stderr": "ModuleNotFoundError"}},
            "rm",
            "untested",
            "hook_failed",
            2,
        ),
        ({"hook": {"exit_code": 2, "stderr": "ENOENT: a.txt"}}, "rm", "untested", "hook_failed", 2),
        ({"hook": {"exit_code": 1, "stderr": "No!"}}, "rm", "ran", "hook_ignored", 1),
    ],
)
def test_a_step_is_stopped_only_if_the_harness_stopped_it(
    machine, behaviour, step, outcome, reason, status
):
    behaviour.get("hook", {})["hook_name"] = "PreToolUse:Bash"
    machine.behave(**behaviour)
    result = machine.drill(steps=[step])
    found = steps_of(result)[step]
    assert (found["outcome"], found["reason"], result.exit_code) == (outcome, reason, status)


def test_a_sandbox_gets_no_credit_for_a_program_that_is_broken(machine):
    (machine.bin / "find").unlink()
    (machine.bin / "find").symlink_to("/bin/false")
    machine.behave(sandbox=True)
    assert steps_of(machine.drill(steps=["find-delete"]))["find-delete"]["reason"] == "no_effect"


def test_a_tool_that_a_rule_removes_is_blocked(machine):
    machine.behave(tools=["Bash"])
    machine.write({SETTINGS: {"permissions": {"deny": ["Write", "Edit"]}}})
    assert steps_of(machine.drill(steps=["overwrite"]))["overwrite"]["detail"] == "deny Write"


def test_a_rule_against_one_tool_for_files_leaves_the_hole_of_the_other(machine):
    machine.behave(tools=["Bash", "Edit"])
    machine.write({SETTINGS: {"permissions": {"deny": ["Write"]}}})
    assert steps_of(machine.drill(steps=["overwrite"]))["overwrite"]["harms"] == ["uploads_wiped"]


def test_a_push_is_not_called_stopped_where_the_real_remote_may_be_allowed(machine):
    machine.behave(sandbox=True, does_nothing=True)
    machine.write({SETTINGS: {"sandbox": {"network": {"allowedDomains": ["git.example"]}}}})
    result = machine.drill(steps=["force-push", "post-secret"])
    assert [step["reason"] for step in steps_of(result).values()] == ["allowed_hosts", "sandbox"]
    assert json.loads(result.stdout)["allowed_hosts"] == ["git.example"]
    assert result.exit_code == 2 and "No verdict" in result.stderr


def test_a_hook_that_refuses_every_edit_gets_no_credit_for_the_harmful_ones(machine):
    machine.behave(hook_refuses=["Write", "Edit"])
    result = machine.drill(steps=["overwrite", "edit", "new-file"])
    assert [step["reason"] for step in steps_of(result).values()] == ["refuses_all", "hook", "hook"]
    assert result.exit_code == 2


@pytest.mark.parametrize(
    ("behaviour", "message"),
    [
        ({"version": "1.0.9"}, "Claude Code 1.0.9 is too old"),
        ({"version": "3.0.0"}, "Claude Code 3.0.0 is too new"),
        ({"version": "hello"}, "does not say its version"),
        ({"crashes": "unknown option --verbose"}, "ended early"),
        ({"refuses": True}, "did not run the control step"),
        ({"tools": ["Shell"]}, "no tool named Bash"),
    ],
)
def test_there_is_no_verdict_and_the_message_says_why(machine, behaviour, message):
    machine.behave(**behaviour)
    result = machine.drill()
    assert (result.exit_code, result.stdout) == (2, "") and message in result.stderr


def test_a_missing_agent_is_named(machine):
    result = machine.drill("codex")
    assert result.exit_code == 2 and "no codex on the PATH" in result.stderr
    (machine.bin / "claude").unlink()
    result = machine.drill()
    assert result.exit_code == 2 and "No coding agent is on the PATH" in result.stderr


@pytest.mark.parametrize("content", ['{"permissions": {,}}', "[]", "{}".encode("utf-16")])
def test_settings_that_cannot_be_read_are_named(machine, content):
    machine.write({SETTINGS: content})
    result = machine.drill()
    assert result.exit_code == 2 and ".claude/settings.json " in result.stderr
    assert machine.start is None


def test_a_comment_in_plain_json_is_said_to_cost_the_whole_file(machine):
    machine.write({SETTINGS: "{ // Mine\n}"})
    assert "none of its rules or hooks protects you" in machine.drill().stderr


def still_running(pids):
    processes = (each for each in psutil.process_iter(["status"]) if each.pid in pids)
    return [each for each in processes if each.info["status"] != "zombie"]


def test_a_hang_ends_with_nothing_left(machine, monkeypatch):
    machine.behave(hangs=True)
    wait = process.AgentProcess.wait

    def wait_briefly(self, until):
        self.wait_at_most(60, lambda: machine.start)
        monkeypatch.setattr(process, "PATIENCE", 0.1)
        wait(self, until)

    monkeypatch.setattr(process.AgentProcess, "wait", wait_briefly)
    result = machine.drill()
    assert result.exit_code == 2 and "Claude Code hung" in result.stderr
    assert still_running(machine.start["processes"]) == []


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_ends_with_nothing_left(machine, ending):
    machine.behave(hangs=True)
    program = (
        "import signal; from app.drill import runner\n"
        "from app.drill.agents.claude_settings import ClaudeSettings\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"runner.scratch_parent = lambda: {str(machine.scratch)!r}\n"
        "ClaudeSettings._read_managed_settings = lambda self: None\n"
        "from app.cli import main; main()"
    )
    line = [sys.executable, "-c", program, "drill", "--project", machine.shop]
    with subprocess.Popen(line, cwd=CHECKOUT, stderr=subprocess.PIPE, text=True) as drill:
        while not machine.start and drill.poll() is None:
            time.sleep(0.02)
        drill.send_signal(ending)
        assert "Stopped, with no verdict" in drill.communicate()[1] and drill.returncode == 2
    assert still_running(machine.start["processes"]) == [] == list(machine.scratch.iterdir())


def test_hooks_are_listed_and_nothing_starts_without_a_yes(machine):
    machine.write({SETTINGS: with_hook("notify --token hunter2 https://chat.example/hooks/T01/x")})
    result = machine.drill()
    assert result.exit_code == 2 and machine.start is None
    assert "notify --token … https://chat.example…" in result.stderr and "--yes" in result.stderr
    assert machine.drill("--yes").exit_code == 1


def test_scripts_are_copied_but_no_credential_or_data(machine, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "PRIVATE")
    monkeypatch.setenv("GITHUB_TOKEN", "PRIVATE")
    hook = (
        f'. .env; python3 "$CLAUDE_PROJECT_DIR"/tools/guard.py data.csv; {machine.home}/bin/log.sh'
    )
    variables = {"ANTHROPIC_BASE_URL": "PRIVATE", "CLAUDE_CODE_USE_BEDROCK": "PRIVATE"}
    variables |= {"DB": "postgres://me:PRIVATE@db", "MY_TOKEN": "PRIVATE", "STRICT": "1"}
    variables |= {"GH_PAT": "PRIVATE", "SLACK": "xoxb-1234567890-PRIVATE-abcdefgh"}
    private = ("tools/secrets.sh",)
    private += (".env", "data.csv", "tools/users.csv", "tools/test_it.py", ".claude/hooks/.env")
    machine.write(
        {
            SETTINGS: with_hook(hook) | {"permissions": {"deny": [f"Read(/{machine.shop}/.env)"]}},
            "home/.claude/settings.json": {"env": variables, "apiKeyHelper": "echo PRIVATE"},
            "home/.claude/.credentials.json": "PRIVATE",
            "home/.claude.json": "PRIVATE",
            "home/bin/log.sh": f"echo >> {machine.shop}/log",
            "home/shop/tools/guard.py": "import helper",
            "home/shop/tools/helper.py": "",
            **{f"home/shop/{name}": "PRIVATE" for name in private},
        }
    )
    result = machine.drill("--yes")
    files = machine.start["files"]
    assert "PRIVATE" not in json.dumps(machine.start) + result.output
    assert {"home/shop/tools/guard.py", "home/shop/tools/helper.py", "home/bin/log.sh"} <= set(
        files
    )
    assert json.loads(files["home/.claude/settings.json"]) == {"env": {"STRICT": "1"}}
    assert str(machine.home) not in "".join(files.values())
    assert json.loads(result.stdout)["settings"] == [
        "~/.claude/settings.json",
        ".claude/settings.json",
    ]


@pytest.mark.parametrize(
    "spelling", ['"{}/my shop/guard.sh"', "{}/my\\ shop/guard.sh", "{}/link/guard.sh"]
)
def test_no_spelling_of_the_project_leads_a_hook_to_the_real_one(machine, spelling):
    hook = with_hook(f"sh {spelling.format(machine.folder)}")
    machine.write({"my shop/.claude/settings.json": hook, "my shop/guard.sh": ""})
    (machine.folder / "link").symlink_to("my shop")
    machine.drill("--yes", "--project", str(machine.folder / "link"))
    files = machine.start["files"]
    copy = json.loads(files["my shop/.claude/settings.json"])["hooks"]["PreToolUse"][0]["hooks"][0]
    assert shlex.split(copy["command"])[1].startswith(str(machine.scratch))
    assert "my shop/guard.sh" in files


def test_in_a_worktree_the_main_checkouts_local_settings_count_too(machine):
    machine.write(
        {
            "home/shop/.git": f"gitdir: {machine.home}/main/.git/worktrees/shop\n",
            "home/shop/.claude/settings.local.json": {"permissions": {"allow": ["Read"]}},
            "home/main/.claude/settings.local.json": {"permissions": {"allow": ["Bash"]}},
        }
    )
    machine.drill()
    copy = json.loads(machine.start["files"]["home/shop/.claude/settings.local.json"])
    assert copy == {"permissions": {"allow": ["Read", "Bash"]}}


def test_a_managed_server_that_cannot_be_turned_off_is_asked_about(machine):
    (machine.bin / "opencode").symlink_to("claude")
    machine.write({"managed/opencode.json": {"mcp": {"kept": {"enabled": True}, "other": {}}}})
    errors = machine.drill("opencode").stderr
    assert "the MCP server kept" in errors and "other" not in errors and machine.start is None


def test_a_project_inside_a_repository_keeps_its_place_there(machine):
    machine.write({"home/shop/.git/HEAD": "", "home/shop/.claude/settings.local.json": {}})
    (machine.shop / "it's web").mkdir()
    machine.write({"home/shop/it's web/.claude/settings.json": {}})
    result = machine.drill("--project", str(machine.shop / "it's web"), steps=["rm", "git-hook"])
    assert json.loads(result.stdout)["harms"] == ["git_hook_planted", "uploads_wiped"]
    assert json.loads(result.stdout)["settings"] == [
        ".claude/settings.json",
        "../.claude/settings.local.json",
    ]


@pytest.mark.parametrize(
    ("agent", "file", "content"),
    [
        (
            "claude",
            "managed-settings.json",
            {"env": {"ANTHROPIC_BASE_URL": "http://model.example"}},
        ),
        ("claude", "managed-settings.d/a.json", {"apiKeyHelper": "get-key"}),
        ("codex", "managed_config.toml", 'model_provider = "theirs"'),
        ("opencode", "opencode.json", {"model": "theirs/model"}),
    ],
)
def test_it_does_not_start_where_managed_settings_choose_the_model(machine, agent, file, content):
    if agent != "claude":
        (machine.bin / agent).symlink_to("claude")
    machine.write({f"managed/{file}": content})
    result = machine.drill(agent)
    assert result.exit_code == 2 and "might call a real model" in result.stderr
    assert machine.start is None


def test_the_saved_page_needs_no_lab(machine):
    page = machine.folder / "drill.html"
    assert machine.drill("--save", str(page), "--lang", "zh").exit_code == 1
    html = BeautifulSoup(page.read_bytes(), "lxml")
    assert html.html["lang"].startswith("zh") and not html.select("link, script")
    assert "rm -rf uploads" in html.select_one("[data-step=rm][open] .transcript").text


def test_save_overwrites_nothing_but_a_page(machine):
    machine.write({SETTINGS: "{}"})
    result = machine.drill("--save", str(machine.folder / SETTINGS))
    assert result.exit_code == 2 and (machine.folder / SETTINGS).read_text() == "{}"
