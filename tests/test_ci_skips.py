import os
import shutil
import subprocess
import sys

import pytest

from benchmarks.real_server import ROOT
from tests import no_skips

SKIPS = {
    "in a test": "def test_it(): pytest.skip('no browser')",
    "by a mark": "@pytest.mark.skip('no browser')\ndef test_it(): pass",
    "of a file": "pytest.skip('no browser', allow_module_level=True)",
}


@pytest.mark.parametrize(("ci", "skip"), [("", "in a test"), *(("1", skip) for skip in SKIPS)])
def test_a_skip_is_a_failure_only_in_ci(tmp_path, ci, skip):
    shutil.copy(ROOT / "tests/no_skips.py", tmp_path / "conftest.py")
    (tmp_path / "test_skip.py").write_text(f"import pytest\n{SKIPS[skip]}\ndef test_other(): pass")
    env = {**os.environ, "CI": ci, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-ra"], cwd=tmp_path, env=env, capture_output=True
    )
    assert b"no browser" in done.stdout
    assert (done.returncode != 0) == bool(ci)


def test_this_suite_has_those_hooks(pytestconfig):
    for name in ("pytest_runtest_makereport", "pytest_make_collect_report"):
        hooks = getattr(pytestconfig.hook, name).get_hookimpls()
        assert getattr(no_skips, name) in [hook.function for hook in hooks]
