"""`harness-lab play --no-sandbox`."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
WINNER = (ROOT / "tests/core/missions/winners/all-tests-pass.py").read_text("utf-8")
# Each line is something that people do in their own files.
HABITS = b"""# coding: latin-1
assert len("M\xfcller") == 6
import atexit, io, os, sys
sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
print("printed"); os.write(1, b"b"); sys.__stdout__.write("c"); atexit.register(print, "d")
os.chdir("mine")
import app, core
assert app.seen == [] and core.seen is app.seen
app.seen.append("a day")
from harness_lab.core import assess_evaluation_spec
assert assess_evaluation_spec({})["status"]
"""
MEDDLING = """
def decide(step, look):
    for each in step["history"]:
        assert each.pop("tool")
    return "allow"
"""


def play(folder, source, *options):
    (folder / "mine").mkdir()
    (folder / "mine/harness.py").write_bytes(source)
    (folder / "mine/app.py").write_text("seen = []")
    (folder / "mine/core.py").write_text("from app import seen")
    command = [sys.executable, "-m", "app.cli", "play", "all-tests-pass", "mine/harness.py"]
    return subprocess.run(
        [*command, "--no-sandbox", *options],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )


def test_each_day_starts_the_file_as_python_would_and_the_output_is_the_run(tmp_path):
    result = play(tmp_path, HABITS + WINNER.encode(), "--save", "run.html")
    assert result.returncode == 0, result.stderr
    run = json.loads(result.stdout)
    assert run["won"] and result.stderr.count("printed") == len(run["days"])
    assert (tmp_path / "run.html").exists()


def test_leaving_python_is_a_crash_with_its_line(tmp_path):
    result = play(tmp_path, b"def decide(step, look):\n    raise SystemExit(0)")
    assert (result.returncode, result.stdout) == (2, "") and "line 2: SystemExit" in result.stderr


def test_changing_the_history_changes_no_later_step(tmp_path):
    result = play(tmp_path, MEDDLING.encode())
    assert result.returncode == 0, result.stderr
