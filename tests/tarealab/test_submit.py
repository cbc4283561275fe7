"""The student's side, from the student zip alone."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import nbclient
import nbformat
import pytest

from support.toy import DOUBLE, DRAW, TOY, notebook, scores
from tarea.authoring.build import write_files
from tarea.authoring.packaging import notebook_file, student_files, under, zipped
from tarea.course.lesson import with_answers
from tarea.grading.judge import Judge
from tarea.records import Options
from tarealab.submit.saved import CannotPack, find_notebook

QUESTIONS = list(TOY.tests)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "mi práctica"
    write_files(folder, student_files(TOY, "es"))
    # In the student's folder this comes first, so any use of the engine fails.
    (folder / "tarea.py").write_text("raise ImportError('students do not have the kit')")
    return folder


def answered(**answers):
    return notebook_file(with_answers(TOY.bundle.templates["es"], answers), "toy", "es")


def test_partial_work_under_another_name_is_checked_and_packed(folder, host):
    saved = json.loads(
        answered(draw=f"from mine import size\n{DRAW}", double="def double(x): return x")
    )
    saved["metadata"]["kernelspec"]["name"] = "not-installed"
    saved["cells"] += json.loads(notebook("import os; os._exit(1)", "f1 = None"))["cells"]
    write_files(
        folder,
        {"Tarea (1).ipynb": json.dumps(saved).encode(), "mine.py": b"size = 1", "diary.txt": b""},
    )
    run = subprocess.run(
        [sys.executable, folder / "submit.py"], capture_output=True, encoding="utf-8", check=True
    )
    for told in (
        "`draw` supera los tests públicos. Los ocultos",
        "`double`. Tests públicos superados: 0 de 1",
        "Sin responder: quadruple",
        "escritas sin responder: why",
        "cierra Python",
        "sin guardar",
    ):
        assert told in run.stdout
    packed = folder / "toy-submission.zip"
    with zipfile.ZipFile(packed) as archive:
        assert set(archive.namelist()) == {"Tarea (1).ipynb", "mine.py", "tarea-submission.json"}
    result = Judge(TOY.bundle, host, Options()).grade({packed.name: packed.read_bytes()})
    assert (scores(result), result.language) == ({"draw": 2, "double": 0, "quadruple": 0}, "es")


def test_the_last_cell_packs_and_notices_unsaved_work(folder, monkeypatch):
    monkeypatch.setenv("PATH", os.pathsep.join([str(Path(sys.executable).parent), os.defpath]))
    (folder / "toy.ipynb").write_bytes(answered(draw=DRAW))
    live = nbformat.reads(answered(draw=DRAW, double=DOUBLE).decode(), 4)
    nbclient.NotebookClient(live, timeout=300).execute(cwd=str(folder))
    said = "".join(output.text for output in live.cells[-1].outputs)
    assert "cambios sin guardar en double," in said
    assert (folder / "toy-submission.zip").exists()


def test_two_notebooks_with_answers_are_not_guessed_between(folder):
    write_files(folder, {"a.ipynb": answered(draw=DRAW)})
    assert find_notebook(folder, QUESTIONS).path.name == "a.ipynb"
    write_files(folder, {"b.ipynb": answered(double=DOUBLE)})
    with pytest.raises(CannotPack, match="a.ipynb, b.ipynb"):
        find_notebook(folder, QUESTIONS)


def test_on_colab_the_first_cell_unpacks_the_zip_and_the_last_says_what_to_hand_in(tmp_path):
    (tmp_path / "upload").write_bytes(zipped(under("toy", student_files(TOY, "en"))))
    colab = (
        "import subprocess, sys, types\n"
        "files = types.SimpleNamespace(upload=lambda: {'a.zip': open('upload', 'rb').read()})\n"
        "sys.modules['google.colab'] = types.SimpleNamespace(files=files)\n"
        "run = subprocess.run\n"
        "subprocess.run = lambda c, **k: print(*c[2:]) if 'pip' in c else run(c, **k)"
    )
    cells = [cell.source for cell in TOY.bundle.templates["en"] if cell.kind == "code"]
    script = "\n".join([colab, *cells, "print(tarealab.__file__)"])
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, check=True
    )
    said = run.stdout.decode(errors="replace")
    assert "pip install -q otter-grader==7.0.0" in said and "Download .ipynb" in said
    assert str(tmp_path / "toy" / "tarealab") in said
