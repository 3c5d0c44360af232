"""A page that edits have changed piece by piece is the page that the server would send."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import NO_SOURCE, READY, STALE, expect_code, field, option, unfold

SEEN = """() => {
  const tone = (each) => [each.id, getComputedStyle(each).getPropertyValue("--tone")];
  const outline = (node) => node instanceof Element
    ? [node.nodeName, [...node.attributes].map((each) => each.name + "=" + each.value).sort(),
       node.value, ...[...node.childNodes].map(outline)]
    : node.data;
  return [
    ...["cards", "steps"].map((id) => outline(document.getElementById(id))),
    ...[...document.querySelectorAll(".is-marked, .flag, .decide-bar")].map(tone),
  ];
}"""


@pytest.mark.parametrize(
    ("freshness", "source", "code"),
    [("stale", "mine", STALE), ("current", "", NO_SOURCE), ("current", "mine", READY)],
)
def test_edits_leave_what_a_reload_gives(page, live_url, freshness, source, code):
    page.goto(f"{live_url}/chapters/37")
    unfold(page)
    field(page, "task.subject").fill("x" * 2001)
    expect(page.locator("#errors")).to_be_visible()
    field(page, "task.subject").fill("")
    expect_code(page, "task_boundary_missing")
    option(page, "evidence.freshness", freshness).check()
    field(page, "evidence.source").fill(source)
    field(page, "task.subject").fill("hours")
    expect_code(page, code)
    patched = page.evaluate(SEEN)
    page.reload()
    assert page.evaluate(SEEN) == patched
