import os
import shutil
import signal
import subprocess
import sys
import threading

import pytest
from hypothesis import settings

from doctrine.batch.pool import open_pool
from doctrine.bench.browser import chromium
from doctrine.seats.policy import PRESETS
from tests.pages import Watched
from tests.seats.fake_provider import KEY, FakeProvider

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def doctrine(tmp_path):
    """Run the command as a user would, in a scratch folder."""

    def run(*arguments, expect=0, **environment):
        done = subprocess.run(
            [sys.executable, "-m", "doctrine", *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | {"COLUMNS": "100"} | environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert "Traceback" not in done.stderr
        assert done.returncode == expect, done.stdout + done.stderr
        return done

    return run


@pytest.fixture(scope="module")
def browser():
    if shutil.which("chromium") is None:
        pytest.skip("there is no chromium on the PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture
def watch(browser):
    """Open viewer pages. A console message, an exception or a request fails the test."""
    pages = []

    def open_page(path, address="", **settings):
        pages.append(Watched(browser, path, address, **settings))
        return pages[-1]

    yield open_page
    for page in pages:
        page.close()
    assert [problem for page in pages for problem in page.problems] == []


@pytest.fixture(autouse=True)
def _no_real_provider(monkeypatch, tmp_path):
    """No test may see a real key, server, proxy or cache."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC_", "OPENAI_", "OPENROUTER_", "OLLAMA_", "LLAMACPP_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("DOCTRINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user-cache"))


@pytest.fixture
def server(monkeypatch):
    with FakeProvider() as fake:
        threading.Thread(target=fake.serve_forever, args=[0.01], daemon=True).start()
        for name, preset in PRESETS.items():
            monkeypatch.setenv(
                preset.url_variable, fake.url + ("" if name == "anthropic" else "/v1")
            )
            if preset.key_variable:
                monkeypatch.setenv(preset.key_variable, KEY)
        yield fake
        fake.closing.set()
        fake.shutdown()
    assert fake.breaches == []


@pytest.fixture(scope="module")
def pool():
    with open_pool(2) as opened:
        yield opened
