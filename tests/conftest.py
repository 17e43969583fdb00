import json
import os
import shutil
import signal
import socket
import time

import pytest
from hypothesis import settings

from doctrine.batch.pool import open_pool
from doctrine.cli.benchmarks.browser import chromium
from tests.commands import run_command
from tests.firefox import firefox
from tests.pages import Watched, has_touch
from tests.seats.fake_provider import KEY, KEY_VARIABLES, URL_VARIABLES, FakeProvider

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# Cloud libraries look for credentials on the network unless told not to; one reads this on import.
os.environ.update(AWS_EC2_METADATA_DISABLED="true", NO_GCE_CHECK="true")
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the tests keep every core busy as it is
_PROVIDERS_VARIABLES = (
    *("ANTHROPIC_", "AZURE_", "GEMINI_", "LLAMACPP_", "OLLAMA_", "OPENAI_", "OPENROUTER_", "VLLM_"),
    *("AWS_", "CLOUD_ML_", "GOOGLE_"),
)

# A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def doctrine(tmp_path):
    """Run the command as a user would, in a scratch folder."""

    def run(*arguments, expect=0, **environment):
        done = run_command(arguments, tmp_path, **{"COLUMNS": "100"} | environment)
        assert "Traceback" not in done.stderr
        assert done.returncode == expect, done.stdout + done.stderr
        return done

    return run


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")


@pytest.fixture(scope="module")
def browser(closed_url):
    """Chromium, or Firefox if DOCTRINE_BROWSER says so, as in `make test-firefox`."""
    name = os.environ.get("DOCTRINE_BROWSER", "chromium")
    if name == "chromium" and shutil.which("chromium") is None:
        pytest.skip("there is no chromium on the PATH")
    with {"chromium": chromium, "firefox": lambda: firefox(closed_url)}[name]() as launched:
        yield launched


@pytest.fixture
def fingers(browser):
    if not has_touch(browser):
        pytest.skip("Playwright cannot touch a page in this browser")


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


@pytest.fixture(scope="session")
def closed_url():
    """An address of our own at which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(autouse=True)
def _no_real_provider(monkeypatch, tmp_path, closed_url):
    """No test may see a real key, server or cache."""
    for name in list(os.environ):
        if name.startswith(_PROVIDERS_VARIABLES) and name != "AWS_EC2_METADATA_DISABLED":
            monkeypatch.delenv(name)
    for name, path in URL_VARIABLES.items():
        monkeypatch.setenv(name, closed_url + path)
    for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "CLOUDSDK_CONFIG"):
        monkeypatch.setenv(name, str(tmp_path / "absent"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("DOCTRINE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user-cache"))


@pytest.fixture
def server(monkeypatch, tmp_path_factory):
    with FakeProvider().serving() as fake:
        google = tmp_path_factory.mktemp("google") / "credentials.json"
        account = {"type": "external_account_authorized_user", "token_url": f"{fake.url}/token"}
        secrets = dict.fromkeys(("client_id", "client_secret", "refresh_token"), "made-up")
        google.write_text(json.dumps(account | secrets))
        variables = {
            **{name: fake.url + path for name, path in URL_VARIABLES.items()},
            **dict.fromkeys(KEY_VARIABLES, KEY),
            "AWS_REGION": "us-east-1",
            "CLOUD_ML_REGION": "global",
            "ANTHROPIC_VERTEX_PROJECT_ID": "p",
            "GOOGLE_CLOUD_PROJECT": "p",
            "GOOGLE_APPLICATION_CREDENTIALS": str(google),
        }
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        monotonic = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: monotonic() + fake.skipped)
        yield fake


@pytest.fixture(scope="module")
def pool():
    with open_pool(2) as opened:
        yield opened
