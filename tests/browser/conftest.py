"""Real browsers, and a real server for them to visit."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.browsers import ON_PATH, launch
from benchmarks.real_server import real_server

# Each new window would load two hidden pages for its address bar, at more cost than our own page.
# This replaces Playwright's list of features, so the rest repeats those that bear on us.
ARGUMENTS = [
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,"
    "AimEnabled,LensOverlay,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,Translate,"
    # With this, each navigation builds a new frame.
    "RenderDocument",
    # A whole Chromium animates its unseen toolbar at each navigation. Pages are not affected:
    # Playwright tells each of them what its test asks for.
    "--force-prefers-reduced-motion",
    "--animation-duration-scale=0",
    "--disable-smooth-scrolling",
    "--disable-gpu",
    "--in-process-gpu",
    # No script here runs long enough to repay its optimising.
    "--js-flags=--no-turbofan --no-maglev",
]
# The same engine without a window around it, which takes less time.
BROWSERS = ("chromium-headless-shell", *ON_PATH)
NO_BROWSER = (
    "The browser tests need Chromium, Chrome or Edge. Install one (on Debian: "
    "`sudo apt install chromium`), or set HARNESS_LAB_TEST_BROWSER to its path."
)
# Playwright's new profile has updates and telemetry off. With no proxy and no look-ups, whatever
# else Firefox would fetch by itself goes nowhere.
FIREFOX_PREFERENCES = {
    "network.captive-portal-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "ui.prefersReducedMotion": 1,
    "ui.caretBlinkTime": 0,
    # A mouse. Without a screen it would report no pointer at all.
    "ui.primaryPointerCapabilities": 6,
    # Spare processes, started for pages that never come.
    "dom.ipc.processPrelaunch.enabled": False,
}
NO_FIREFOX = "This test needs Firefox on the PATH (on Debian: `sudo apt install firefox-esr`)."
# Generous, because tests share the machine with each other. Only a failure waits this long.
TIMEOUT_MS = 15_000
expect.set_options(timeout=TIMEOUT_MS)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("also_in_firefox"):
        metafunc.parametrize("browser", ["chromium", "firefox"], indirect=True)


@pytest.fixture(scope="session")
def server():
    with real_server() as server:
        yield server


@pytest.fixture(scope="session")
def live_url(server):
    """Such as `http://127.0.0.1:49152`, with no slash at the end."""
    return server.url


@pytest.fixture(scope="session")
def teacher_link(server):
    return f"{server.url}/teach?key={server.teacher_key()}"


# Not for the whole session: while Playwright is up, no other test could run an asyncio loop.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def chromium(playwright):
    browser = launch(playwright.chromium, ARGUMENTS, BROWSERS)
    if browser is None:
        pytest.skip(NO_BROWSER)
    yield browser
    browser.close()


@pytest.fixture(scope="package")
def firefox(playwright, tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        pytest.skip(NO_FIREFOX)
    # This channel drives an unpatched Firefox, through WebDriver BiDi. It cannot switch scripts
    # off or emulate media, and ignores a test that asks for either.
    browser = playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=path,
        firefox_user_prefs=FIREFOX_PREFERENCES,
        # It writes there whatever its profile, and as root refuses a home that is another's.
        env=os.environ | {"HOME": str(tmp_path_factory.mktemp("firefox"))},
    )
    yield browser
    browser.close()


@pytest.fixture
def browser(request):
    return request.getfixturevalue(getattr(request, "param", "chromium"))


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
