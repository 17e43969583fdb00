import pytest

from tests.exam.exams import write_quick_suite


@pytest.fixture
def quick(tmp_path):
    return write_quick_suite(tmp_path)
