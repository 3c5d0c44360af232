import json

import pytest

from core.model.limits import MAX_BYTES
from tests.app.sample_scenarios import READY, STALE, example, stale
from tests.cases import CHAPTERS, cases_of, chapter_id

DECIDE = "/api/chapters/37/decision"


def test_health(client):
    assert client.get("/healthz").json == {"status": "ok"}


def test_each_listed_chapter_has_a_page_and_an_example_to_send(client):
    listed = client.get("/api/chapters").json
    for chapter, entry in zip(CHAPTERS, listed, strict=True):
        assert (entry["number"], entry["page"]) == (chapter.number, f"/chapters/{chapter.number}")
        answer = client.post(entry["decision"], json=entry["example"])
        assert answer.json == chapter.evaluate(example(chapter.number))


@pytest.mark.parametrize("chapter", CHAPTERS, ids=chapter_id)
def test_every_case_gets_the_evaluators_result(client, chapter):
    for data, _expected in cases_of(chapter.number):
        answer = client.post(f"/api/chapters/{chapter.number}/decision", data=json.dumps(data))
        assert (answer.status_code, answer.json) == (200, chapter.evaluate(data))


def test_the_input_is_not_tidied_as_a_paste_is(client):
    scenario = example(37, {"evidence.freshness": "Current"})
    assert client.post(DECIDE, json=scenario).json["code"] == STALE[1]


def test_curls_default_content_type_will_do(client):
    body = json.dumps(example(37) | {"ignored": "&" * 20_000})
    answer = client.post(DECIDE, data=body, content_type="application/x-www-form-urlencoded")
    assert answer.json["code"] == READY[1]


def test_explain_adds_the_trace_and_the_fix(client):
    answer = client.post(f"{DECIDE}?explain=1", json=stale()).json
    assert answer.keys() == {"result", "trace", "fix"}
    assert answer["result"] == client.post(f"{DECIDE}?explain=0", json=stale()).json
    assert answer["fix"]["status"] == "found"
    assert answer["fix"]["set"] == {"evidence.freshness": "current"}


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "code", "cause"),
    [
        ("POST", DECIDE, "", 400, "not_json", "line 1"),
        ("POST", DECIDE, "{task: 1}", 400, "not_json", "column 2"),
        ("POST", DECIDE, '{"a": NaN}', 400, "not_json", "NaN"),
        ("POST", DECIDE, b"\xff", 400, "not_json", "utf-8"),
        ("POST", DECIDE, "[" * 33 + "]" * 33, 413, "too_large", "32 levels"),
        ("POST", DECIDE, "[" * 100_000, 413, "too_large", "32 levels"),
        ("POST", DECIDE, " " * MAX_BYTES + "1", 413, "too_large", "1 MB"),
        ("POST", DECIDE, " " * 10 * MAX_BYTES, 413, "too_large", "1 MB"),
        (
            "POST",
            DECIDE,
            json.dumps({"task": {"scope": "x" * 2001}}),
            413,
            "too_large",
            "task.scope",
        ),
        ("POST", "/api/chapters/99/decision", "{}", 404, "unknown_chapter", "5, 6, 7"),
        ("GET", "/api/nowhere", "", 404, "not_found", "nothing at this address"),
        ("GET", DECIDE, "", 405, "method_not_allowed", "cannot be used"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_errors_are_json_with_a_code_and_a_cause(client, method, path, body, status, code, cause):
    answer = client.open(path, method=method, data=body)
    assert (answer.status_code, answer.json["error"]["code"]) == (status, code)
    assert cause in answer.json["error"]["message"]


def test_a_wrong_method_is_told_the_right_one(client):
    assert "POST" in client.get(DECIDE).allow
