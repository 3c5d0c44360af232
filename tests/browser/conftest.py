"""A real browser, and a real server for it to visit."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from benchmarks.real_server import real_server

ON_PATH = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
# Playwright knows where these are installed on Windows and macOS.
CHANNELS = ("chrome", "msedge")
# Each new window would load two hidden pages for its address bar, at more cost than our own page.
# This replaces Playwright's list of features, so the rest repeats those that bear on us.
ARGUMENTS = [
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,"
    "AimEnabled,LensOverlay,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,Translate"
]
NO_BROWSER = (
    "The browser tests need Chromium, Chrome or Edge. Install one (on Debian: "
    "`sudo apt install chromium`), or set HARNESS_LAB_TEST_BROWSER to its path."
)
# Generous, because tests share the machine with each other. Only a failure waits this long.
TIMEOUT_MS = 15_000
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def live_url():
    """Such as `http://127.0.0.1:49152`, with no slash at the end."""
    with real_server() as server:
        yield server.url


def launch(chromium):
    """The system's browser, or None. One that is there but does not start is an error."""
    paths = [os.environ.get("HARNESS_LAB_TEST_BROWSER"), *map(shutil.which, ON_PATH)]
    if Path(chromium.executable_path).exists():
        paths.append(chromium.executable_path)
    if path := next(filter(None, paths), None):
        return chromium.launch(executable_path=path, args=ARGUMENTS)
    for channel in CHANNELS:
        try:
            return chromium.launch(channel=channel, args=ARGUMENTS)
        except Error as error:
            if "is not found" not in error.message and "not supported" not in error.message:
                raise
    return None


# Not for the whole session: while Playwright is up, no other test could run an asyncio loop.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = launch(playwright.chromium)
        if browser is None:
            pytest.skip(NO_BROWSER)
        yield browser
        browser.close()


@pytest.fixture
def page_faults():
    """Script errors and Content-Security-Policy violations. Any left here fail the test."""
    faults = []
    yield faults
    assert not faults, "\n".join(faults)


@pytest.fixture
def new_page(browser, page_faults):
    """Opens a page with cookies of its own. Takes the options of Playwright's `new_context`."""
    contexts = []

    def note_violation(message):
        if message.type == "error" and "Content Security Policy" in message.text.replace("-", " "):
            page_faults.append(message.text)

    def open_page(**options):
        context = browser.new_context(**{"locale": "en-US", **options})
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("weberror", lambda fault: page_faults.append(f"Script error: {fault.error}"))
        context.on("console", note_violation)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()
