import gc
import os
import signal
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MPLBACKEND="agg")
# A shell's background job ignores Ctrl-C, and so would the commands that some tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
# The libraries make many objects that last, and the collector would go over them often.
gc.set_threshold(50_000)
settings.register_profile("untimed", deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("untimed")
# Hypothesis borrows constants from whichever of our modules are loaded, so a seeded test would get
# other examples after other tests.
providers._get_local_constants = lambda: providers._local_constants


@pytest.fixture
def no_bytecode(monkeypatch):
    """For a test that builds an environment of its own, most of which it never imports."""
    monkeypatch.setenv("UV_COMPILE_BYTECODE", "0")


@pytest.fixture(scope="session")
def host():
    """One warm, confining parent for the whole run."""
    from tarea.errors import CannotConfine
    from tarea.sandbox.hosts import ConfiningHost

    try:
        with closing(ConfiningHost(())) as host:
            host.prove()
            yield host
    except CannotConfine as why:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(why))


@pytest.fixture(scope="session")
def judges(host):
    """Gives a judge of the toy assignment in the pinned environment. The latest few stay warm."""
    from support import toy
    from tarea.grading.pool import native_judge
    from tarea.records import Options

    warm = {}

    def judge(timeout=10, memory_mb=300):
        key = timeout, memory_mb
        options = Options(timeout=timeout, memory_mb=memory_mb)
        warm[key] = warm.pop(key, None) or native_judge(toy.TOY.bundle, toy.PINS, options)
        if len(warm) > 4:
            warm.pop(next(iter(warm))).close()
        return warm[key]

    yield judge
    for each in warm.values():
        each.close()


@pytest.fixture(scope="session")
def grade(judges):
    """Grades the toy assignment from the sources of a notebook's cells."""
    from support import toy

    def grade(*sources, files=None, **limits):
        return judges(**limits).grade(toy.upload(*sources) | (files or {}))

    return grade


@pytest.fixture(scope="session")
def authors_judges():
    from tarea.authoring.judges import Judges

    with Judges() as judges:
        yield judges
