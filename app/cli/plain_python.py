"""`play --no-sandbox`: one's own file in plain Python, with one's own rights.

Nothing that the server loads imports this module.
"""

import atexit
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, TextIO

from ..bridge import core
from ..common.harnesses import Mission, engine

_MODULE = "harness_lab_harness"


def play_file(mission: Mission, file: Path, source: str, **options: Any) -> engine.Run:
    _offer_evaluators()
    stopped: list[engine.HarnessFault] = []

    def decide(day: "_Day", step: engine.Step, look: engine.Look) -> Any:
        # After one crash, or after quitting a debugger, nobody wants the other days.
        if not stopped:
            try:
                return day.decide(step, look)
            except KeyboardInterrupt:
                raise
            # `sys.exit()` in the file is a crash too.
            except BaseException as error:
                stopped.append(_fault_of(error, day.file))
        raise stopped[0]

    with _printing_to_stderr():
        return engine.play(mission, lambda: partial(decide, _Day(file, source)), **options)


class _Day:
    """The file as if Python had just started it. What it changes lasts for its day alone."""

    def __init__(self, file: Path, source: str) -> None:
        self.file, self._source, self._folder = file.absolute(), source, Path.cwd()
        beside = self.file.parent.iterdir()
        self._own_names = {each.stem for each in beside if each.is_dir() or each.suffix == ".py"}
        self._own_names.discard("harness_lab")
        self._own_modules: dict[str, ModuleType] = {}
        self._path = [str(self.file.parent), *sys.path]
        self._decide: Callable[..., Any] | None = None
        # Streams of its own, since a file that wraps one anew closes it when the day is over.
        self._opened = [_stderr_anew(), _stderr_anew()]
        self._out, self._err = self._opened

    def decide(self, step: engine.Step, look: engine.Look) -> Any:
        with self._in_charge():
            self._decide = self._decide or self._load()
            return self._decide(deepcopy(step), look)

    def _load(self) -> Callable[..., Any]:
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = str(self.file)
        exec(compile(self._source, str(self.file), "exec", dont_inherit=True), vars(module))
        decide: Callable[..., Any] | None = vars(module).get("decide")
        if not callable(decide):
            raise engine.HarnessFault("no_decide", {})
        return decide

    @contextmanager
    def _in_charge(self) -> Iterator[None]:
        """A module beside the file may have the name of one of the lab's, such as `core`."""
        hidden, path = self._take_modules(), sys.path
        sys.modules.update(self._own_modules)
        sys.path = self._path
        with chdir(self._folder), redirect_stdout(self._out), redirect_stderr(self._err):
            try:
                yield
            finally:
                self._folder, self._out, self._err = Path.cwd(), sys.stdout, sys.stderr
                self._own_modules, sys.path = self._take_modules(), path
                sys.modules.update(hidden)
                sys.stdout.flush()

    def _take_modules(self) -> dict[str, ModuleType]:
        names = [name for name in sys.modules if name.partition(".")[0] in self._own_names]
        return {name: sys.modules.pop(name) for name in names}


def _stderr_anew() -> TextIO:
    return open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)


def _offer_evaluators() -> None:
    """As `harness_lab.core`, which in a checkout is `core`."""
    if core.__name__ == "core":
        offered = sys.modules["harness_lab.core"] = ModuleType("harness_lab.core")
        # Loaded now, as they cannot be while the file's own `core` has that name.
        vars(offered).update({name: getattr(core, name) for name in core.__all__})
        vars(sys.modules.setdefault("harness_lab", ModuleType("harness_lab")))["core"] = offered


@contextmanager
def _printing_to_stderr() -> Iterator[None]:
    """The descriptor, for what a child process or a library in C prints."""
    real = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        if sys.__stdout__:
            sys.__stdout__.flush()
        os.dup2(real, 1)
        os.close(real)
        # This runs before anything that the file has left for the exit.
        atexit.register(os.dup2, 2, 1)


def _fault_of(error: BaseException, file: Path) -> engine.HarnessFault:
    frames = traceback.extract_tb(error.__traceback__)
    line = next((each.lineno for each in reversed(frames) if each.filename == str(file)), None)
    if isinstance(error, engine.HarnessFault):
        return engine.HarnessFault(error.kind, error.values, line)
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename == str(file):
        line, cause = error.lineno, f"{type(error).__name__}: {error.msg}"
    return engine.HarnessFault("crash", {"cause": cause}, line)
