"""The benchmark compares like with like. What it times is not asserted."""

import sys
from contextlib import suppress
from functools import cache

import psutil
import pytest
from click.testing import CliRunner

from support.toy import COURSE
from tarea.cli import main
from tarea.errors import TareaError
from tarea.showcase import benchmark
from tarea.showcase.rivals import otter_run
from tarea.showcase.timing import timed


def test_otter_gives_its_sample_the_same_scores(host, monkeypatch):
    def run_once(*arguments):
        """Otter's second run of a notebook would only be for the timing, and is slow."""
        otter = cache(otter_run(*arguments))
        return lambda notebooks: otter(tuple(notebooks))

    monkeypatch.setattr(benchmark, "otter_run", run_once)
    monkeypatch.chdir(COURSE)
    options = ["--count", "3", "--seeds", "1", "--otter-sample", "1"]
    run = CliRunner().invoke(main, ["benchmark", "toy", *options])
    assert "same scores   1 of 1" in run.output and "hidden data" not in run.output
    assert "runs          1.0 a submission, 1 at most" in run.output
    assert run.exit_code == 0 and "MB at the peak" in run.output


@pytest.mark.skipif(sys.platform != "linux", reason="needs setsid")
def test_a_tool_that_hangs_is_stopped_with_its_kernel():
    with pytest.raises(TareaError, match="was stopped after 1 s") as stopped:
        timed(["sh", "-c", "setsid sleep 60 & echo $!; sleep 60"], limit=1)
    with suppress(psutil.NoSuchProcess):
        kernel = psutil.Process(int(str(stopped.value).splitlines()[1]))
        assert kernel.status() == psutil.STATUS_ZOMBIE or not psutil.wait_procs([kernel], 5)[1]
