"""Profile the grading of a submission, and compare it with the floor.

The floor is the least that grading could cost: the notebook's cells once and then the tests, in
one warm process.
"""

import json
import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import chdir, closing, contextmanager, redirect_stdout, suppress
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from tarea import kit
from tarea.grading.judge import Judge
from tarea.markup import ANSWER_TAG
from tarea.records import Bundle, Cell, Options
from tarea.sandbox.hosts import ConfiningHost, Files, Opening
from tarea.sandbox.messages import Reply
from tarea.sandbox.process import StudentProcess
from tarea.submission.reading import read_work
from tarealab.conventions import ILLUSTRATION_TAG, START_PATTERN
from tarealab.rpc.student import LocalStudent
from tarealab.runtime.calling import Sink

# What each request to a process is for.
_PURPOSES = {"load": "processes", "perform": "calls", "lend": "loans"}


class _Cost(NamedTuple):
    """The cost of one notebook. All times are in seconds."""

    # The time that grading took, by what it was spent on.
    parts: dict[str, float]
    # The floor: the time of the cells after the supplied opening, and that of the tests.
    cells: float
    tests: float
    runs: int
    forks: int
    is_right: bool


class _MeteredHost(ConfiningHost):
    """A host that adds up the time spent waiting for its processes, by purpose."""

    def __init__(self) -> None:
        super().__init__(())
        self.seconds: dict[str, float] = defaultdict(float)
        self.runs = self.forks = 0

    def start(self, files: Files, memory_mb: int, opening: Opening | None = None) -> StudentProcess:
        self.runs += 1
        with self._charging("processes"):
            return self._metered(super().start(files, memory_mb, opening))

    def _metered(self, process: StudentProcess) -> StudentProcess:
        unmetered_ask, unmetered_fork = process.ask, process.fork

        def ask(seconds: float, **request: Any) -> Reply:
            if request.get("do") == "fork":
                return unmetered_ask(seconds, **request)
            with self._charging(_PURPOSES.get(request.get("do", "perform"), "statements")):
                return unmetered_ask(seconds, **request)

        def fork() -> StudentProcess | None:
            self.forks += 1
            with self._charging("processes"):
                copy = unmetered_fork()
            return copy and self._metered(copy)

        vars(process).update(ask=ask, fork=fork)
        return process

    @contextmanager
    def _charging(self, purpose: str) -> Iterator[None]:
        started = time.perf_counter()
        try:
            yield
        finally:
            self.seconds[purpose] += time.perf_counter() - started


def main() -> None:
    """Read a bundle and some notebooks' paths from the input, and print what they cost."""
    bundle, notebooks = json.load(sys.stdin)
    # It keeps to one core, since in a real class no other is free to start and end processes.
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    with redirect_stdout(sys.stderr):
        costs = list(_costs(Bundle.model_validate_json(bundle), list(map(Path, notebooks))))
    print(f"  a submission  {_against_the_floor(costs)}")
    if right := [cost for cost in costs if cost.is_right]:
        print(f"  if all right  {_against_the_floor(right)}")
    purposes = dict.fromkeys(purpose for cost in costs for purpose in cost.parts)
    spent = (f"{p} {1000 * fmean(c.parts.get(p, 0) for c in costs):.0f}" for p in purposes)
    print(f"  ms spent on   {', '.join(spent)}")
    runs, forks = [cost.runs for cost in costs], fmean(cost.forks for cost in costs)
    print(f"  runs          {fmean(runs):.1f} a submission, {max(runs)} at most; {forks:.1f} forks")
    print(f"  the slowest   {max(sum(cost.parts.values()) for cost in costs):.1f} s")


def _against_the_floor(costs: Sequence[_Cost]) -> str:
    graded = 1000 * fmean(sum(cost.parts.values()) for cost in costs)
    cells, tests = 1000 * fmean(c.cells for c in costs), 1000 * fmean(c.tests for c in costs)
    return (
        f"{graded:.0f} ms, of which its cells once are {cells:.0f} and the tests {tests:.0f}: "
        f"{graded - cells - tests:+.0f} ms (mean of {len(costs)})"
    )


def _costs(bundle: Bundle, notebooks: Sequence[Path]) -> Iterator[_Cost]:
    """Each notebook's cost once all is warm. They run unconfined, so they must be synthetic."""
    import matplotlib

    matplotlib.use("agg")
    uploads = [{notebook.name: _without_figures(notebook)} for notebook in notebooks]
    with closing(_MeteredHost()) as host, tempfile.TemporaryDirectory() as data, chdir(data):
        kit.write_files(Path(data), bundle.files | bundle.hidden_files)
        judge = Judge(bundle, host, Options())
        host.prove()
        judge.check_solution()
        opening: dict[str, Any] = {"__name__": "__main__"}
        _run(_split(next(iter(bundle.templates.values())))[0], opening)
        _floor(judge, uploads[0], opening)
        # Grading and the floor take turns, so that a change in the machine's speed affects both.
        for upload in uploads:
            host.seconds.clear()
            host.runs, host.forks, started = 0, 0, time.perf_counter()
            is_right = all(question.passed for question in judge.grade(upload).questions)
            seconds = time.perf_counter() - started
            parts = {**host.seconds, "the judge": seconds - sum(host.seconds.values())}
            yield _Cost(parts, *_floor(judge, upload, opening), host.runs, host.forks, is_right)


def _without_figures(path: Path) -> bytes:
    """The notebook without its outputs. They only feed the pages, which are not measured here."""
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell.get("outputs", []).clear()
    return json.dumps(notebook).encode()


def _floor(judge: Judge, upload: dict[str, bytes], opening: dict[str, Any]) -> tuple[float, float]:
    """The seconds that the cells after the opening take in this process, and then the tests."""
    namespace, cells = dict(opening), _split(read_work(upload, judge.template).cells)[1]
    started = time.perf_counter()
    _run(cells, namespace)
    student, ran = LocalStudent(namespace), time.perf_counter()
    for cases in judge.cases.values():
        for case in cases:
            case.run(student)
    return ran - started, time.perf_counter() - ran


def _split(cells: Sequence[Cell]) -> tuple[Sequence[Cell], Sequence[Cell]]:
    """The supplied opening, and the cells from the first question on."""
    first = next(at for at, cell in enumerate(cells) if ANSWER_TAG in cell.tags)
    return cells[:first], cells[first:]


def _run(cells: Sequence[Cell], namespace: dict[str, Any]) -> None:
    for cell in cells:
        is_ours = START_PATTERN.search(cell.source) or cell.source.startswith("grader.")
        if cell.kind == "code" and ILLUSTRATION_TAG not in cell.tags and not is_ours:
            with redirect_stdout(Sink()), suppress(Exception):
                exec(cell.source, namespace)
