"""Headless Chromium, for the viewer's benchmark and its tests."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from doctrine._util.extras import needing_extra
from doctrine.errors import UsageError

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


@contextmanager
def chromium() -> Iterator["Browser"]:
    with needing_extra("bench", "Driving a browser"):
        from playwright.sync_api import sync_playwright
    program = shutil.which("chromium")
    if program is None:
        raise UsageError("This needs a browser: install Chromium, as `chromium` on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_OFFLINE)
