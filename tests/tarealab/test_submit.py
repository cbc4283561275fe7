"""The student's side, from the student zip alone."""

import json
import os
import socket
import subprocess
import sys
import zipfile
from pathlib import Path
from unittest.mock import Mock

import nbclient
import nbformat
import pytest

from support.reference import assignment
from support.shop import SHOP
from support.toy import DOUBLE, DRAW, FULL, PINS, QUADRUPLE, TOY, notebook, scores
from tarea.authoring.packaging import notebook_file, student_files
from tarea.course.catalogue import shipped_course
from tarea.course.lesson import with_answers
from tarea.kit import write_files
from tarealab.submit.checking import check_and_repack
from tarealab.submit.live import submit_from_notebook
from tarealab.submit.own_files import OwnFiles
from tarealab.submit.packing import Package
from tarealab.submit.rerun import Rerun
from tarealab.submit.saved import CannotPack, find_notebook, read_notebook

QUESTIONS = list(TOY.tests)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "mi práctica"
    write_files(folder, student_files(TOY, "es", PINS))
    # In the student's folder this comes first, so any use of the engine fails.
    (folder / "tarea.py").write_text("raise ImportError('students do not have the kit')")
    return folder


def answered(**answers):
    return notebook_file(with_answers(TOY.bundle.templates["es"], answers), "toy", "es")


def submit(folder):
    command = [sys.executable, folder / "submit.py"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def save(folder, *sources):
    """A notebook that was run. These cells are numbered from 2, and two right answers follow."""
    first = "import os, sys\nimport numpy as np\nfrom scipy.stats import norm\nf1 = norm(12, 1)"
    saved = json.loads(notebook(first, *sources, DRAW, QUADRUPLE))
    saved["cells"][0]["execution_count"] = 1
    (folder / "toy.ipynb").write_text(json.dumps(saved))


def handed_in(folder):
    packed = folder / "toy-submission.zip"
    with zipfile.ZipFile(packed) as archive:
        return {packed.name: packed.read_bytes()}, set(archive.namelist()) - {
            "tarea-submission.json"
        }


def test_partial_work_under_another_name_is_checked_and_packed(folder, judges):
    saved = json.loads(
        answered(draw=f"from mine import size\n{DRAW}", double="def double(x): return x")
    )
    saved["metadata"]["kernelspec"]["name"] = "not-installed"
    saved["cells"] += json.loads(notebook("import os; os._exit(1)", "f1 = None"))["cells"]
    write_files(
        folder,
        {"Tarea (1).ipynb": json.dumps(saved).encode(), "mine.py": b"size = 1", "diary.txt": b""},
    )
    said = submit(folder)
    for told in (
        "`draw` supera los tests públicos. Quedan los ocultos",
        "`double`. Tests públicos superados: 0 de 1",
        "Sin responder: quadruple",
        "escritas sin responder:\n    ¿Por qué?",
        "cierra Python",
    ):
        assert told in said
    assert "sin guardar" in said.splitlines()[-1] and "Entrega este" not in said
    packed = folder / "toy-submission.zip"
    with zipfile.ZipFile(packed) as archive:
        assert set(archive.namelist()) == {"Tarea (1).ipynb", "mine.py", "tarea-submission.json"}
    result = judges().grade({packed.name: packed.read_bytes()})
    assert (scores(result), result.language) == ({"draw": 2, "double": 0, "quadruple": 0}, "es")


@pytest.mark.parametrize("helper, is_told", [("def double(x): return x", True), (DOUBLE, False)])
def test_a_failing_answer_is_told_of_its_failing_helper(folder, helper, is_told):
    caller = "def twice(x): return double(x)\nclass By:\n    def two(self, x): return twice(x)\n"
    caller += "def quadruple(x): return 3 * By().two(x)"
    (folder / "toy.ipynb").write_bytes(answered(double=helper, quadruple=caller))
    script = f"import numpy as np, tarealab.notebook\n{helper}\n{caller}\n"
    script += "print(tarealab.notebook.Grader().check('quadruple'))"
    checked = subprocess.check_output([sys.executable, "-c", script], cwd=folder, encoding="utf-8")
    for told in (submit(folder), checked):
        assert ("`double`, " in told.partition("✗ `quadruple`")[2]) is is_told


def test_the_last_cell_packs_and_notices_unsaved_work(folder, monkeypatch):
    monkeypatch.setenv("PATH", os.pathsep.join([str(Path(sys.executable).parent), os.defpath]))
    (folder / "toy.ipynb").write_bytes(answered(draw=DRAW))
    # Neither another layout nor a magic is a change, and an answer need not be a `def`.
    draw, quadruple = f"%%time\n{DRAW}  # Done.", "quadruple = np.abs"
    live = nbformat.reads(answered(draw=draw, double=DOUBLE, quadruple=quadruple).decode(), 4)
    nbclient.NotebookClient(live, timeout=300).execute(cwd=str(folder))
    said = "".join(output.text for output in live.cells[-1].outputs)
    assert (
        "sin guardar en double, quadruple, y" in said.splitlines()[-1]
        and "Entrega este" not in said
    )
    assert (folder / "toy-submission.zip").exists()


@pytest.mark.parametrize("name", ["toy.ipynb", "saved as.ipynb"])
def test_in_jupyterlab_the_last_cell_saves_the_notebook_first(folder, monkeypatch, name):
    def execute(command):
        assert command == "docmanager:save"
        (folder / name).write_bytes(answered(draw=DRAW))

    os.utime(folder / "toy.ipynb", (0, 0))
    monkeypatch.setenv("JPY_SESSION_NAME", "toy.ipynb")
    monkeypatch.setattr("ipylab.JupyterFrontEnd", lambda: Mock(commands=Mock(execute=execute)))
    (folder / "submit.py").write_text("import sys; open(__file__ + '.log', 'w').write(sys.argv[1])")
    submit_from_notebook(folder, {})
    assert (folder / "submit.py.log").read_text() == str(folder / name)


def test_starter_code_that_was_left_as_it_is_counts_as_unanswered(tmp_path):
    write_files(tmp_path, student_files(SHOP, "en", PINS))
    said = submit(tmp_path)
    assert "✗" not in said and "Till" in said and "has no answers" in said, said


def test_two_notebooks_with_answers_are_not_guessed_between(folder):
    write_files(folder, {"a.ipynb": answered(draw=DRAW)})
    assert find_notebook(folder, QUESTIONS).path.name == "a.ipynb"
    write_files(folder, {"b.ipynb": answered(double=DOUBLE)})
    with pytest.raises(CannotPack, match="a.ipynb, b.ipynb"):
        find_notebook(folder, QUESTIONS)


def test_a_misspelt_name_is_not_taken_for_a_damaged_notebook(folder):
    with pytest.raises(CannotPack, match="There is no|No existe"):
        read_notebook(folder / "tyo.ipynb")


def test_it_packs_what_the_run_used_and_the_grader_agrees(folder, judges):
    used = {
        "mine.py": b"A = 1",
        "util.ipynb": notebook("B = 1"),
        "data/in/x.csv": b"1",
        "pictures/3.png": b"1",
        "drive.csv": b"1",
        "tables/a.txt": b"",
        "tables/b.txt": b"",
        "../src/far.py": b"C = 1",
        "rare.txt": b"for a branch that only a hidden test takes",
    }
    write_files(folder, used | {"diary.txt": b"", "made.txt": b"old", "unread.txt": b""})
    save(
        folder,
        "%run mine.py",
        "%run util.ipynb",
        "sys.path.append('../src')\nfrom far import C",
        "D = np.loadtxt(os.path.join('data', 'in', 'x' + '.csv'))  # not diary.txt",
        "E = int(open(f'pictures/{1 + 2}.png').read())",
        "np.loadtxt('/content/drive/MyDrive/drive.csv'); np.save('/nowhere/saved/x', 1)",
        "def table(name): return open('tables/' + name + '.txt')\ntable('a')",
        "open('made.txt', 'w').write('new'); open('made.txt').read(); name = 'unread.txt'",
        "def double(x):\n    if len(x) > 10**6: open('rare.txt')\n"
        "    return 2 * A * B * C * D * E * np.asarray(x)",
    )
    said = submit(folder)
    assert said.count("supera los tests públicos") == 3 and "No estará" not in said, said
    assert said.splitlines()[-1].startswith("Entrega este archivo")
    assert not list(folder.glob(".*"))
    upload, names = handed_in(folder)
    assert names == {os.path.normpath(f"{folder.name}/{name}") for name in (*used, "toy.ipynb")}
    assert scores(judges().grade(upload)) == FULL


def test_it_warns_of_each_thing_that_the_grader_lacks(folder, judges, tmp_path_factory):
    elsewhere = tmp_path_factory.mktemp("elsewhere") / "two.txt"
    elsewhere.write_text("2")
    write_files(folder, {".env": b"secret"})
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        save(
            folder,
            f"import socket\ntry: socket.create_connection({address})\nexcept: pass",
            "from google.colab import drive",
            "m = input()",
            "import jupyterlab, xgboost",
            f"two = int(open({str(elsewhere)!r}).read())",
            "open('.env').read()",
            "!wget example.invalid/x.csv",
            "def double(x): return two * np.asarray(x)",
        )
        said = submit(folder)
        # Only the run in the student's own folder got through.
        server.setblocking(False)
        server.accept()[0].close()
        with pytest.raises(BlockingIOError):
            server.accept()
    for warning in (
        "Celda 2: Necesita internet",
        "Celda 3: Necesita Colab o Google Drive",
        "Celda 4: Espera a que alguien escriba",
        "Celda 5: Falla un `import` (jupyterlab, xgboost)",
        f"Celda 6: {elsewhere} está fuera",
        f"Celda 7: {folder / '.env'}",
        "Celda 8: Necesita internet (!wget)",
        "`double`. Tests públicos superados: 0 de 1",
    ):
        assert warning in said, said
    assert "sin definir" not in said
    upload, names = handed_in(folder)
    assert (names, scores(judges().grade(upload))) == ({"toy.ipynb"}, FULL | {"double": 0})


def test_a_file_that_a_library_opens_unseen_is_packed_if_the_notebook_needs_it(folder):
    (folder / "two.txt").write_text("2")
    opened = "import ctypes\nassert ctypes.CDLL(None).open(os.fsencode('two.txt'), 0) > 0"
    save(folder, opened, DOUBLE)
    assert "Celdas que fallan" not in submit(folder)
    assert handed_in(folder)[1] == {"toy.ipynb", "two.txt"}


def test_a_line_of_python_that_begins_with_percent_hides_no_file(folder):
    (folder / "t.csv").write_text("1")
    save(folder, DOUBLE, 'def later():\n    print("%d"\n          % 3)\n    return open("t.csv")')
    own_files = OwnFiles(find_notebook(folder, QUESTIONS), folder, {})
    # No run would open it, since nothing calls that function.
    Package(own_files, "toy", "es").write(own_files.choose(opened=[])[0])
    assert "t.csv" in handed_in(folder)[1]


def test_a_change_to_a_supplied_file_and_an_answer_in_a_text_cell_are_pointed_out(tmp_path):
    lesson = assignment("preprocessing")
    write_files(tmp_path, student_files(lesson, "en", PINS))
    (data,) = (name for name in lesson.bundle.files if name.startswith("data/"))
    (tmp_path / data).write_bytes((shipped_course().root / data).read_bytes() + b"\n")
    saved = json.loads((tmp_path / "preprocessing.ipynb").read_bytes())
    saved["cells"] += json.loads(notebook(f"open({data!r})"))["cells"]
    saved["cells"].append({"cell_type": "markdown", "source": lesson.solved_cells["load_clean"]})
    (tmp_path / "preprocessing.ipynb").write_text(json.dumps(saved))
    said = submit(tmp_path)
    assert f"your changes to {data}" in said
    assert f"Cell {len(saved['cells'])}: `load_clean` is in a text cell" in said


@pytest.mark.parametrize(("is_written", "runs"), [(True, 2), (False, 3)])
def test_leaving_out_a_file_that_the_notebook_writes_takes_no_further_run(folder, is_written, runs):
    (result := folder / "out.csv").touch()
    save(folder, "path = 'out.csv'")
    own_files = OwnFiles(find_notebook(folder, QUESTIONS), folder, {})
    (package := Package(own_files, "toy", "es")).write(own_files.named)
    assert package.files == {result}
    runner = Mock(run=Mock(return_value=Rerun(written={result} if is_written else set())))
    check_and_repack(runner, own_files, package)
    assert (runner.run.call_count, handed_in(folder)[1]) == (runs, {"toy.ipynb"})
