"""Measure the time and the memory of a whole command."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tarea.errors import TareaError
from tarea.grading.memory import PeakMemory


class Timing(NamedTuple):
    seconds: float
    # The peak memory of the command and all its processes. It is 0 unless it was asked for.
    megabytes: float


def tarea(*arguments: object, memory: bool = False) -> Timing:
    return timed([sys.executable, "-m", "tarea", *arguments], memory=memory)


def grade(what: object, submissions: Path, out: Path, jobs: int, memory: bool = False) -> Timing:
    """Time `tarea grade`. `what` is an assignment's name, an Otter zip or an nbgrader folder."""
    return tarea("grade", what, submissions, "--out", out, "--jobs", jobs, memory=memory)


def timed(
    arguments: Sequence[object],
    folder: Path | None = None,
    *,
    memory: bool = False,
    limit: float | None = None,
    **variables: str,
) -> Timing:
    """Run a command, for at most `limit` seconds. Measuring its `memory` slows it down."""
    words = list(map(str, arguments))
    # Otter and nbgrader call other programs of their environment by name, as if it were activated.
    path = os.pathsep.join([str(Path(words[0]).parent), *os.get_exec_path()])
    env, started = os.environ | {"PATH": path} | variables, time.perf_counter()
    with tempfile.TemporaryFile("w+") as log, ExitStack() as running:
        command = subprocess.Popen(words, cwd=folder, env=env, stdout=log, stderr=log)
        running.enter_context(command)
        peak = running.enter_context(PeakMemory(command.pid)) if memory else None
        if limit:
            # A timeout on `wait` would make it poll, which adds to the time that is measured.
            (timer := threading.Timer(limit, _kill_tree, [command.pid])).start()
            running.callback(timer.cancel)
        status, seconds = command.wait(), time.perf_counter() - started
        if status:
            log.seek(0)
            how = f"was stopped after {limit:g} s" if limit and seconds >= limit else "failed"
            raise TareaError(f"{' '.join(words[1:4])} {how}:\n{log.read()[-2000:]}")
    return Timing(seconds, peak.megabytes if peak else 0)


def _kill_tree(pid: int) -> None:
    """Kill a process and its descendants. A Jupyter kernel leaves its parent's process group."""
    with suppress(psutil.Error):
        for process in [*(root := psutil.Process(pid)).children(recursive=True), root]:
            with suppress(psutil.Error):
                process.kill()
