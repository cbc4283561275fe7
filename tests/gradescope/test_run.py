"""The built zip, as Gradescope and as stock Otter run it."""

import json
import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from support.reference import assignment
from support.toy import FULL, PINS, RIGHT, TOY, right_but, scores, upload
from tarea.authoring.packaging import autograder_files, notebook_file, zipped
from tarea.course.answers import read_answers
from tarea.course.lesson import with_answers
from tarea.gradescope.results import results_of
from tarea.grading.judge import Judge
from tarea.kit import write_files
from tarea.records import Options


def run_autograder(root, submission, **environment):
    """With the zip's own engine, as its script does."""
    write_files(root / "source", autograder_files(TOY, "es", PINS))
    write_files(root / "submission", submission)
    command = [sys.executable, "-m", "tarea", "gradescope", root]
    ended = subprocess.run(command, cwd=root / "source/engine", env=os.environ | environment)
    results = root / "results/results.json"
    return ended.returncode, json.loads(results.read_text()) if results.exists() else None


def test_it_grades_and_keeps_its_folders_from_the_student(host, tmp_path):
    thief = (
        f"def double(x):\n    open({str(tmp_path / 'source/tests/double.py')!r})\n    return 2 * x"
    )
    forger = f"open({str(tmp_path / 'results/forged')!r}, 'w')"
    marked = "def quadruple(x):\n    raise ValueError('<script>')"
    status, results = run_autograder(
        tmp_path, {"a/b.ipynb": upload(*right_but(thief, forger, marked))["toy.ipynb"]}
    )
    assert (status, results["score"]) == (0, 2)
    assert [path.name for path in (tmp_path / "results").iterdir()] == ["results.json"]
    scored = [test for test in results["tests"] if "score" in test]
    assert [(test["visibility"], test["score"]) for test in scored] == [
        (visibility, score) for visibility in ("visible", "after_published") for score in (1, 0, 0)
    ]
    assert "data:image/png;base64," in scored[0]["output"] and "Quedan los" in scored[0]["output"]
    assert "&lt;script&gt;" in scored[2]["output"] and "<script>" not in json.dumps(results)


def test_a_fault_of_the_grader_is_no_zero(host, tmp_path):
    write_files(tmp_path, {"results/results.json": b'{"score": 0}'})
    assert run_autograder(tmp_path, upload(*RIGHT), TAREA_CONFINEMENT="none") == (1, None)


@pytest.mark.parametrize("submission", [{}, {"tarea.pdf": b"%PDF-1.4"}, {"toy.ipynb": b"{"}])
def test_a_wrong_upload_is_told_what_to_do(host, submission):
    result = Judge(TOY.bundle, host, Options()).grade(submission)
    results = results_of(result, TOY.bundle.outline, "es")
    assert results["score"] == 0
    assert result.reason["es"] in results["tests"][0]["output"]


def test_an_endless_submission_ends_at_the_deadline_with_what_it_has_earned(host):
    endless = upload(*right_but("def quadruple(x):\n    while True: pass"))
    result = Judge(TOY.bundle, host, Options(timeout=3600)).grade(endless, time.monotonic() + 3)
    assert scores(result)["quadruple"] == 0
    assert scores(result)["draw"] >= FULL["draw"] / 2


def test_the_settings_rescale_and_hide(host):
    result = Judge(TOY.bundle, host, Options()).grade(upload(*RIGHT[:3]))
    outline = TOY.bundle.outline.model_copy(deep=True)
    outline.settings.points_possible, outline.settings.show_hidden = 30, False
    results = results_of(result, outline, "en")
    assert (results["score"], results["tests"][-1]["visibility"]) == (20, "hidden")


def test_the_scripts_are_at_the_top_and_executable(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped(autograder_files(TOY, "en", PINS)))
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111
            subprocess.run(["bash", "-n"], input=archive.read(script), check=True)
        assert not [name for name in archive.namelist() if "shipped" in name]


def test_stock_otter_gives_the_same_scores_but_for_partial_credit(host, tmp_path):
    """One notebook has right, wrong and blank answers, since each run of Otter is slow."""
    bayes = assignment("bayes-1d")
    wrong = {
        name: next(a.code for a in read_answers(bayes.source, name) if a.mistake == "variance")
        for name in ("train_values", "error_rates")
    }
    answers = bayes.solved_cells | wrong
    del answers["bayes_boundary_1d"]
    cells = with_answers(bayes.bundle.templates["es"], answers)
    # Figures take most of Otter's time, and no part in its scores.
    cells = [cell for cell in cells if not cell.source.startswith("plots.")]
    notebook = {"handed-in.ipynb": notebook_file(cells, "bayes-1d", "es")}
    write_files(tmp_path, notebook | {"a.zip": zipped(autograder_files(bayes, "es", PINS))})
    path = os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    command = [sys.executable, "-m", "otter", "run", "-a", "a.zip", "handed-in.ipynb"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PATH": path}, check=True)
    stock = json.loads((tmp_path / "results.json").read_text())["tests"]
    result = Judge(bayes.bundle, host, Options()).grade(notebook)
    ours = {question.name: question.earned for question in result.questions}
    # Stock Otter has no second run, so there a wrong helper costs its caller too.
    lent = {question.name for question in result.questions if question.lent}
    assert lent == {"boundary_experiment"}
    theirs = {test["name"]: test["score"] for test in stock if "score" in test}
    assert theirs | {name: ours[name] for name in lent} == ours
    assert ours["train_values"] < 4 and ours["boundary_experiment"] == 3
    assert (ours["error_rates"], scores(result)["error_rates"]) == (0, 1.5)
    full = {question.name: question.points for question in bayes.bundle.outline.questions}
    assert (theirs["bayes_boundary_1d"], theirs["main"]) == (0, full["main"])
