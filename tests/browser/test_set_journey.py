import re

from playwright.sync_api import expect

from tests.app.sample_sets import address, document
from tests.browser.audit import audit
from tests.browser.steps import follow


def test_a_teacher_builds_a_set_adds_their_own_and_prints_it(page, live_url, tmp_path):
    def press(name):
        follow(page, page.get_by_role("button", name=name, exact=True).first)

    page.goto(f"{live_url}/sets")
    audit(page)
    page.check('[name="chapters"][value="37"]')
    page.fill("#count", "4")
    press("Make the set")

    # The links wait while they lack what was typed.
    page.fill("#title", "第三周")
    expect(page.locator("[data-unsaved]")).to_be_visible()
    expect(page.locator("[data-saved]")).to_have_attribute("inert", "")
    press("Move exercise 1 down")
    expect(page.locator("h1")).to_have_text("第三周")
    expect(page.locator("#exercise-2")).to_be_focused()
    expect(page.locator("#exercise-2 .entry")).to_contain_text("Predict")
    page.click("#exercise-2 summary")
    audit(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the set").click()
    assert download.value.suggested_filename == "第三周.json"
    download.value.save_as(tmp_path / "set.json")

    stale = {"kind": "scenario", "chapter": 37, "scenario": document()["exercises"][0]["scenario"]}
    page.goto(address(stale, f"{live_url}/sets/exercise"))
    page.get_by_label("Repair").check()
    page.fill("#prompt", "What would you do first?")
    press("Make the exercise")
    audit(page)
    page.set_input_files("#file", tmp_path / "set.json")
    press("Add to the set")

    follow(page, page.get_by_role("link", name="Worksheet A"))
    expect(page.locator(".task").nth(4)).to_contain_text("What would you do first?")
    audit(page)
    page.emulate_media(media="print")
    expect(page.locator(".site-header")).to_be_hidden()
    expect(page.locator(".above-paper")).to_be_hidden()
    page.emulate_media(media="null")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) <= 3
    follow(page, page.get_by_role("link", name="Key A"))
    expect(page.locator(".answers li").nth(4)).to_contain_text("evidence_freshness_stale")
