"""Time a whole command, and weigh its processes."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tarea.errors import TareaError
from tarea.grading.memory import PeakMemory


@dataclass(frozen=True)
class Timing:
    seconds: float
    # Of the command and all its processes, counting shared pages once. 0 unless it was weighed.
    peak_megabytes: float


def tarea(*arguments: object, weigh: bool = False) -> Timing:
    return timed([sys.executable, "-m", "tarea", *arguments], weigh=weigh)


def grade(what: object, submissions: Path, out: Path, jobs: int, weigh: bool = False) -> Timing:
    """`what` is an assignment's name, an Otter zip, or an nbgrader assignment's folder."""
    return tarea("grade", what, submissions, "--out", out, "--jobs", jobs, weigh=weigh)


def timed(
    arguments: Sequence[object], folder: Path | None = None, weigh: bool = False, **variables: Any
) -> Timing:
    """Weighing the memory takes time from the command, so it is done only where it is compared."""
    words = list(map(str, arguments))
    # Otter and nbgrader call other programs of their environment by name, as if it were activated.
    path = os.pathsep.join([str(Path(words[0]).parent), *os.get_exec_path()])
    env = os.environ | {"PATH": path} | variables
    started = time.perf_counter()
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(words, cwd=folder, env=env, stdout=log, stderr=log) as command,
        PeakMemory(command.pid) if weigh else nullcontext() as peak,
    ):
        if command.wait():
            log.seek(0)
            raise TareaError(f"{' '.join(words[1:4])} failed:\n{log.read()[-2000:]}")
        seconds = time.perf_counter() - started
    return Timing(seconds, peak.megabytes if peak else 0)
