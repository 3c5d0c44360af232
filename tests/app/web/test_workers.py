"""The pool, with real processes; and what a request is told when its job is not done."""

import os
import subprocess
import sys
import threading
import time
from io import BytesIO

import psutil
import pytest

from app import create_app
from app.classroom.judging import result_by_a_worker
from app.web import workers
from app.web.i18n import _, speaking
from benchmarks.real_server import ROOT
from tests.app.sample_sets import FILE, LINK, MARKUP
from tests.app.visitor import Visitor
from tests.app.web import jobs

TOKEN = LINK.partition("s=")[2]
SET_PAGES = ["/sets", "/sets/worksheet/A", "/sets/key/B", "/sets/moodle", "/practice/set"]


def test_a_job_runs_in_another_process_in_the_readers_language(real_workers):
    assert workers.run(os.getpid) != os.getpid()
    with speaking("zh"):
        assert workers.run(_, "Try again") == _("Try again") != "Try again"
    with pytest.raises(ValueError, match="nine"):
        workers.run(int, "nine")


def test_a_job_past_its_time_is_stopped(real_workers):
    with pytest.raises(workers.TooSlow):
        workers.run(time.sleep, 600, seconds=0.2)
    assert workers.run(abs, -1) == 1


@pytest.mark.parametrize(("job", "error"), [(jobs.die, workers.Busy), (jobs.fail_oddly, TypeError)])
def test_a_job_that_fails_badly_costs_no_other(real_workers, tmp_path, job, error):
    other = workers.start(jobs.held, tmp_path / "go")
    with pytest.raises(error):
        workers.run(job)
    (tmp_path / "go").touch()
    assert workers.result_of(other) == "ok"


def test_an_idle_worker_that_is_killed_is_replaced(real_workers):
    worker = psutil.Process(workers.run(os.getpid))
    worker.kill()
    while worker.is_running():
        time.sleep(0.02)
    time.sleep(0.2)
    assert {workers.run(abs, -1) for _turn in range(10)} == {1}


def test_judging_goes_on_after_a_worker_has_died_with_the_pools_lock(real_workers, monkeypatch):
    monkeypatch.setattr(workers, "LOCK_SECONDS", 0.2)
    monkeypatch.setattr(workers, "_pool", None)
    with pytest.raises(workers.Busy):
        workers.run(jobs.die_with_the_pools_lock)
    stuck = workers._pool
    try:
        assert result_by_a_worker(jobs.lock_seconds) == 0.2
        assert workers._pool is not stuck
    finally:
        workers._pool.stop()
        workers._pool.join()


def test_a_script_that_serves_the_lab_is_not_run_again_by_its_workers(tmp_path):
    (script := tmp_path / "serve.py").write_text(
        "from app import create_app\n"
        "print(create_app().test_client().get('/sets/ready/37').status_code)\n"
    )
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, script], env=env, capture_output=True, timeout=120)
    assert (done.stdout.split(), done.stderr) == ([b"303"], b"")


def test_a_page_from_a_worker_is_the_page_that_the_web_process_would_make(real_workers):
    config = {"BASE_URL": "https://school.example/lab"}
    clients = [create_app(config | {"IN_WORKER": here}).test_client() for here in (False, True)]
    for address in (f"/lab/sets?lang=zh&s={TOKEN}", "/lab/sets/key/A?s=cut"):
        forwarded, direct = (client.get(address) for client in clients)
        assert (forwarded.status, forwarded.text) == (direct.status, direct.text)
        assert sorted(forwarded.headers.keys()) == sorted(direct.headers.keys())


def fill_the_queue(monkeypatch):
    monkeypatch.setattr(workers, "_queue", threading.Semaphore(0))


@pytest.mark.parametrize("page", SET_PAGES)
def test_work_on_a_set_needs_a_worker(client, monkeypatch, page):
    fill_the_queue(monkeypatch)
    assert client.get(f"{page}?s={TOKEN}").status_code == 503


def test_a_chapter_and_the_api_never_wait_for_a_worker(visitor, client, monkeypatch):
    fill_the_queue(monkeypatch)
    assert visitor.get("/chapters/37").form().enter().decision
    assert client.post("/api/chapters/37/decision?explain=1", json={}).status_code == 200


@pytest.mark.parametrize(("language", "words"), [("en", "busy"), ("zh", "正忙")])
def test_busy_is_said_in_the_readers_language(app, monkeypatch, language, words):
    fill_the_queue(monkeypatch)
    page = Visitor(app, headers={"Accept-Language": language}).get(f"/sets?s={TOKEN}", 503)
    assert words in page.text("#error")
    assert page.response.headers["Retry-After"] == "5"


def test_trying_again_sends_what_was_typed(visitor, monkeypatch):
    form = visitor.get(f"/sets?s={TOKEN}").form("#set").fill({"title": MARKUP})
    with monkeypatch.context() as patch:
        fill_the_queue(patch)
        busy = form.enter(503)
    assert busy.form("#again").enter().form("#set")["title"] == MARKUP


def test_a_file_is_asked_for_again(client, monkeypatch):
    fill_the_queue(monkeypatch)
    page = client.post("/sets", data={"file": (BytesIO(FILE), "week 3.json")})
    assert page.status_code == 503
    assert "Choose week 3.json again" in page.text


def test_a_job_that_took_too_long_says_so(visitor, monkeypatch):
    def too_slow(_started):
        raise workers.TooSlow

    monkeypatch.setattr(workers, "result_of", too_slow)
    assert "took too long" in visitor.get(f"/sets?s={TOKEN}", 503).text("#error")
