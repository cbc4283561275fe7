"""What a submission costs, against the least that it could: its functions and the tests."""

import json
import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

from tarea import kit
from tarea.execution.lender import Lender
from tarea.grading.judge import Judge
from tarea.records import Bundle, Options
from tarea.sandbox.hosts import ConfiningHost
from tarea.sandbox.messages import Reply
from tarea.sandbox.process import StudentProcess
from tarea.submission.reading import read_work
from tarealab.calling import Sink
from tarealab.conventions import ILLUSTRATION_TAG, START_PATTERN
from tarealab.student import LocalStudent

# What each request to a process is for. One with no name returns a lent call's result.
_PURPOSES = {
    "load": "processes",
    "outline": "processes",
    "execute": "statements",
    "imprints": "imprints",
    "perform": "calls",
}


class _MeteredHost(ConfiningHost):
    """Adds up the time spent waiting for processes, by what for."""

    def __init__(self) -> None:
        super().__init__(())
        self.seconds: dict[str, float] = defaultdict(float)
        self.started = 0

    def start(self, files: Mapping[str, bytes], memory_mb: int) -> StudentProcess:
        self.started += 1
        with self._charging("processes"):
            process = super().start(files, memory_mb)
        unmetered = process.ask

        def ask(seconds: float, **request: Any) -> Reply:
            with self._charging(_PURPOSES.get(request.get("do", ""), "lent calls")):
                return unmetered(seconds, **request)

        vars(process).update(ask=ask)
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
    here = Path.cwd()
    with (
        closing(_MeteredHost()) as host,
        closing(Lender()) as lender,
        tempfile.TemporaryDirectory() as data,
    ):
        kit.write_files(Path(data), bundle.files)
        os.chdir(data)
        judge = Judge(bundle, host, Options())
        host.prove()
        judge.check_solution()
        try:
            for upload in uploads:
                _tests_alone(judge, upload)
            measured = []
            # In turns, so that a change in the machine's speed falls on both.
            for upload in uploads:
                host.seconds.clear()
                host.started, started = 0, time.perf_counter()
                judge.grade(upload, lender=lender)
                seconds = time.perf_counter() - started
                parts = {**host.seconds, "the judge": seconds - sum(host.seconds.values())}
                floor = _tests_alone(judge, upload)
                measured.append({"parts": parts, "floor": floor, "processes": host.started})
        finally:
            os.chdir(here)
    return measured


def _without_figures(path: Path) -> bytes:
    """Saved figures only become thumbnails for the pages, which this measure leaves aside."""
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        cell.get("outputs", []).clear()
    return json.dumps(notebook).encode()


def _tests_alone(judge: Judge, upload: dict[str, bytes]) -> float:
    namespace: dict[str, Any] = {"__name__": "__main__"}
    with redirect_stdout(Sink()):
        for cell in read_work(upload, judge.template).cells:
            is_ours = START_PATTERN.search(cell.source) or cell.source.startswith("grader.")
            if cell.kind == "code" and ILLUSTRATION_TAG not in cell.tags and not is_ours:
                exec(cell.source, namespace)
    student, started = LocalStudent(namespace), time.perf_counter()
    for cases in judge.cases.values():
        for case in cases:
            case.run(student)
    return time.perf_counter() - started
