import pytest

from doctrine.batch.warm import close_warm_pools
from tests.exam.exams import write_quick_suite


@pytest.fixture
def quick(tmp_path):
    return write_quick_suite(tmp_path)


@pytest.fixture(scope="module", autouse=True)
def _no_workers_left():
    yield
    close_warm_pools()
