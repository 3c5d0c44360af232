"""What holds for every test."""

import gc
import pickle
from concurrent.futures import Future
from importlib import import_module
from pkgutil import walk_packages

import pytest
from flask import Flask
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from app.common import seeds
from app.web import workers
from core.missions.engine import Mission
from core.model.chapter import Chapter
from tests.cases import chapter_id
from tests.no_skips import pytest_make_collect_report, pytest_runtest_makereport  # noqa: F401

SLOWEST = (
    *("tests/browser", "tests/core/test_exercises", "tests/test_run"),
    *("tests/app/drill", "tests/app/classroom/test_real_servers"),
)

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


@pytest.fixture(scope="session", autouse=True)
def templates_compiled_once(tmp_path_factory):
    """Or each new app would compile them again."""
    cache = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
    create = Flask.create_jinja_environment

    def with_cache(app):
        environment = create(app)
        environment.bytecode_cache = cache
        return environment

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "create_jinja_environment", with_cache)
        yield


@pytest.fixture(autouse=True)
def same_exercises_on_every_run(request):
    seeds.source.seed(request.node.name.partition("@")[0])


class InThisProcess:
    """Stands in for the pool, so that jobs share the tests' caches. It pickles as the pool does."""

    def schedule(self, job, args, timeout):
        done = Future()
        try:
            done.set_result(copied(copied(job)(*copied(args))))
        except Exception as error:
            done.set_exception(copied(error))
        return done


def copied(value):
    return pickle.loads(pickle.dumps(value))


@pytest.fixture(scope="session", autouse=True)
def _jobs_in_this_process():
    running_pool, workers._running_pool = workers._running_pool, InThisProcess
    return running_pool


@pytest.fixture
def real_workers(_jobs_in_this_process, monkeypatch):
    """For a test of the pool itself. A server that a test starts always has the real one."""
    monkeypatch.setattr(workers, "_running_pool", _jobs_in_this_process)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(group_of(item)))
    # The slowest files go first, so that no core waits for one of them at the end.
    items.sort(key=lambda item: not item.nodeid.startswith(SLOWEST))


def group_of(item):
    """One process runs a group, to share a chapter's or mission's caches, or a file's servers."""
    if item.nodeid.startswith("tests/browser"):
        return "browser"
    params = item.callspec.params if hasattr(item, "callspec") else {}
    chapter, mission = params.get("chapter"), params.get("mission")
    if isinstance(mission, Mission) and item.nodeid.startswith("tests/core"):
        return mission.id
    return chapter_id(chapter) if isinstance(chapter, Chapter) else item.path.stem


def import_all_source():
    """Hypothesis draws on the constants of whatever source is imported, so that must not vary."""
    for package in ("app", "core"):
        for module in walk_packages(import_module(package).__path__, f"{package}."):
            if not module.name.endswith(("__main__", ".env")):
                import_module(module.name)


def pytest_collection_finish():
    import_all_source()
    # Chapters and their caches last the whole run, so looking for garbage among them is waste.
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


def pytest_sessionfinish():
    # pytest ends by looking for garbage five times, which takes so long that xdist interrupts it.
    gc.freeze()
