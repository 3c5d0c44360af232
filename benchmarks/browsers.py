"""Finds and starts the system's browser. For benchmarks and tests."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from playwright.sync_api import Browser, BrowserType, Error

ON_PATH = ("chromium", "chromium-browser", "google-chrome", "microsoft-edge")
# Playwright knows where these are installed on Windows and macOS.
CHANNELS = ("chrome", "msedge")


def launch(
    chromium: BrowserType, arguments: Sequence[str], names: Sequence[str] = ON_PATH
) -> Browser | None:
    """The system's browser, or None. One that is there but does not start is an error."""
    paths = [os.environ.get("HARNESS_LAB_TEST_BROWSER"), *map(shutil.which, names)]
    if Path(chromium.executable_path).exists():
        paths.append(chromium.executable_path)
    if path := next(filter(None, paths), None):
        return chromium.launch(executable_path=path, args=arguments)
    for channel in CHANNELS:
        try:
            return chromium.launch(channel=channel, args=arguments)
        except Error as error:
            if "is not found" not in error.message and "not supported" not in error.message:
                raise
    return None
