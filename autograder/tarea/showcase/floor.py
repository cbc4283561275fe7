"""What a submission costs, against the least that it could: its functions and the tests."""

import json
import os
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tarea.authoring.build import write_files
from tarea.course.compiling import Assignment
from tarea.execution.lender import Lender
from tarea.grading.judge import Judge
from tarea.grading.pool import ready_judge
from tarea.records import Options
from tarea.submission.reading import read_work
from tarealab.calling import Sink
from tarealab.conventions import ILLUSTRATION_TAG, START_PATTERN
from tarealab.student import LocalStudent


@dataclass(frozen=True)
class Cost:
    """Of one notebook, in seconds."""

    graded: float
    floor: float
    # Whether it was lent a helper of the reference's, which answers from another process.
    lent: bool


def costs(assignment: Assignment, notebooks: Sequence[Path]) -> list[Cost]:
    """Once everything is warm. The notebooks run unconfined here, so they must be synthetic."""
    import matplotlib

    matplotlib.use("agg")
    uploads = [{notebook.name: _without_figures(notebook)} for notebook in notebooks]
    here = Path.cwd()
    with (
        ready_judge(assignment.bundle, Options()) as judge,
        closing(Lender()) as lender,
        tempfile.TemporaryDirectory() as data,
    ):
        write_files(Path(data), assignment.bundle.files)
        os.chdir(data)
        try:
            for upload in uploads:
                _tests_alone(judge, upload)
            measured = []
            # In turns, so that a change in the machine's speed falls on both.
            for upload in uploads:
                started = time.perf_counter()
                result = judge.grade(upload, lender=lender)
                seconds = time.perf_counter() - started
                lent = any(question.lent for question in result.questions)
                measured.append(Cost(seconds, _tests_alone(judge, upload), lent))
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
        for cell in read_work(upload, judge.bundle).cells:
            is_ours = START_PATTERN.search(cell.source) or cell.source.startswith("grader.")
            if cell.kind == "code" and ILLUSTRATION_TAG not in cell.tags and not is_ours:
                exec(cell.source, namespace)
    student, started = LocalStudent(namespace), time.perf_counter()
    for cases in judge.cases.values():
        for case in cases:
            case.run(student)
    return time.perf_counter() - started
