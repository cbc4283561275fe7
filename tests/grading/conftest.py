import pytest

from support.homework import LAB, Homework


@pytest.fixture(scope="session")
def lab(host, tmp_path_factory):
    return Homework(LAB, host, tmp_path_factory.mktemp("lab"), timeout=2)
