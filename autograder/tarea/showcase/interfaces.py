"""Time the other things that instructors and students wait for."""

import csv
import importlib.util
import json
import shutil
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from tarea.authoring.packaging import notebook_file, student_files
from tarea.course.compiling import Assignment
from tarea.course.pins import pins_of
from tarea.kit import write_files
from tarea.markup import CHECK_PATTERN
from tarea.showcase.timing import tarea, timed
from tarealab.environment.building import provide
from tarealab.environment.pins import REQUIREMENTS, read_pins


def for_staff(assignment: Assignment, graded: Path, notebook: Path) -> Iterator[str]:
    name, late = assignment.source.name, shutil.copy(notebook, graded.with_name("late.ipynb"))
    yield f"  a late one    {tarea('grade', name, late, '--out', graded).seconds:.1f} s"
    yield f"  build         {tarea('build', name, '--out', graded.with_name('dist')).seconds:.1f} s"
    audits = {q: tarea("audit", name, "--question", q).seconds for q in assignment.tests}
    slowest = max(audits, key=audits.__getitem__)
    yield f"  audit         {min(audits.values()):.1f} to {audits[slowest]:.1f} s ({slowest})"


def for_students(assignment: Assignment, folder: Path) -> Iterator[str]:
    """Time the solved notebook in a real kernel, in the environment that `start.py` builds."""
    name, language = assignment.source.name, assignment.bundle.outline.languages[0]
    write_files(folder, student_files(assignment, language, pins_of(assignment.source)))
    python = provide(read_pins(folder / REQUIREMENTS)).python
    # The last cell runs submit.py, which is timed separately.
    cells = assignment.solved()[:-1]
    (path := folder / f"{name}.ipynb").write_bytes(notebook_file(cells, name, language))
    timed([python, "-m", "nbconvert", "--to", "notebook", "--execute", "--inplace", path], folder)
    run = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    checks = [_seconds(cell) for cell in run if CHECK_PATTERN.match("".join(cell["source"]))]
    yield f"  first cell    {_seconds(run[0]):.1f} s"
    yield f"  a check       {min(checks):.2f} to {max(checks):.2f} s, with the answer's own time"
    packing, whole = timed([python, "submit.py"], folder).seconds, sum(map(_seconds, run))
    yield f"  submit.py     {packing:.1f} s, where the notebook takes {whole:.1f} s"


def _seconds(cell: dict[str, Any]) -> float:
    times = cell["metadata"]["execution"]
    begun, ended = (times[key] for key in ("iopub.execute_input", "shell.execute_reply"))
    return (datetime.fromisoformat(ended) - datetime.fromisoformat(begun)).total_seconds()


def for_a_large_class(graded: Path) -> Iterator[str]:
    if (sheet := graded / "marks.csv").exists():
        with sheet.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.reader(file))
        rows[1][rows[0].index("points")] = "0"
        with sheet.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        yield f"  one new mark  {tarea('report', graded).seconds:.1f} s"
    if not (importlib.util.find_spec("playwright") and (browser := shutil.which("chromium"))):
        yield "  report.html   not timed: that needs Playwright, and chromium on the PATH"
        return
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser).new_page()
        started = time.perf_counter()
        page.goto((graded / "report.html").as_uri())
        page.get_by_role("searchbox").fill("nobody has this name")
        page.get_by_role("status").filter(has_text="0 /").wait_for()
        yield f"  report.html   {time.perf_counter() - started:.1f} s to answer a search"
