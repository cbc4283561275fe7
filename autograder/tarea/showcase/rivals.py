"""The scores that Otter and nbgrader themselves give, with their kernel in a given Python."""

import json
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tarea.kit import write_files
from tarea.showcase.timing import timed

# From submissions to each one's scores, by question.
Rival = Callable[[Sequence[Path]], list[dict[str, float]]]


def otter_run(autograder: Path, python: Path, jobs: int) -> Rival:
    def scores(notebook: Path) -> dict[str, float]:
        with tempfile.TemporaryDirectory() as out:
            timed([python, "-m", "otter", "run", "-a", autograder, "-o", out, notebook])
            tests = json.loads(Path(out, "results.json").read_bytes())["tests"]
        return {test["name"]: float(test["score"]) for test in tests if "score" in test}

    return lambda notebooks: list(ThreadPoolExecutor(jobs).map(scores, notebooks))


def nbgrader_autograde(source: Path, python: Path) -> Rival:
    """It is one command for all the students' folders, which it grades one after another."""
    from nbgrader.api import Gradebook

    course, nbgrader = source.parent.parent, [sys.executable, "-m", "nbgrader"]
    kernel = {"argv": [str(python), "-m", "ipykernel", "-f", "{connection_file}"]}
    write_files(course, {"kernels/python3/kernel.json": json.dumps(kernel).encode()})
    timed([*nbgrader, "generate_assignment", source.name], course)

    def scores(students: Sequence[Path]) -> list[dict[str, float]]:
        others = ",".join(path.name for path in {*students[0].parent.iterdir()} - {*students})
        options = "--force", f"--CourseDirectory.student_id_exclude={others}"
        timed([*nbgrader, "autograde", source.name, *options], course, JUPYTER_PATH=str(course))
        with Gradebook(f"sqlite:///{course}/gradebook.db") as book:
            graded = (book.find_submission(source.name, student.name) for student in students)
            return [{g.name: g.auto_score for n in s.notebooks for g in n.grades} for s in graded]

    return scores
