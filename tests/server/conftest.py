import pytest

from tests.server.serving import serving


@pytest.fixture(scope="module")
def arena(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("arena")) as running:
        yield running
