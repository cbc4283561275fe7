"""`tarea grade AUTOGRADER.zip`, from the zip to the pages."""

import csv
import zipfile

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from support.otter_zips import START, both, check, functions, hidden, public
from tarea.cli import main
from tarea.course.otter_zip import read_otter_zip
from tarea.environment.listed import read_listed
from tarea.errors import TareaError
from tarea.records import Cell
from tarea.showcase.otter_class import autograder, doctests, notebook
from tarea.submission.manual import find_manual

TESTS = {
    "q1": doctests(
        "q1",
        public(">>> half(4)\n2.0", failure_message="Divide by two.", success_message="Well done."),
        hidden(">>> np.float64(half(4)) == 2\nTrue"),
        points=2,
    ),
    "q10": both("q10", "x > 0", "x == 2"),
    "q2": functions("q2", "@test_case()\ndef test_it(y):\n    assert y == 1"),
}
HALF = "import numpy as np\ndef half(n):\n    return n / 2"


def text(source, locked=True):
    return {"cell_type": "markdown", "source": source, "metadata": {"editable": not locked}}


def answers(half=HALF, x="x = 2", why="Because.", points=3, assignment="hw01"):
    cells = [START, half, check("q1"), x, check("q10"), "y = 1"]
    cells += [text(f"<!-- BEGIN QUESTION -->\n\n**Question 4.** Why?\n\n_Points:_ {points}")]
    cells += [text(f"_Type your answer here, replacing this text._\n{why}", locked=False)]
    cells += [text("<!-- END QUESTION -->")]
    return notebook(cells, otter={"assignment_name": assignment})


def tarea(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def test_a_class_is_graded_marked_and_graded_again(host, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = f"touch {tmp_path / 'ran'}"
    config = {"assignment_name": "hw01", "pdf": True, "token": "s3cret", "points_possible": 10}
    zipped = tmp_path / "autograder.zip"
    zipped.write_bytes(autograder(TESTS, {"setup.sh": script, "run_autograder": script}, **config))
    (inbox := tmp_path / "inbox").mkdir()
    (inbox / "ana.ipynb").write_bytes(answers())
    (inbox / "bea.ipynb").write_bytes(answers("def half(n):\n    return n // 2", "x = ...", ""))
    (inbox / "dan.ipynb").write_bytes(answers(assignment="hw02"))
    with zipfile.ZipFile(inbox / "eva.zip", "w") as exported:
        exported.writestr("hw01.ipynb", answers(x="z = 1 / 0\nx = 2", points=99))
        exported.writestr(".OTTER_LOG", "not to be loaded")
        exported.writestr("__zip_filename__", "eva.zip")

    said = tarea("grade", zipped, inbox).output
    out = tmp_path / "graded" / "hw01"
    grades = rows(out / "grades.csv")
    assert list(grades["ana"])[2:6] == ["q1", "q2", "q10", "question_4"]
    assert {name: row["total"] for name, row in grades.items()} == {
        "ana": "8",
        "bea": "2",
        "dan": "",
        "eva": "4",
    }
    assert (grades["ana"]["out_of"], grades["dan"]["status"]) == ("13", "wrong_assignment")
    assert "pdf, token" in said and "question_4=3" in said and not (tmp_path / "ran").exists()
    assert not any(b"s3cret" in path.read_bytes() for path in out.rglob("*") if path.is_file())
    marks = rows(out / "marks.csv")
    assert (marks["ana"]["answer"], marks["bea"]["answer"]) == ("Because.", "(no answer)")
    ana, bea, eva = ((out / f"feedback/{name}.html").read_text() for name in ("ana", "bea", "eva"))
    assert "Well done." in ana and "np.True_" not in ana
    assert "half(4)\n2<" in bea and "Divide by two." in bea and "Not answered" in bea
    assert "z = 1 / 0" in eva.partition('id="q-q10"')[2].partition("</section>")[0]
    assert ">np.True_<" in (out / "report.html").read_text()

    (tmp_path / "late.ipynb").write_bytes(answers())
    said = tarea("grade", zipped, "late.ipynb", "--written", "question_4=5").output
    assert "1 graded now, 4 unchanged" in said
    assert rows(out / "grades.csv")["late"]["out_of"] == "15"


def test_another_zip_of_the_same_name_does_not_take_over_a_class(host, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ana.ipynb").write_bytes(answers())
    for test, code in ((TESTS["q10"], 0), (both("q10", "x > 0", "x == 3"), 1)):
        (tmp_path / "autograder.zip").write_bytes(autograder({"q10": test}))
        assert tarea("grade", "autograder.zip", "ana.ipynb").exit_code == code
    assert rows(tmp_path / "graded" / tmp_path.name / "grades.csv")["ana"]["q10"] == "2"


def test_scripts_are_submissions_where_there_is_no_notebook(host, tmp_path):
    (tmp_path / "lab.zip").write_bytes(autograder({"q10": TESTS["q10"]}))
    (tmp_path / "in" / "bea").mkdir(parents=True)
    (tmp_path / "in" / "ana.py").write_text("x = 2")
    (tmp_path / "in" / "bea" / "lab.py").write_text("x = 1")
    tarea("grade", tmp_path / "lab.zip", tmp_path / "in", "--out", tmp_path / "out")
    grades = rows(tmp_path / "out" / "grades.csv")
    assert {name: row["total"] for name, row in grades.items()} == {"ana": "2", "bea": "1"}


@pytest.mark.parametrize(
    "files, config, named",
    [
        ({}, {"lang": "r"}, "in R"),
        ({"tests/q1.R": ""}, {}, "in R"),
        ({}, {"plugins": [{"my.Plugin": {"key": 1}}]}, "the plugin my.Plugin"),
        ({}, {"grade_from_log": True}, "grade_from_log"),
        ({}, {"seed": "soon"}, "seed"),
        ({"environment.yml": "dependencies: [r-base=4]"}, {}, "r-base=4"),
        ({"environment.yml": "dependencies: ["}, {}, "not valid YAML"),
        ({"requirements.txt": "-e ."}, {}, "`-e .`"),
    ],
)
def test_what_cannot_be_obeyed_is_refused_by_name(tmp_path, files, config, named):
    (tmp_path / "hw.zip").write_bytes(autograder(TESTS, files, **config))
    with pytest.raises(TareaError, match=named):
        read_otter_zip(tmp_path / "hw.zip")


def test_a_conda_package_that_pip_lacks_is_refused_before_anyone_is_graded(tmp_path):
    listed = {"environment.yml": "dependencies: [libgfortran5]"}
    (tmp_path / "hw.zip").write_bytes(autograder(TESTS, listed))
    (tmp_path / "ana.ipynb").write_bytes(answers())
    ended = tarea("grade", tmp_path / "hw.zip", tmp_path / "ana.ipynb", "--out", tmp_path / "out")
    assert ended.exit_code == 1 and "libgfortran5" in ended.output
    assert not (tmp_path / "out").exists()


def test_all_the_tests_that_do_not_load_are_named(grading):
    broken = {"a": "import not_a_package", "b": doctests("b", public(">>> 1\n1"), points=[1, 2])}
    with pytest.raises(TareaError, match="(?s)tests/a.py: .*not_a_package.*tests/b.py: .*length"):
        grading.set(broken)


def test_conda_and_pip_lines_become_requirements():
    environment = """
dependencies:
  - python=3.12.4
  - pip
  - nb_conda_kernels
  - conda-forge::numpy=1.26
  - scipy==1.13.1=py312h_0
  - pytorch >=2,<3
  - networkx 3.*
  - pip:
      - -r requirements.txt
      - otter-grader[grading]==5.6.0
      - tqdm  # a bar
"""
    files = {
        "environment.yml": environment.encode(),
        "requirements.txt": b"\xef\xbb\xbfdill\r\ntqdm",
    }
    listed = read_listed(files)
    assert (listed.python, listed.refused) == ("3.12", [])
    assert listed.packages == [
        "numpy==1.26.*",
        "scipy==1.13.1",
        "torch<3,>=2",
        "networkx==3.*",
        "dill",
        "tqdm",
    ]


PIECES = [
    "<!-- BEGIN QUESTION -->",
    "<!-- END QUESTION -->",
    "Question 1.",
    "q1",
    "_Points:_ 2",
    "\n",
    "...",
]
CELLS = st.builds(
    Cell,
    kind=st.sampled_from(["code", "markdown"]),
    source=st.lists(st.sampled_from(PIECES), max_size=5).map("".join),
    tags=st.sampled_from([[], ["otter_locked"]]),
)


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.lists(CELLS, max_size=6))
def test_each_manual_question_gets_a_name_of_its_own(cells):
    names = [answer.name for answer in find_manual(cells, ["q1"])]
    begun = sum(cell.source.count(PIECES[0]) for cell in cells if cell.kind != "code")
    assert len({*names, "q1"}) == begun + 1
