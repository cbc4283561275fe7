import pytest

from support.classes import Classroom


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path)
