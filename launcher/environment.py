"""Makes `.venv`, and keeps it in step with the requirements."""

import hashlib
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
# There while packages are being written. If a later start finds it, they cannot be trusted.
UNFINISHED = VENV / "unfinished"

# pip is given the first file of each, which includes the others.
RUNTIME = ("requirements-runtime.txt",)
DEVELOPMENT = ("requirements.txt", *RUNTIME)


class SetUpFailed(Exception):
    """Its text is one sentence for the user."""


def say(message: str) -> None:
    """Never to stdout, which belongs to the command that is being run."""
    print(message, file=sys.stderr, flush=True)


def prepare(requirements: tuple[str, ...]) -> None:
    """Needs the network only if these requirements have not been installed before."""
    works = _works()
    if works and _is_installed(requirements):
        return
    try:
        if not works or UNFINISHED.exists():
            _create()
        _install(requirements[0])
        for done in (requirements, RUNTIME):
            _stamp(done).write_text(_digest(done))
        UNFINISHED.unlink()
    except OSError as error:
        message = f"Could not write to {VENV} ({error.strerror}); free some space or move the lab."
        raise SetUpFailed(message) from error


def _works() -> bool:
    """Not so if it is half made, or if the Python that made it has been removed or replaced."""
    trial = "import sys, pip; sys.exit(sys.version_info < (3, 11))"
    try:
        return subprocess.run([PYTHON, "-I", "-c", trial], capture_output=True).returncode == 0
    except OSError:
        return False


def _stamp(requirements: tuple[str, ...]) -> Path:
    return VENV / f"installed-{requirements[0]}"


def _digest(requirements: tuple[str, ...]) -> str:
    contents = b"".join((ROOT / name).read_bytes() for name in requirements)
    return hashlib.sha256(contents).hexdigest()


def _is_installed(requirements: tuple[str, ...]) -> bool:
    stamp = _stamp(requirements)
    return stamp.exists() and stamp.read_text() == _digest(requirements)


def _create() -> None:
    if not (find_spec("venv") and find_spec("ensurepip")):
        raise SetUpFailed(
            "This Python lacks its venv module; install it (on Debian or Ubuntu: "
            f"sudo apt install python3.{sys.version_info.minor}-venv) and try again."
        )
    say(f"Making {VENV} ...")
    if VENV.exists():
        shutil.rmtree(VENV)
    VENV.mkdir()
    UNFINISHED.touch()
    if _call(sys.executable, "-m", "venv", VENV):
        raise SetUpFailed(f"Could not make {VENV}; the reason is above.")
    UNFINISHED.unlink()


def _install(file: str) -> None:
    say(f"Installing the packages in {file}, which is needed only once ...")
    before = _packages()
    UNFINISHED.touch()
    options = ("--quiet", "--disable-pip-version-check", "--prefer-binary")
    if _call(PYTHON, "-I", "-m", "pip", "install", *options, "-r", ROOT / file):
        # Being offline changes nothing, and must not cost the user what is installed.
        if _packages() == before:
            UNFINISHED.unlink()
        raise SetUpFailed("Could not install the packages; check the network and try again.")


def _packages() -> set[Path]:
    return {*VENV.glob("lib/*/site-packages/*"), *VENV.glob("Lib/site-packages/*")}


def _call(*command: str | Path) -> int:
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)
