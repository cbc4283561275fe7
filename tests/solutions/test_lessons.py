"""The lessons run from top to bottom, blank and solved, in the environment that students get."""

import json

import nbclient
import nbformat
import pytest

from support.reference import assignment
from support.toy import PINS
from tarea.authoring.packaging import notebook_file, student_files
from tarea.course.catalogue import shipped_course
from tarea.course.lesson import with_answers
from tarea.kit import write_files
from tarealab.environment.building import provide


@pytest.mark.parametrize("name", shipped_course().names())
def test_the_lesson_runs_in_a_real_kernel(name, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND")
    kernel = {"argv": [str(provide(PINS).python), "-m", "ipykernel", "-f", "{connection_file}"]}
    write_files(tmp_path, {"jupyter/kernels/pinned/kernel.json": json.dumps(kernel).encode()})
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    write_files(tmp_path, student_files(assignment(name), "es", PINS))
    templates = assignment(name).bundle.templates
    # One kernel serves both, to save its start-up. The last cell has tests of its own.
    outline, answers = assignment(name).bundle.outline, assignment(name).solved_cells
    blank = with_answers(templates["es"], {each: answers[each] for each in outline.personal})[:-1]
    solved = with_answers(templates["en"], answers)[:-1]
    notebook = nbformat.reads(notebook_file(blank + solved, name, "es").decode(), 4)
    nbclient.NotebookClient(notebook, timeout=300, kernel_name="pinned").execute(cwd=str(tmp_path))

    def outputs(cells):
        return [output for cell in cells for output in cell.get("outputs", ())]

    before, after = outputs(notebook.cells[: len(blank)]), outputs(notebook.cells[len(blank) :])
    questions = len(outline.questions)
    assert str(before).count("Sin responder.\\n") == questions
    assert "Aún no se puede mostrar" not in str(before)
    assert sum("passes the public tests" in str(output) for output in after) == questions
    assert "cannot be shown yet" not in str(after) and "will appear once" not in str(after)
    assert not [output for output in after if output.get("name") == "stderr"]
    assert sum("image/png" in output.get("data", {}) for output in after) >= 4
