"""Links, QR codes, files and guessing."""

import io
import json
from urllib.parse import quote, urlsplit

import pytest
import segno

from app import create_app
from core.formats import links
from tests.app.sample_scenarios import READY, STALE, address, example, noise, shown, stale, token_of
from tests.app.visitor import Visitor

# Made by the first release. They must open for ever.
VERSION_1_SCENARIO = (
    "1eJyrVsrOzEtRslIqTk7NSyzKzFfSUUrOSCwoSS1SsjI210GIW1UrlSQWZ4Po4tKkrNTkEqCup-sWPpu_VOHD_IkrH"
    "zX0fpjfv1qptrYWABWSIoAz"
)
VERSION_1_COMPARISON = (
    "1eJxti7EOgCAMBf_lzWwOJvwNlhoJsW0oiQPh38Xd6Ya7G6hFMiJIb0utuAoC6ErWuSFue4ATyzKKONCT149Oarwu0"
    "QdzBlgR4fxXHHxq4xXNF6H5JH4z"
)


def test_a_version_1_scenario_link_opens(visitor):
    page = visitor.get(f"/chapters/37?s={VERSION_1_SCENARIO}")
    assert page.form()["task.subject"] == "审查 👩‍🏫"
    assert page.decision[1] == "task_boundary_missing"


def test_a_version_1_comparison_link_opens(visitor):
    page = visitor.get(f"/chapters/37?s={VERSION_1_COMPARISON}")
    assert page.form()["task.scope"] == "now"
    assert page.text("#differences [data-path='task.scope']").endswith("before now")


def test_deciding_lands_on_a_link_that_opens_on_any_copy(visitor):
    page = (
        visitor.get(address(37, example(37)))
        .form()
        .fill({"task.subject": "审查 👩‍🏫"})
        .press("Decide")
    )
    link = page.one("#link")["value"]
    assert page.url == f"{link}#decision"
    assert link[-1].isalnum()
    elsewhere = Visitor(create_app()).get(link)
    assert (elsewhere.form()["task.subject"], elsewhere.decision) == ("审查 👩‍🏫", READY)


@pytest.mark.parametrize("tail", [quote("。"), ").", "&from=singlemessage", "?from=timeline"])
def test_a_link_opens_with_something_stuck_to_it(visitor, tail):
    assert visitor.get(address(37, stale()) + tail).decision == STALE


@pytest.mark.parametrize("page", ["", "/share", "/guess"])
def test_a_cut_link_is_refused(visitor, page):
    whole = address(37, stale(), page)
    for cut in (whole[:-1], whole[:200], whole.partition("=")[0]):
        assert "cut off or damaged" in visitor.get(cut, 400).text("#error")


@pytest.mark.parametrize(
    "document",
    [
        {"kind": "scenario", "chapter": 5, "scenario": {}},
        {"kind": "scenario", "chapter": 37},
        {"kind": "comparison", "chapter": 37, "scenario": {}},
        {"kind": "set", "chapter": 37, "scenario": {}},
    ],
)
def test_a_link_to_something_else_never_shows_a_scenario(visitor, document):
    assert "damaged" in visitor.get(f"/chapters/37?s={links.encode(document)}", 400).text("#error")


def test_a_link_from_a_later_release_says_to_update(visitor):
    assert "newer" in visitor.get(f"/chapters/37?s=2{VERSION_1_SCENARIO[1:]}", 400).text("#error")


def test_the_share_page_has_both_links_each_with_its_qr_code(visitor):
    page = visitor.get(address(37, stale())).click("QR code")
    shared = [box["value"] for box in page.all(".copy input")]
    assert shared == [f"http://localhost{address(37, stale(), end)}" for end in ("", "/guess")]
    for link, image in zip(shared, page.all("img.qr"), strict=True):
        expected = io.BytesIO()
        code = segno.make_qr(link, error="L", mask=2)
        code.save(expected, kind="svg", light="white", omitsize=True, xmldecl=False)
        response = visitor.get(image["src"]).response
        assert (response.mimetype, response.data) == ("image/svg+xml", expected.getvalue())


def test_a_longer_link_loses_its_qr_code_and_then_gets_a_warning(visitor):
    def sharing(length):
        return visitor.get(address(37, example(37, {"task.subject": noise(length)}), "/share"))

    dense, long = sharing(1000), sharing(2000)
    assert not dense.all("img.qr")
    assert "chat apps may cut it" not in dense.text()
    assert "chat apps may cut it" in long.text()
    assert "chat apps may cut it" in long.follow(long.one(".crumb a")).text("#decision")


@pytest.mark.parametrize(
    ("path", "cause"),
    [("", "own pages"), (".example.org/", "own pages"), ("/" + "a" * 1000, "too long")],
    ids=["nothing", "another host", "too long"],
)
def test_a_qr_code_is_refused_with_its_cause(visitor, path, cause):
    assert cause in visitor.get(f"/qr.svg?to={path}", 400).text("#error")


def test_the_download_is_the_scenario_as_readable_json(visitor):
    scenario = example(37, {"task.subject": "审查", "task.scope": "half \ud83d"})
    response = visitor.get(address(37, scenario)).click("Download JSON").response
    assert json.loads(response.data) == scenario
    assert '\n    "subject": "审查"' in response.text
    disposition = response.headers["Content-Disposition"]
    assert disposition == 'attachment; filename="chapter-37-scenario.json"'


def test_the_guess_page_holds_no_answer(visitor):
    def without_the_scenario(scenario):
        page = visitor.get(address(37, scenario, "/guess"))
        shown = page.one(".scenario")
        assert "Notice from the branch" in shown.get_text()
        return str(page.html).replace(str(shown), "").replace(token_of(37, scenario), "")

    assert without_the_scenario(stale()) == without_the_scenario(example(37))


@pytest.mark.parametrize(("guess", "right"), [(STALE[1], "true"), (READY[1], "false")])
def test_a_guess_is_marked_and_shows_the_card(visitor, guess, right):
    asked = visitor.get(address(37, stale())).click("Share as a guess").click("See it")
    assert urlsplit(asked.url).path == "/chapters/37/guess"
    page = asked.form("main form").fill({"guess": guess}).enter()
    assert (page.one(".mark")["data-right"], page.decision) == (right, STALE)
    assert page.broken_references() == []
    assert shown(page.click("Open in chapter 37")) == stale()


def test_a_guess_that_is_no_outcome_shows_nothing(visitor):
    assert not visitor.get(address(37, stale(), "/guess") + "&guess=x").all("#decision")
