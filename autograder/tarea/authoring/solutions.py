"""The solutions to hand out: the student's notebook, answered and run."""

import re
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from tarea.authoring import packaging
from tarea.authoring.editing import for_notebooks
from tarea.course.compiling import Assignment
from tarea.course.guides import read_guide
from tarea.course.lesson import HAND_IN_CELLS, in_language, with_answers
from tarea.course.starter import unmarked
from tarea.errors import TareaError
from tarea.kit import write_files
from tarea.markup import WRITTEN_TAG
from tarea.records import Limits
from tarea.reports.pages.handed_in import read_handed_in
from tarea.reports.pages.whole import solutions_page
from tarealab.environment.building import provide
from tarealab.environment.pins import Pins
from tarealab.feedback.text import Text, say

_NO_MODEL_ANSWER = Text(es="*No hay respuesta modelo.*", en="*There is no model answer.*")
# A cell may have many statements, and the limit is for one.
_STATEMENTS = 10


def solution_files(
    assignment: Assignment, language: str, pins: Pins, limits: Limits
) -> packaging.Files:
    """The solved notebook and its page. It runs with no hidden file, so none can leak."""
    name, outline = assignment.source.name, assignment.bundle.outline
    answers = {
        question: in_language(unmarked(code), language)
        for question, code in assignment.solved_cells.items()
    }
    cells = with_answers(assignment.handouts[language][:-HAND_IN_CELLS], answers)
    for question in outline.written:
        (written,) = (each for each in assignment.cells if each.written == question.name)
        (cell,) = (each for each in cells if WRITTEN_TAG.format(name=question.name) in each.tags)
        illustrated = replace(written, source=written.illustrated)
        guide = read_guide(illustrated, question.points, outline.languages)
        cell.source = say(guide.model_answer or _NO_MODEL_ANSWER, language)
    stem, environment = f"{name}-{language}-solutions", provide(pins)
    files = packaging.student_files(assignment, language, pins)
    files[f"{stem}.ipynb"] = packaging.notebook_file(cells, name, language)
    options = ["--to=notebook", "--execute", "--stdout", "--CoalesceStreamsPreprocessor.enabled=1"]
    options += [f"--ExecutePreprocessor.timeout={round(_STATEMENTS * limits.timeout)}"]
    options += ["--ExecutePreprocessor.record_timing=0"]
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), files)
        ran = subprocess.run(
            [environment.python, "-m", "nbconvert", *options, f"{stem}.ipynb"],
            cwd=folder,
            env=for_notebooks(environment) | {"PYTHONUTF8": "1"},
            capture_output=True,
        )
    if ran.returncode:
        said = re.sub(r"\x1b\[[\d;]*m", "", ran.stderr.decode(errors="replace"))
        why = said.rpartition("nbclient.exceptions.")[2].strip()
        raise TareaError(f"The solutions of {name} did not run to their end.\n{why}")
    notebook = {f"{stem}.ipynb": ran.stdout}
    page = solutions_page(outline, read_handed_in(notebook, None, None), language)
    return notebook | {f"{stem}.html": page.encode()}
