"""Build two assignments and grade a small synthetic class of each."""

import csv
from contextlib import closing
from pathlib import Path

from rich.console import Console
from rich.table import Table

from tarea.authoring.build import build
from tarea.authoring.judges import Judges
from tarea.batch.course import CourseGrader
from tarea.batch.grading import grade_class
from tarea.course.catalogue import shipped_course
from tarea.course.compiling import read_assignment
from tarea.errors import TareaError
from tarea.grading.capacity import why_unconfinable
from tarea.records import Options, Outline
from tarea.showcase.synthetic import write_class

_ASSIGNMENTS = ("bayes-1d", "bayes-2d")
_CLASS_SIZE = 12
_MARKER = ".tarea-demo"


def demo(out: Path) -> None:
    if out.exists() and any(out.iterdir()) and not (out / _MARKER).exists():
        raise TareaError(f"{out} holds other files. Give --out a new folder.")
    out.mkdir(parents=True, exist_ok=True)
    (out / _MARKER).touch()
    console = Console(highlight=False, markup=False)
    console.print("Starting the grader…")
    options = Options(confined=not why_unconfinable(), for_staff=True)
    with Judges() as judges:
        for name in _ASSIGNMENTS:
            assignment = read_assignment(shipped_course().source(name))
            build(assignment.source, judges, None, out / "zips")
            handed_in, graded = out / "submissions" / name, out / "graded" / name
            notebooks = write_class(assignment, _CLASS_SIZE, handed_in)
            # One upload is cut off, to show a submission that cannot be graded.
            notebooks[-1].write_bytes(notebooks[-1].read_bytes()[:5000])
            # The class needs a judge of its own, since the author's keeps no details for staff.
            with closing(CourseGrader(name, options, source=assignment.source)) as grader:
                summary = grade_class(grader, [handed_in], graded)
            if summary.errors:
                raise TareaError("\n".join(summary.lines()))
            console.print(_table(assignment.bundle.outline, graded / "grades.csv"))
            console.print(f"Class report:   {graded / 'report.html'}", soft_wrap=True)
            console.print(f"Feedback pages: {graded / 'feedback'}\n", soft_wrap=True)
    console.print(f"Student and Gradescope zips: {out / 'zips'}", soft_wrap=True)
    console.print("\nTo mark its written answers in your browser:")
    first = out / "graded" / _ASSIGNMENTS[0]
    folder = f'"{first}"' if " " in str(first) else first
    console.print(f"    tarea mark {folder}", soft_wrap=True)
    console.print(f"    python run.py mark {folder}    # in a clone", soft_wrap=True)


def _table(outline: Outline, grades: Path) -> Table:
    questions = [question.name for question in outline.questions]
    legend = "  ".join(f"Q{number} {name}" for number, name in enumerate(questions, 1))
    table = Table(title=f"{outline.name}: a synthetic class", caption=legend, box=None)
    table.add_column("student")
    table.add_column("status")
    for heading in (*(f"Q{n}" for n in range(1, len(questions) + 1)), f"of {outline.points:g}"):
        table.add_column(heading, justify="right")
    with grades.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            table.add_row(*(row[column] for column in ("student", "status", *questions, "total")))
    return table
