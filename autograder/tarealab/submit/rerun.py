"""Run a saved notebook in a new process, and collect what it did and its public results."""

import json
import math
import os
import queue
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from tarealab.environment import HEADLESS
from tarealab.feedback.text import tr

_Folders = tuple[Path, Path | None]

_START_SECONDS, _TICK_SECONDS = 300, 0.1
# The grader has its libraries loaded already, so they do not count against its limit.
_LIBRARIES_MB = 200
# The assignment's folder leaves sys.path at once, or unpacked modules would be found in it.
_BOOT = (
    "import sys; sys.path.insert(0, sys.argv[1]); import tarealab; del sys.path[0]; "
    "from tarealab.submit.runner import main; main()"
)


@dataclass
class Rerun:
    """What one run of the notebook did."""

    # For each question: the points lost (`loss`), whether it is `unanswered`, and its `text`.
    verdicts: dict[str, dict[str, Any]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    # The cell that first read each file.
    opened: dict[Path, int] = field(default_factory=dict)
    # The files that it made anew.
    written: set[Path] = field(default_factory=set)
    # What the grader will not have, by cell and by the code of one of `mistakes.LACKS`.
    lacks: dict[tuple[int, str], list[str]] = field(default_factory=dict)

    def is_worse_than(self, other: "Rerun") -> bool:
        def troubles(run: Rerun) -> tuple[float, int]:
            return sum(v["loss"] for v in run.verdicts.values()), len(run.problems + [*run.lacks])

        return troubles(self) > troubles(other)


@dataclass
class Runner:
    python: Path
    # The assignment's folder, which has its tests.
    folder: Path
    language: str
    questions: Sequence[str]
    cells: Sequence[tuple[int, str]]
    packages: Sequence[str]
    # The numbers of the illustration cells, and the questions that are choices.
    illustrations: Sequence[int] = ()
    choices: Sequence[str] = ()
    timeout: float = 30
    memory_mb: int = 2048
    _processes: list[subprocess.Popen[bytes]] = field(default_factory=list)
    _is_stopped: bool = False

    def run(self, folders: Callable[[], AbstractContextManager[_Folders]]) -> Rerun:
        """Run the notebook, and start again without each step that hangs or ends Python.

        `folders` gives each try its working folder, and the folder that it may not leave, if any.
        """
        left_out: dict[str, str] = {}
        while True:
            with folders() as (home, root):
                if outcome := self._try(home, root, left_out):
                    return outcome

    def _try(self, home: Path, root: Path | None, left_out: dict[str, str]) -> Rerun | None:
        """Run it once. If a step hangs or ends Python, add it to `left_out` and return None."""
        outcome = Rerun(problems=list(left_out.values()))
        step: dict[str, Any] = {}
        why = tr(es="cierra Python", en="ends Python")
        for event in self._events(home, root, list(left_out)):
            cell = event.get("cell") or step.get("cell") or 0
            match event:
                case {"step": _}:
                    step = event
                case {"question": name, "verdict": verdict}:
                    outcome.verdicts[name] = verdict
                case {"opened": path}:
                    outcome.opened.setdefault(Path(path), cell)
                case {"written": path}:
                    outcome.written.add(Path(path))
                case {"lacks": str(code), "what": what}:
                    outcome.lacks.setdefault((cell, code), []).append(what)
                case {"failed": True, "what": what}:
                    outcome.problems.append(f"{cell_name(cell)}: {what[:200]}")
                case {"done": True}:
                    return outcome
                case {"stopped": limit}:
                    why = limit
        if self._is_stopped:
            raise KeyboardInterrupt
        name = f"`{step['answer']}`" if "answer" in step else cell_name(step["cell"])
        left_out[step["step"]] = f"{name}: {why}"
        return None

    def stop(self) -> None:
        self._is_stopped = True
        for process in self._processes:
            process.kill()

    def _events(self, home: Path, root: Path | None, left_out: list[str]) -> Iterator[Any]:
        """Start the child process, and yield what it reports until it ends or passes a limit."""
        lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as settings,
            tempfile.TemporaryFile() as errors,
        ):
            request = {
                **{"language": self.language, "questions": self.questions, "cells": self.cells},
                **{"tests": str(self.folder / "tests"), "packages": self.packages},
                **{"illustrations": self.illustrations, "choices": self.choices},
                **{"root": root and str(root), "settings": settings, "left_out": left_out},
            }
            Path(settings, "request").write_text(json.dumps(request), "ascii")
            with Path(settings, "request").open("rb") as given:
                process = subprocess.Popen(
                    [self.python, "-E", "-P", "-X", "utf8", "-c", _BOOT, self.folder],
                    cwd=home,
                    env=os.environ | HEADLESS,
                    stdin=given,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                )
            self._processes.append(process)
            threading.Thread(target=_pass_on, args=(process.stdout, lines), daemon=True).start()
            has_begun, deadline, most_memory = False, time.monotonic() + _START_SECONDS, math.inf
            room = _LIBRARIES_MB + self.memory_mb
            try:
                while not (passed := self._limit_passed(process.pid, deadline, most_memory)):
                    with suppress(queue.Empty):
                        if not (line := lines.get(timeout=_TICK_SECONDS)):
                            break
                        if (event := json.loads(line)).keys() & {"step", "calling"}:
                            if not has_begun:
                                most_memory = _megabytes(process.pid) + room
                            has_begun, deadline = True, time.monotonic() + self.timeout
                        yield event
                else:
                    yield {"stopped": passed}
            finally:
                process.kill()
                process.wait()
            if not has_begun:
                errors.seek(0)
                raise RuntimeError(errors.read().decode(errors="replace").strip().split("\n")[-1])

    def _limit_passed(self, pid: int, deadline: float, most_memory: float) -> str | None:
        if time.monotonic() > deadline:
            seconds = f"{self.timeout:g} s"
            return tr(es=f"no termina en {seconds}", en=f"does not finish in {seconds}")
        if _megabytes(pid) > most_memory:
            size = f"{self.memory_mb} MB"
            return tr(es=f"necesita más de {size} de memoria", en=f"needs over {size} of memory")
        return None


def _megabytes(pid: int) -> float:
    # psutil is imported here, since the zip may be packed by a Python with no libraries.
    with suppress(ImportError):
        import psutil

        with suppress(psutil.Error):
            return psutil.Process(pid).memory_info().rss / 2**20
    return 0


def _pass_on(stream: IO[bytes], lines: queue.SimpleQueue[bytes]) -> None:
    with stream:
        for line in stream:
            # The last line is cut short if the process dies.
            lines.put(line if line.endswith(b"\n") else b"")
    lines.put(b"")


def cell_name(number: int) -> str:
    return tr(es=f"Celda {number}", en=f"Cell {number}")
