"""What a visitor does in Chromium, the same for the lab and each peer."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import click
from playwright.sync_api import Browser, Page, sync_playwright

from .browsers import launch
from .peer_apps import form
from .peer_servers import Product
from .real_server import HOST

ARGUMENTS = [
    # Any other host fails at once, so nobody waits for a font or a CDN.
    f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {HOST}",
    "--no-proxy-server",
    # A new window would load hidden pages for its address bar while ours is being timed.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,HttpsUpgrades,MediaRouter,"
    "AimEnabled,LensOverlay,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,Translate",
]
STOPWATCH = Path(__file__).with_name("peer_stopwatch.js")
READY = "memory_skill_boundary_ready"
STALE = "evidence_freshness_stale"
OTHER_PROJECT = "evidence_scope_cross_project"
# Long enough for a page to finish what it does after loading, and after an edit.
SETTLE_MS = 1000
PAUSE_MS = 250


class Edit(NamedTuple):
    """Milliseconds until the page holds the new card, and until it has painted it."""

    changed: float
    painted: float


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        if not (browser := launch(playwright.chromium, ARGUMENTS)):
            raise click.ClickException("Install Chromium, or set HARNESS_LAB_TEST_BROWSER.")
        with closing(browser):
            yield browser


@contextmanager
def new_page(browser: Browser, product: Product | None) -> Iterator[Page]:
    """With an empty cache and no cookies. Without a product, any page counts as usable."""
    fields = form.FIELDS if product else []
    expected = {
        "card": product.card if product else "body",
        "code": READY if product else "",
        "texts": [form.first_text(field) for field in fields if not form.options(field)],
        "choices": sum(bool(form.options(field)) for field in fields),
    }
    context = browser.new_context(locale="en-US", viewport={"width": 1280, "height": 800})
    with closing(context):
        context.add_init_script(f"({STOPWATCH.read_text('utf-8')})({json.dumps(expected)})")
        page = context.new_page()
        page.wait_for_timeout(SETTLE_MS)
        yield page


def first_visit(page: Page, url: str) -> float:
    """Milliseconds from the start of navigation until the filled form and its card are painted."""
    page.goto(url, wait_until="commit")
    [usable] = page.evaluate("stopwatch.read()")
    page.wait_for_timeout(SETTLE_MS)
    return float(usable)


def first_visit_bytes(page: Page, url: str) -> int:
    """All that is received until the page has settled: headers, bodies as sent, socket messages."""
    sizes: list[int] = []

    def note_message(event: dict[str, Any]) -> None:
        # A binary message is reported in base64.
        message = event["response"]
        sizes.append(len(message["payloadData"]) * (3 if message["opcode"] == 2 else 4) // 4)

    session = page.context.new_cdp_session(page)
    session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    session.on("Network.webSocketFrameReceived", note_message)
    session.send("Network.enable")
    first_visit(page, url)
    return sum(sizes)


def clicks(page: Page, pairs: int) -> Iterator[Edit]:
    """Marks the evidence as stale, then as current again. The clock starts as the button rises."""
    for value, code in (("stale", STALE), ("current", READY)) * pairs:
        page.locator("label:has([type=radio])", has_text=value).hover()
        page.mouse.down()
        _expect(page, "pointerup", code)
        page.mouse.up()
        yield Edit(*page.evaluate("stopwatch.read()"))


def keys(page: Page, pairs: int) -> Iterator[Edit]:
    """Adds a letter to the task's scope, then deletes it. The clock starts as the key falls."""
    page.get_by_role("textbox", name="Scope").first.click()
    page.keyboard.press("End")
    for key, code in (("x", OTHER_PROJECT), ("Backspace", READY)) * pairs:
        _expect(page, "keydown", code)
        page.keyboard.down(key)
        edit = Edit(*page.evaluate("stopwatch.read()"))
        page.keyboard.up(key)
        yield edit


def _expect(page: Page, event: str, code: str) -> None:
    page.evaluate("([event, code]) => stopwatch.expect(event, code)", [event, code])
    page.wait_for_timeout(PAUSE_MS)
