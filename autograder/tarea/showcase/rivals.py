"""Run Otter and nbgrader themselves, with their kernel in a given Python, for their scores."""

import json
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tarea.kit import write_files
from tarea.showcase.timing import timed

# A rival takes submissions, and gives each one's scores by question.
Rival = Callable[[Sequence[Path]], list[dict[str, float]]]

# Stock `otter run` can hang for ever, so a rival gets this many seconds for each submission.
TIME_LIMIT = 300


def otter_run(autograder: Path, python: Path, jobs: int) -> Rival:
    def scores(notebook: Path) -> dict[str, float]:
        with tempfile.TemporaryDirectory() as out:
            command = python, "-m", "otter", "run", "-a", autograder, "-o", out, notebook
            timed(command, limit=TIME_LIMIT)
            tests = json.loads(Path(out, "results.json").read_bytes())["tests"]
        return {test["name"]: float(test["score"]) for test in tests if "score" in test}

    return lambda notebooks: list(ThreadPoolExecutor(jobs).map(scores, notebooks))


def nbgrader_autograde(source: Path, python: Path) -> Rival:
    """nbgrader as a rival. One command grades all the students' folders, one after another."""
    from nbgrader.api import Gradebook

    course, nbgrader = source.parent.parent, [sys.executable, "-m", "nbgrader"]
    kernel = {"argv": [str(python), "-m", "ipykernel", "-f", "{connection_file}"]}
    write_files(course, {"kernels/python3/kernel.json": json.dumps(kernel).encode()})
    timed([*nbgrader, "generate_assignment", source.name], course)

    def scores(students: Sequence[Path]) -> list[dict[str, float]]:
        others = ",".join(path.name for path in {*students[0].parent.iterdir()} - {*students})
        options = "--force", f"--CourseDirectory.student_id_exclude={others}"
        command = *nbgrader, "autograde", source.name, *options
        timed(command, course, limit=TIME_LIMIT * len(students), JUPYTER_PATH=str(course))
        with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
            graded = (book.find_submission(source.name, student.name) for student in students)
            return [{g.name: g.auto_score for n in s.notebooks for g in n.grades} for s in graded]

    return scores
