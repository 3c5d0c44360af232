"""What holds for every test."""

import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from app.scenarios import seeds

# The same examples on every run, and nothing that depends on the machine's speed.
settings.register_profile(
    "lab",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("lab")


@pytest.fixture(scope="session", autouse=True)
def away_from_the_users_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HARNESS_LAB_DATA", str(tmp_path_factory.mktemp("data")))
        patch.delenv("HARNESS_LAB_DATABASE_URL", raising=False)
        yield


@pytest.fixture(autouse=True)
def same_exercises_on_every_run(request):
    seeds.source.seed(request.node.nodeid)


def pytest_collection_modifyitems(items):
    """The slowest files go first, so that no core waits for one of them at the end."""
    items.sort(key=lambda item: not item.nodeid.startswith(("tests/browser", "tests/test_run")))


def pytest_collection_finish():
    """Chapters and their caches last the whole run, so looking for garbage among them is waste."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


def fail_if_skipped_in_ci(report):
    """CI installs all that the tests need, so a skip there is a test that silently never runs."""
    if os.environ.get("CI") and report.skipped and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped when CI is set. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_if_skipped_in_ci((yield))
