from contextlib import closing

import pytest

from support import toy
from support.otter_zips import ZipGrader
from tarea.grading.protocol import Setup
from tarea.grading.remote import RemoteJudge
from tarea.records import Options


@pytest.fixture(scope="package")
def grading(host, tmp_path_factory):
    opening = Setup(options=Options(timeout=2, for_staff=True))
    with closing(RemoteJudge.here(toy.PINS, opening)) as judge:
        yield ZipGrader(judge, tmp_path_factory.mktemp("zips"))
