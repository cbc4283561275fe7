"""The command as it is installed: from a wheel, away from the checkout."""

import csv
import os
import subprocess
import sys
import zipfile

import pytest

from support.toy import notebook
from tarea.course.catalogue import shipped_course


@pytest.fixture(scope="module")
def tarea(tmp_path_factory):
    home = tmp_path_factory.mktemp("installed")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", home]
    subprocess.run(build, cwd=shipped_course().root, check=True, capture_output=True)
    with zipfile.ZipFile(next(home.glob("*.whl"))) as wheel:
        wheel.extractall(home / "site-packages")

    def run(*arguments, cwd, status=0, **environment):
        ended = subprocess.run(
            [sys.executable, "-m", "tarea", *arguments],
            cwd=cwd,
            env=os.environ | environment | {"PYTHONPATH": str(home / "site-packages")},
            capture_output=True,
            encoding="utf-8",
        )
        assert ended.returncode == status and "Traceback" not in ended.stderr, ended.stderr
        return ended.stdout + ended.stderr

    run.package = home / "site-packages" / "tarea"
    return run


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_the_demo_grades_two_classes(tarea, tmp_path):
    said = tarea("demo", cwd=tmp_path)
    assert f"tarea mark {os.path.join('tarea-demo', 'graded', 'bayes-1d')}" in said
    assert len(list(tmp_path.glob("tarea-demo/zips/*.zip"))) == 8
    for name in ("bayes-1d", "bayes-2d"):
        graded = tmp_path / "tarea-demo" / "graded" / name
        totals = [row["total"] for row in rows(graded / "grades.csv").values()]
        assert (totals[0], totals[-1]) == ("20", "") and len(set(totals)) > 3
        assert f"{name}{os.sep}report.html" in said
        assert len(list(graded.glob("feedback/*.html"))) == len(totals)
        results = "".join(path.read_text("utf-8") for path in graded.glob(".tarea/students/*"))
        assert '"withheld":{' in results


def test_student_code_cannot_read_the_installed_solutions(tarea, tmp_path, host):
    master = tarea.package / "shipped/solutions/trees/master.py"
    gini = "def gini(y):\n    return 1 - sum((y == k).mean() ** 2 for k in set(y))"
    (tmp_path / "honest.ipynb").write_bytes(notebook(gini))
    (tmp_path / "thief.ipynb").write_bytes(
        notebook(gini.replace(":", f":\n    open({str(master)!r})", 1))
    )
    tarea("grade", "trees", "honest.ipynb", "thief.ipynb", "--out", "out", cwd=tmp_path)
    assert master.exists()
    assert [row["gini"] for row in rows(tmp_path / "out/grades.csv").values()] == ["2", "0"]


def test_help_imports_nothing_heavy(tarea, tmp_path):
    said = tarea("--help", cwd=tmp_path, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.split()[-1] for line in said.splitlines() if line.startswith("import time:")}
    assert "click" in imported
    for heavy in ("numpy", "otter", "pydantic", "rich", "jinja2", "distributed"):
        assert heavy not in imported


def test_an_unknown_assignment_is_a_message(tarea, tmp_path):
    assert "It has: bayes-1d" in tarea("build", "bayes", cwd=tmp_path, status=1)


def test_a_lecturers_own_course_works_where_nothing_can_be_confined(tarea, tmp_path):
    tarea("new", "mine", "--lang", "en", cwd=tmp_path)
    assert "rms(x)" in tarea("list", cwd=tmp_path)
    answers = (
        "# %% right: a\ndef rms(x): return (x @ x / len(x)) ** 0.5\n# %% wrong: b\nrms = len\n"
    )
    (tmp_path / "solutions/mine/answers").mkdir()
    (tmp_path / "solutions/mine/answers/rms.py").write_text(answers)
    assert "All 2 answers" in tarea(
        "audit", "--question", "rms", "--changes", "1", cwd=tmp_path, TAREA_CONFINEMENT="none"
    )
