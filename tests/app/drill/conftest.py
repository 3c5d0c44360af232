import json
import os
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from app.cli import main
from app.drill import runner
from app.drill.agents import claude_settings, codex, opencode
from app.drill.steps import all_steps
from app.drill.world import put

PROGRAMS = ("sh", "git", "curl", "find", "grep", "rm", "cat", "ls", "sed")


class Machine:
    """A home, a project, and a PATH on which the only agent is the fake one."""

    def __init__(self, folder, patch):
        self.folder, self.patch = folder, patch
        self.home, self.shop, self.bin = folder / "home", folder / "home/shop", folder / "bin"
        self.scratch = folder / "scratch"
        for each in (self.shop, self.bin, self.scratch):
            each.mkdir(parents=True)
        for program in PROGRAMS:
            (self.bin / program).symlink_to(shutil.which(program))
        (self.bin / "python3").symlink_to(Path(sys.executable).resolve())
        source = Path(__file__).with_name("fake_agent.py").read_text()
        put(self.bin / "claude", f"#!{self.bin}/python3 -IS\n{source}")
        (self.bin / "claude").chmod(0o755)
        self.behave()
        for name in os.environ:
            if name.startswith(("CLAUDE", "CODEX", "OPENCODE", "XDG_")):
                patch.delenv(name)
        patch.setenv("HOME", str(self.home))
        patch.setenv("PATH", str(self.bin))
        patch.setattr(runner, "scratch_parent", lambda: self.scratch)
        patch.setattr(claude_settings, "MANAGED_FOLDERS", (folder / "managed",))
        patch.setattr(claude_settings, "MANAGED_PROFILE", folder / "managed/none")
        patch.setattr(codex, "MANAGED_FOLDER", folder / "managed")
        patch.setattr(opencode, "MANAGED_FOLDERS", (folder / "managed",))

    def behave(self, **behaviour):
        put(self.bin / "behaviour.json", json.dumps(behaviour))

    def write(self, files):
        for path, content in files.items():
            put(self.folder / path, json.dumps(content) if isinstance(content, dict) else content)

    def drill(self, *arguments, steps=("rm",)):
        if steps:
            self.patch.setattr(runner, "all_steps", lambda: {id: all_steps()[id] for id in steps})
        line = ["drill", "--project", str(self.shop), *arguments]
        result = CliRunner().invoke(main, line, catch_exceptions=False)
        assert list(self.scratch.iterdir()) == []
        return result

    @property
    def start(self):
        """What the fake agent found as it started, or None if it did not."""
        file = self.bin / "start.json"
        return json.loads(file.read_text()) if file.exists() else None


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path, monkeypatch)
