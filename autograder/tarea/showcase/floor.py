"""What a submission costs, against the least that it could: its own code once, and the tests."""

import json
import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import chdir, closing, contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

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


class _MeteredHost(ConfiningHost):
    """Adds up the time spent waiting for processes, by what for."""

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
    """Inside the environment: a bundle and some notebooks' paths in, and their costs out."""
    bundle, notebooks = json.load(sys.stdin)
    # On one core, since in a class no other is free to fork and to clear away.
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    with redirect_stdout(sys.stderr):
        measured = _costs(Bundle.model_validate_json(bundle), list(map(Path, notebooks)))
    print(json.dumps(measured))


def _costs(bundle: Bundle, notebooks: Sequence[Path]) -> list[dict[str, Any]]:
    """Once everything is warm. The notebooks run unconfined here, so they must be synthetic."""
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
        measured = []
        # In turns, so that a change in the machine's speed falls on both.
        for upload in uploads:
            host.seconds.clear()
            host.runs, host.forks, started = 0, 0, time.perf_counter()
            is_right = all(question.passed for question in judge.grade(upload).questions)
            seconds = time.perf_counter() - started
            parts = {**host.seconds, "the judge": seconds - sum(host.seconds.values())}
            counts = {"runs": host.runs, "forks": host.forks, "is_right": is_right}
            measured.append({"parts": parts, **counts, **_floor(judge, upload, opening)})
    return measured


def _without_figures(path: Path) -> bytes:
    """Saved figures only become thumbnails for the pages, which this measure leaves aside."""
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell.get("outputs", []).clear()
    return json.dumps(notebook).encode()


def _floor(judge: Judge, upload: dict[str, bytes], opening: dict[str, Any]) -> dict[str, float]:
    """The seconds that the cells after the opening take in this process, and then the tests."""
    namespace, cells = dict(opening), _split(read_work(upload, judge.template).cells)[1]
    started = time.perf_counter()
    _run(cells, namespace)
    student, ran = LocalStudent(namespace), time.perf_counter()
    for cases in judge.cases.values():
        for case in cases:
            case.run(student)
    return {"notebook": ran - started, "tests": time.perf_counter() - ran}


def _split(cells: Sequence[Cell]) -> tuple[Sequence[Cell], Sequence[Cell]]:
    first = next(at for at, cell in enumerate(cells) if ANSWER_TAG in cell.tags)
    return cells[:first], cells[first:]


def _run(cells: Sequence[Cell], namespace: dict[str, Any]) -> None:
    for cell in cells:
        is_ours = START_PATTERN.search(cell.source) or cell.source.startswith("grader.")
        if cell.kind == "code" and ILLUSTRATION_TAG not in cell.tags and not is_ours:
            with redirect_stdout(Sink()), suppress(Exception):
                exec(cell.source, namespace)
