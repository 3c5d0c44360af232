import re

import pytest

from tests.app.sample_scenarios import STALE, address, example, shown, stale
from tests.app.visitor import Visitor

CHINESE = {"Accept-Language": "zh-CN,zh;q=0.9,en;q=0.8"}


def language_of(page):
    return page.html.html["lang"].partition("-")[0]


def is_chinese(text):
    return bool(re.search("[\u4e00-\u9fff]", text))


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("zh-CN,zh;q=0.9,en;q=0.8", "zh"),
        ("zh-CN,en;q=0.8", "zh"),
        ("ZH-tw", "zh"),
        ("fr,zh;q=0.5,en;q=0.4", "zh"),
        ("en-GB,zh;q=0.9", "en"),
        ("zh;q=0.1,en", "en"),
        ("zh;q=0", "en"),
        ("fr, *;q=0.5", "en"),
        (";;q=x,", "en"),
        ("", "en"),
    ],
)
def test_the_browsers_preference_is_followed(visitor, header, language):
    page = visitor.get("/nowhere", 404, headers={"Accept-Language": header})
    assert language_of(page) == language
    assert is_chinese(page.text("#error")) == (language == "zh")
    assert "Accept-Language" in page.response.vary


def test_examples_and_the_forms_messages_are_chinese_too(app):
    form = Visitor(app, headers=CHINESE).get("/chapters/5").form()
    assert is_chinese(form["taskBrief.goal"])
    message = form.fill({"contextData.0.source": "长" * 2001}).enter(400).text("#fields .error")
    assert is_chinese(message)
    assert "limit" not in message


def test_the_switch_keeps_the_scenario_and_is_remembered_in_a_cookie_of_our_own(app):
    visitor = Visitor(app, headers=CHINESE)
    page = visitor.get(address(37, stale())).click("English")
    assert (language_of(page), page.decision, shown(page)) == ("en", STALE, stale())
    assert visitor.client.get_cookie("harness_lab_lang").value == "en"
    assert language_of(visitor.get("/")) == "en"
    assert language_of(visitor.get("/?lang=klingon")) == "en"


def test_another_apps_cookies_change_nothing(visitor):
    for name in ("session", "lang", "language"):
        visitor.client.set_cookie(name, "zh")
    page = visitor.get("/")
    assert language_of(page) == "en"
    assert "Set-Cookie" not in page.response.headers


def test_the_switch_keeps_a_form_that_has_no_link(visitor):
    refused = visitor.get("/chapters/37").form().fill({"task.scope": "x" * 2001}).enter(400)
    page = refused.click("中文", 400)
    assert (language_of(page), page.form()["task.scope"]) == ("zh", "x" * 2001)


@pytest.mark.parametrize("end", ["/guess", "/share"])
def test_the_switch_keeps_the_scenario_on_other_pages(visitor, end):
    before = visitor.get(address(37, stale(), end))
    after = before.click("中文")
    assert (language_of(after), after.token) == ("zh", before.token)


def test_deciding_keeps_the_language_without_cookies(app):
    visitor = Visitor(app)
    visitor.client = app.test_client(use_cookies=False)
    page = visitor.get(address(37, example(37)) + "&lang=zh").form().enter()
    assert language_of(page) == "zh"


def test_a_live_update_in_an_old_tab_does_not_change_the_choice(client):
    assert "Set-Cookie" not in client.post("/chapters/37/update?lang=zh").headers
