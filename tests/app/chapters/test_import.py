"""Pasting and uploading. The reader's own tests have the many ways to write an object."""

import json

import pytest

from tests.app.sample_scenarios import STALE, example, shown, stale

TYPED = {"task.subject": "Typed, not sent"}


@pytest.fixture
def form(visitor):
    return visitor.get("/chapters/37").form().fill(TYPED)


def test_an_object_from_the_book_fills_the_form(form):
    text = "```js\nassessMemorySkillBoundary({ task: { scope: 'a', }, /* note */ });\n```"
    page = form.fill({"_paste": text}).press("Fill the form")
    assert shown(page) == {"task": {"scope": "a"}}
    assert page.form()["task.scope"] == "a"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_file_fills_the_form(form, encoding):
    scenario = stale() | {"task": example(37)["task"] | {"subject": "审查分馆的开放时间"}}
    text = json.dumps(scenario, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    page = form.attach("_file", text.encode(encoding), "场景.json").press("Fill the form")
    assert (shown(page), page.decision) == (scenario, STALE)


def test_what_was_tidied_is_noted_and_the_page_still_has_its_link(form):
    page = form.fill({"_paste": "{task: {Stop_Condition: 'a', scop: 'b'}}"}).press("Fill the form")
    assert "stopCondition" in page.text("#import-report")
    assert "“scope”" in page.text("#import-report")
    assert page.one("#import").has_attr("open")
    assert page.form().enter().url.endswith(page.one("#scenario")["data-address"] + "#decision")


@pytest.mark.parametrize(
    ("text", "cause"), [("\n{task:\n  {scope: </textarea>", "ine 3"), ("", "Paste an object")]
)
def test_a_failed_import_keeps_the_text_and_the_form(form, text, cause):
    form.fill({"_paste": text})
    page = form.press("Fill the form", 400)
    assert cause in page.text("#import-report")
    assert page.form().values == form.values


@pytest.mark.parametrize("size", [0, 5_000_000])
def test_a_file_that_is_empty_or_too_large_keeps_the_form(form, size):
    page = form.attach("_file", b"x" * size).press("Fill the form", 400)
    assert ("1 MB" in page.text("#import-report")) == bool(size)
    assert page.form().values == form.values


def test_a_pasted_text_past_a_limit_is_named(form):
    text = json.dumps({"task": {"scope": "x" * 2001}})
    report = form.fill({"_paste": text}).press("Fill the form", 400).text("#import-report")
    assert "task.scope" in report
    assert "2,000" in report


def test_another_chapters_object_is_offered_there(form):
    page = form.fill({"_paste": json.dumps(example(5))}).press("Fill the form", 400)
    assert "chapter 5" in page.text("#import-report")
    assert shown(page.click("Open chapter 5")) == example(5)


def test_pasted_text_outlasts_adding_a_row(visitor):
    form = visitor.get("/chapters/5").form().fill({"_paste": "{half: "})
    assert form.press("add:contextData").form()["_paste"] == "{half: "
