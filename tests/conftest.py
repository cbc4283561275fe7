import os
from contextlib import closing

import pytest

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MPLBACKEND="agg")


@pytest.fixture(scope="session")
def host():
    """One warm, confining parent for the whole run."""
    from tarea.sandbox.hosts import CannotConfine, ConfiningHost

    try:
        with closing(ConfiningHost(())) as host:
            host.prove()
            yield host
    except CannotConfine as why:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(why))


@pytest.fixture(scope="session")
def grade(host):
    """Grades the toy assignment from the sources of a notebook's cells."""
    from support import toy
    from tarea.grading.judge import Judge
    from tarea.records import Options

    def grade(*sources, files=None, timeout=10, memory_mb=300):
        judge = Judge(toy.TOY.bundle, host, Options(timeout=timeout, memory_mb=memory_mb))
        return judge.grade(toy.upload(*sources) | (files or {}))

    return grade
