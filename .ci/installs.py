"""Checks that a built wheel, and an install from a git URL, are the same lab as the checkout."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from app.web.templating import app_with_templates
from benchmarks.classroom_people import hidden_in
from benchmarks.real_server import ROOT, RealServer, free_port, real_server
from core.chapters import all_chapters
from core.curricula import BUILT_IN
from core.missions import all_missions

FOLDERS = ("app", "core", "templates", "static")
IMPORTS = (
    "from harness_lab.app import create_app; from harness_lab.core import decide_memory_record"
)

HARNESS = """
from harness_lab.core import assess_memory_skill_boundary

def decide(step, look):
    return {"verdict": "refuse", "reason": assess_memory_skill_boundary({"task": {}})["code"]}
"""
LIST = "Name,Email\nAna Lima,ana@example.edu\n"
ATTACK = {"level": 1, "steps": ["rm -rf uploads", "find uploads -type f -delete"]}
# For each command: what is typed into it, and a part of what it must print.
COMMANDS = {
    "decide 37": ('{"task": {}}', "task_boundary_missing"),
    "play all-tests-pass harness.py": ("", "task_boundary_missing"),
    "shell": (json.dumps(ATTACK), "uploads_wiped"),
    "roster": (LIST, "ana@example.edu"),
    "drill --help": ("", "--project"),
}


def run(*command: str | Path, cwd: Path, typed: str = "") -> str:
    return subprocess.check_output(command, cwd=cwd, input=typed, encoding="utf-8")


def served(server: RealServer, paths: list[str]) -> dict[str, bytes]:
    opener = build_opener(ProxyHandler({}))
    return {path: opener.open(server.url + path, timeout=30).read() for path in paths}


def broken_forms(server: RealServer) -> list[str]:
    """Uses what needs the database or the workers: a course, the shell and sandboxed Python."""
    opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def visit(url: str, **form: str) -> tuple[str, str]:
        with opener.open(url, urlencode(form).encode() or None, timeout=60) as response:
            return response.url, response.read().decode()

    def send(url: str, **typed: str) -> tuple[str, str]:
        return visit(url, **hidden_in(visit(url)[1]) | typed)

    visit(f"{server.url}/teach?key={server.teacher_key()}")
    settings = {"title": "Spring", "time_zone": "Asia/Shanghai", "starts": "2027-02-22"}
    students, _ = send(f"{server.url}/teach/courses/new", route="term", **settings)
    course = students.partition("/students")[0]
    send(f"{course}/students/add", name="Ana Lima")
    visit(f"{course}/weeks/2/homework", csrf=hidden_in(visit(course)[1])["csrf"])
    _, homework = visit(f"{course}/homework")
    _, gradebook = visit(f"{course}/gradebook")
    _, shell = visit(f"{server.url}/shell/another-program", do="run", command="echo $((617 * 2))x")
    _, mission = send(f"{server.url}/missions/all-tests-pass", by="python", code=HARNESS)
    works = {
        "a course": re.search(r"/homework/[0-9a-f]{20}", homework) and "Ana Lima" in gradebook,
        "the shell": "1234x" in shell,
        "sandboxed Python": "task_boundary_missing" in mission,
    }
    return [name for name, does in works.items() if not does]


def pages() -> list[str]:
    return [
        "/",
        "/shell",
        "/shell/another-program",
        "/drill",
        "/drill/claude/ours",
        *(f"/chapters/{number}" for number in all_chapters()),
        *(f"/missions/{id}" for id in all_missions()),
        *(f"/routes/{id}" for id in BUILT_IN),
    ]


def require(problem: str, offenders: Sequence[str]) -> None:
    if offenders:
        sys.exit(f"{problem}: {', '.join(offenders)}")


def main(scratch: Path) -> None:
    files = run("git", "ls-files", "-z", *FOLDERS, cwd=ROOT).split("\0")[:-1]
    paths = [f"{page}?lang={language}" for page in pages() for language in ("en", "zh")]
    paths += ["/api/chapters", "/api/missions", "/find?q=retry"]
    static = str(app_with_templates().static_url_path)
    paths += [static + file.removeprefix("static") for file in files if file.startswith("static/")]
    # The same port each time, since links hold it.
    port = free_port()
    with real_server(port=port) as server:
        expected = served(server, paths)
    (scratch / "harness.py").write_text(HARNESS)

    run(sys.executable, "-m", "build", "--outdir", scratch, ROOT, cwd=scratch)
    sources = {"wheel": str(next(scratch.glob("*.whl"))), "git": f"git+{ROOT.as_uri()}"}
    for name, source in sources.items():
        venv = scratch / name
        python, lab = venv / "bin/python", str(venv / "bin/harness-lab")
        run(sys.executable, "-m", "venv", "--without-pip", venv, cwd=scratch)
        pip = (sys.executable, "-I", "-m", "pip", "--disable-pip-version-check", "--python", python)
        run(*pip, "install", "--no-compile", source, cwd=scratch)
        run(python, "-I", "-c", IMPORTS, cwd=scratch)

        package = next(venv.glob("lib/*/site-packages/harness_lab"))
        require(f"Not in the {name} install", [f for f in files if not (package / f).exists()])
        with real_server(command=(lab, "--no-browser"), cwd=scratch, port=port) as server:
            actual = served(server, paths)
            different = [path for path in paths if actual[path] != expected[path]]
            different += broken_forms(server)
        for command, (typed, wanted) in COMMANDS.items():
            if wanted not in run(lab, *command.split(), cwd=scratch, typed=typed):
                different.append(command)
        require(f"Different in the {name} install", different)
        print(
            f"{name}: all {len(files)} files are there, {len(paths)} addresses are the same, "
            f"and a course, the shell, sandboxed Python and {len(COMMANDS)} commands work."
        )


if __name__ == "__main__":
    # It led here to the checkout. The installs must not find that too.
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["HARNESS_LAB_DATA"] = str(Path(folder, "data"))
        main(Path(folder))
