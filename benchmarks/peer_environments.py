"""An environment for each of the lab and its peers, with only what that one needs to run."""

import compileall
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

import click

from .real_server import ROOT

HOME = ROOT / ".peers"
LAB_FOLDERS = ("app", "core", "static", "templates")


def prepare(name: str, requirements: Path) -> Path:
    """Gives the environment's folder. Needs the network only if the requirements have changed."""
    folder = HOME / name
    stamp, wanted = folder / "installed.txt", f"{sys.version}\n{requirements.read_text('utf-8')}"
    if stamp.exists() and stamp.read_text("utf-8") == wanted:
        return folder
    click.echo(f"Making {folder}, which is needed only once ...", err=True)
    # It has no pip of its own, so all that it holds is the product's.
    venv.create(folder, clear=True, symlinks=sys.platform != "win32")
    pip = [sys.executable, "-m", "pip", "--python", str(python_in(folder))]
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if subprocess.call([*pip, "install", *options, "-r", str(requirements)], stdout=sys.stderr):
        raise click.ClickException(f"Could not install {requirements}; the reason is above.")
    stamp.write_text(wanted, "utf-8")
    return folder


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def packages_bytes(folder: Path) -> int:
    """The files in site-packages, with the bytecode that pip compiles."""
    found = [*folder.glob("lib/*/site-packages"), *folder.glob("Lib/site-packages")]
    return _bytes_under(found[0])


def lab_bytes() -> int:
    """The lab's own files, compiled as pip would."""
    with tempfile.TemporaryDirectory() as copy:
        for name in LAB_FOLDERS:
            ignored = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / name, Path(copy, name), ignore=ignored)
        compileall.compile_dir(copy, quiet=1)
        return _bytes_under(Path(copy))


def _bytes_under(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
