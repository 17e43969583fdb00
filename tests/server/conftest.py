import re

import pytest

from tests.pages import PATIENCE
from tests.server.serving import serving

REFUSAL = re.compile(r"status of (401|404|409|422)|ERR_(FAILED|CONNECTION_REFUSED)")


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("arena"), "--workers", 1) as running:
        yield running


@pytest.fixture
def page(browser):
    problems = []
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: problems.append(error.error.stack))
        # A refusal, or a server that is gone, is logged by the browser and shown by the page.
        context.on("console", lambda said: REFUSAL.search(said.text) or problems.append(said.text))
        context.on("dialog", lambda dialog: dialog.accept())
        yield context.new_page()
    assert problems == []
