"""Things that a visitor does on a chapter's page, and what they should then see."""

from playwright.sync_api import expect

from core.chapters import all_chapters
from core.model.examples import examples_of
from core.model.words import words_of
from tests.app.sample_scenarios import address, example

READY = "memory_skill_boundary_ready"
STALE = "evidence_freshness_stale"
NO_SOURCE = "evidence_source_missing"


def field(page, name):
    return page.locator(f'#scenario [name="{name}"]')


def option(page, name, value):
    return page.locator(f'#scenario [name="{name}"][value="{value}"]')


def row_button(page, action):
    """Such as `add:contextData` or `remove:contextData.0`."""
    return option(page, "_do", action)


def open_example(page, live_url, number, name):
    """Where a click on the example leads, in the browser's language."""
    chapter = all_chapters()[number]
    chosen = next(each for each in examples_of(chapter) if each.id == name)
    words = words_of(chapter, page.evaluate("navigator.language")[:2])
    page.goto(f"{live_url}{address(number, words.scenario(chosen))}#challenges")


def open_first_example(page, live_url, number):
    """Outside any challenge, and with the form unfolded."""
    page.goto(live_url + address(number, example(number)))
    unfold(page)


def unfold(page, folds="#fields details"):
    page.locator(folds).evaluate_all("(all) => all.forEach((fold) => (fold.open = true))")


def follow(page, control):
    """Clicks, and waits until the next page has loaded and its scripts have run."""
    with page.expect_event("load"):
        control.click()


def paste(page, text):
    page.click("#import summary")
    page.fill("#_paste", text)
    follow(page, option(page, "_do", "import"))


def expect_code(page, code):
    expect(page.locator("#decision")).to_have_attribute("data-code", code)
