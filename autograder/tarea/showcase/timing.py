"""Time a whole command, and weigh its processes."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from tarea.errors import TareaError


@dataclass(frozen=True)
class Timing:
    seconds: float
    # Of the command and all its processes, counting shared pages once. 0 unless it was weighed.
    peak_megabytes: float


def tarea(*arguments: object, weigh: bool = False) -> Timing:
    return timed([sys.executable, "-m", "tarea", *arguments], weigh=weigh)


def grade(what: object, submissions: Path, out: Path, jobs: int, weigh: bool = False) -> Timing:
    """`what` is an assignment's name, or an Otter zip."""
    return tarea("grade", what, submissions, "--out", out, "--jobs", jobs, weigh=weigh)


def timed(arguments: Sequence[object], folder: Path | None = None, weigh: bool = False) -> Timing:
    """Weighing the memory takes time from the command, so it is done only where it is compared."""
    started, peak = time.perf_counter(), 0
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(list(map(str, arguments)), cwd=folder, stdout=log, stderr=log) as command,
        ThreadPoolExecutor(1) as waiter,
    ):
        ended = waiter.submit(lambda: (command.wait(), time.perf_counter()))
        while weigh and not ended.done():
            time.sleep(1)
            peak = max(peak, _memory(command.pid))
        if ended.result()[0]:
            log.seek(0)
            raise TareaError(f"{' '.join(map(str, arguments[1:4]))} failed:\n{log.read()[-2000:]}")
    return Timing(ended.result()[1] - started, peak / 2**20)


def _memory(pid: int) -> int:
    total = 0
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.Error):
                total += process.memory_full_info().pss
    return total
