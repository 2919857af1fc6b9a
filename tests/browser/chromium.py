"""Starts the machine's own Chromium, for tests and benchmarks."""

import os
import shutil

from tests.support import lacking

_FLAGS = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]


def launch(playwright):
    # The headless shell draws no window round a page, which is much of the cost of a short test.
    preferred = os.environ.get("PAATRA_TEST_BROWSER", "chromium-headless-shell")
    names = (preferred, "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        lacking("Chromium is not on PATH, and PAATRA_TEST_BROWSER does not name it")
    return playwright.chromium.launch(executable_path=path, args=_FLAGS)
