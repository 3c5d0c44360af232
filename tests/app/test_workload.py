"""Heavy work is bounded, gives way and stops. Processor time is made up, so nothing is timed."""

from contextlib import suppress
from io import BytesIO
from types import SimpleNamespace

import pytest

from app.web import workload
from app.web.workload import Busy, Job, Workload
from core.explain.checkpoint import checkpoint
from tests.app.sample_sets import FILE, LINK, MARKUP
from tests.app.visitor import Visitor

TOKEN = LINK.partition("s=")[2]
SET_PAGES = ["/sets", "/sets/worksheet/A", "/sets/key/B", "/sets/moodle", "/practice/set"]


@pytest.fixture
def clock(monkeypatch):
    """`used` is a request's processor time."""
    clock = SimpleNamespace(used=0, slept=[], monotonic=lambda: 100)
    clock.thread_time, clock.sleep = lambda: clock.used, clock.slept.append
    monkeypatch.setattr(workload, "time", clock)
    return clock


def crowd(monkeypatch):
    monkeypatch.setattr(workload, "HEAVY_SECONDS", 0)
    monkeypatch.setattr(workload, "HEAVY_PLACES", 0)


def jobs(load, count):
    return [Job(load, lambda: False) for _ in range(count)]


def admitted(some):
    passed = 0
    for job in some:
        with suppress(Busy):
            job.checkpoint()
            passed += 1
    return passed


@pytest.mark.parametrize(("used", "expected"), [(0.02, 100), (0.9, 32), (1.1, 4)])
def test_the_more_work_the_fewer_at_once(clock, used, expected):
    some = jobs(Workload(), 100)
    clock.used = used
    assert admitted(some) == expected


def test_a_place_is_free_again_when_its_request_ends(clock):
    first, *others, last = jobs(load := Workload(), 5)
    clock.used = 2
    assert admitted([first, *others, last]) == 4
    load.finish(first)
    assert admitted([last]) == 1


@pytest.mark.parametrize(("heavy", "light", "ratio"), [(1, 0, 0), (4, 0, 3), (1, 1, 2), (4, 1, 11)])
def test_heavy_work_sleeps_for_the_share_of_the_others(clock, heavy, light, ratio):
    some = jobs(load := Workload(), heavy)
    for job in jobs(load, light):
        load.finish(job)
    for clock.used in (0.04, 0.05):
        admitted(some)
    assert clock.slept[-1] == pytest.approx(0.01 * ratio)


@pytest.mark.parametrize("page", SET_PAGES)
def test_work_on_a_set_stops_when_its_client_has_left(app, client, page):
    asked = []
    left = {"waitress.client_disconnected": lambda: asked.append(1) or len(asked) > 1}
    assert client.get(f"{page}?s={TOKEN}", environ_overrides=left).status_code == 503
    assert len(asked) == 2
    assert not app.extensions["workload"].heavy
    # The hook has gone with the request.
    checkpoint()
    assert len(asked) == 2


@pytest.mark.parametrize(("language", "words"), [("en", "busy"), ("zh", "正忙")])
def test_busy_is_said_in_the_readers_language(app, monkeypatch, language, words):
    crowd(monkeypatch)
    page = Visitor(app, headers={"Accept-Language": language}).get(f"/sets?s={TOKEN}", 503)
    assert words in page.text("#error")
    assert page.response.headers["Retry-After"] == "5"


def test_the_api_says_busy_in_json_and_still_decides(client, monkeypatch):
    crowd(monkeypatch)
    address = "/api/chapters/37/decision"
    refused = client.post(f"{address}?explain=1", json={})
    assert (refused.status_code, refused.json["error"]["code"]) == (503, "busy")
    assert refused.headers["Retry-After"] == "5"
    assert client.post(address, json={}).status_code == 200


def test_trying_again_sends_what_was_typed(visitor, monkeypatch):
    form = visitor.get(f"/sets?s={TOKEN}").form("#set").fill({"title": MARKUP})
    with monkeypatch.context() as patch:
        crowd(patch)
        busy = form.enter(503)
    assert busy.form("#again").enter().form("#set")["title"] == MARKUP


def test_a_file_is_asked_for_again(client, monkeypatch):
    monkeypatch.setattr(workload, "MAX_QUEUED", -1)
    page = client.post("/sets", data={"file": (BytesIO(FILE), "week 3.json")})
    assert page.status_code == 503
    assert "Choose week 3.json again" in page.text
