"""Things that a visitor does on a chapter's page, and what they should then see."""

from playwright.sync_api import expect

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


def open_example(page, live_url, number, example):
    page.goto(f"{live_url}/chapters/{number}")
    follow(page, page.locator(f'[data-example="{example}"]'))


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
