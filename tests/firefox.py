"""A stock Firefox, which Playwright drives over WebDriver BiDi."""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

# Playwright's own profile already turns off updates, telemetry and safe browsing.
_QUIET = {
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "extensions.blocklist.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.prefetch-next": False,
    "network.trr.mode": 5,  # no DNS over HTTPS
}
_THIN_SCROLLBARS = {"ui.useOverlayScrollbars": 1}  # they take no width, as in headless Chromium


def _dead_end(closed_url):
    """Send all that is left to a port where nothing listens. Loopback addresses bypass a proxy."""
    proxy = urlsplit(closed_url)
    settings = {"type": 1, "allow_bypass": False, "failover_direct": False}
    for scheme in ("http", "ssl"):
        settings |= {scheme: proxy.hostname, f"{scheme}_port": proxy.port}
    return {f"network.proxy.{name}": value for name, value in settings.items()}


@contextmanager
def firefox(closed_url):
    program = shutil.which("firefox")
    assert program, "there is no firefox on the PATH; `make test-firefox` installs one"
    with sync_playwright() as playwright:
        yield playwright.firefox.launch(
            channel="moz-firefox",
            executable_path=program,
            firefox_user_prefs=_QUIET | _THIN_SCROLLBARS | _dead_end(closed_url),
        )
