from contextlib import closing

import pytest

from support import toy
from support.otter_zips import Desk
from tarea.grading.protocol import Opening
from tarea.grading.remote import RemoteJudge
from tarea.records import Options


@pytest.fixture(scope="package")
def desk(host, tmp_path_factory):
    opening = Opening(options=Options(timeout=2, for_staff=True))
    with closing(RemoteJudge.here(toy.PINS, opening)) as judge:
        yield Desk(judge, tmp_path_factory.mktemp("zips"))
