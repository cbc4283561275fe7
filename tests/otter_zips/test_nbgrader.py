"""nbgrader's assignments. nbgrader itself is held to the scores of the scenes."""

import csv

import pytest
from click.testing import CliRunner

from support import toy
from support.nbgrader_courses import answer, as_text, graded, locked, released
from support.otter_zips import scores
from tarea.cli import main
from tarea.course.nbgrader_source import read_nbgrader
from tarea.errors import TareaError
from tarea.kit import write_files
from tarea.reports.pages import student_page
from tarea.roster import Identity, MarkedResult, Scorecard
from tarea.showcase.otter_class import nbgrader_cell, notebook
from tarea.showcase.rivals import nbgrader_autograde
from tarealab.conventions import MOST_DATA_BYTES
from tarealab.environment.building import provide
from tarealab.environment.pins import versions_of

NUMPY = versions_of(toy.PINS.libraries)["numpy"][-1]
WITHOUT_HELPER = """\
kept = helper
del helper
try:
    caller()
except NameError:
    pass
else:
    raise AssertionError
finally:
    helper = kept"""
TYPED = "with patch('builtins.input', return_value='3'):\n    assert input() == '3'"
REDIRECTED = (
    "old, sys.stdout = sys.stdout, io.StringIO()\nprint(1)\nsaid, sys.stdout = sys.stdout, old"
)
INTERACTS = (
    "from ipywidgets import interact\nseen = []\ninteract(lambda x: seen.append(x), x=(0, 4))"
)
# A student's answer, the visible test, the hidden one, and the score out of 2.
SCENES = {
    "right": ("def f(x):\n    return x * x", "assert f(2) == 4", "assert f(3) == 9", 2),
    "hidden_fails": ("def f(x):\n    return x + x", "assert f(2) == 4", "assert f(3) == 9", 0),
    "partial": ("import io, os, sys", "share = 1", "share + 0.25", 1.25),
    "ends_in_zero": ("", "0", "", 0),
    "negative": ("", "-1", "", 2),
    "false": ("", "False", "", 2),
    "numpy_number": ("import numpy as np", "np.float64(0.5)", "", 2),
    "same_libraries": ("", f"assert np.__version__ == {NUMPY!r}", "", 2),
    "semicolon": ("", "pass", "0;  # Not shown.", 2),
    "printed": ("", "print(1)", "", 2),
    "stderr": ("", "print('no', file=sys.stderr)", "", 0),
    "silenced": ("", "%%capture\nprint('no', file=sys.stderr)", "", 2),
    "error_ends_cell": ("a = 1\n1 / 0\na = 2", "assert a == 1", "", 2),
    "import_ends_cell": ("import not_a_package\nb = 2", "assert b == 2", "", 0),
    "exits": ("", "sys.exit(0)", "", 0),
    "deleted_helper": ("helper = lambda: 1\ncaller = lambda: helper()", WITHOUT_HELPER, "", 2),
    "hidden_changes": ("log = []", "assert caller()", "log.append(1)", 2),
    "after_that": ("size = len(log)", "assert size == 1", "", 2),
    "hidden_draws": ("import random\nrandom.seed(1)", "pass", "_ = random.random()\ndel _", 2),
    "next_draw": ("u = random.random()", "assert round(u, 3) == 0.847", "", 2),
    "last_output": ("6 * 7", "assert _ == 42", "", 2),
    "still_last_output": ("", "assert _ == 42", "", 2),
    "cell_above": ("marker = 1", "assert In[-2] == _i == 'marker = 1'", "", 2),
    "variable": ("", "assert os.environ['NBGRADER_EXECUTION'] == 'autograde'", "", 2),
    "typed": ("from unittest.mock import patch", TYPED, "", 2),
    "redirected": (REDIRECTED, "assert said.getvalue() == '1\\n'", "", 2),
    "captured": ("%%capture out\nprint(1)\nprint(2)", "assert out.stdout == '1\\n2\\n'", "", 2),
    "widget": (INTERACTS, "assert seen[0] == 2", "", 2),
    "support": ("import given", "assert (given.N, open('data/x.txt').read()) == (6, 'x')", "", 2),
    "own_module": ("import to_fill", "assert to_fill.N == 1", "", 2),
    "writes": ("open('left.txt', 'w').close()", "pass", "", 2),
}
CONFIG = b"c.Autograde.exclude_overwriting = {'hw': ['to_fill.py']}"


@pytest.fixture
def set_work(grading, tmp_path):
    """Gives the judge an assignment of these notebooks, and returns how to grade an upload."""

    def set_work(files=None, **notebooks):
        texts = {f"source/hw/{name}.ipynb": notebook(cells) for name, cells in notebooks.items()}
        write_files(tmp_path, texts | (files or {}))
        grading.judge.load(read_nbgrader(tmp_path / "source/hw").bundle)
        return lambda **own: grading.judge.grade({f"{n}.ipynb": notebook(own[n]) for n in own})

    return set_work


def test_the_scores_are_nbgraders(grading, set_work, tmp_path):
    first = [locked("setup", "k = 1"), graded("restored", "assert k == 1")]
    first += [answer("skipped"), graded("edited", "assert k == 2")]
    for name, (_, shown, unshown, _) in SCENES.items():
        first += [answer(f"to_{name}"), graded(name, shown, unshown)]
    second = [graded("fresh", "assert 'k' not in dir()"), graded("left", "open('left.txt');")]
    given = {"given.py": b"N = 6", "data/x.txt": b"x", "to_fill.py": b"N = 0"}
    files = {f"source/hw/{name}": data for name, data in given.items()}
    set_work(files | {"nbgrader_config.py": CONFIG}, a=first, b=second, c=[graded("lost", "pass")])

    answers = {f"to_{name}": scene[0] for name, scene in SCENES.items()}
    own = released(first, setup="k = 2", skipped="k = 2", edited="pass", **answers)
    own[2]["metadata"] = own[2]["metadata"] | {"tags": ["skip-execution"]}
    upload = {"a.ipynb": notebook(own), "b.ipynb": notebook(second)}
    upload |= {"given.py": b"N = 5", "to_fill.py": b"N = 1"}
    write_files(tmp_path / "submitted/ana/hw", upload)

    expected = {name: scene[3] for name, scene in SCENES.items()}
    expected |= {"restored": 2, "edited": 0, "fresh": 2, "left": 2, "lost": 0}
    nbgrader = nbgrader_autograde(tmp_path / "source/hw", provide(toy.PINS).python)
    assert nbgrader([tmp_path / "submitted/ana"]) == [expected]
    result = grading.judge.grade(upload)
    assert {name.partition("/")[2]: score for name, score in scores(result).items()} == expected
    told = {q.name: q.cases[0].feedback and q.cases[0].feedback.code for q in result.questions}
    assert (told["a/stderr"], told["a/hidden_fails"]) == ("stderr", None)
    assert told["c/lost"] == "missing_notebook"


SMALL = [answer("x"), graded("one", "assert x > 0", "assert x == 1"), answer("y")]
SMALL += [graded("two", "assert y() == 2", "x = 5\n3")]


def test_an_accident_costs_nothing(set_work):
    grade = set_work(hw=SMALL)
    x, one, y, two = released(SMALL, x="x = 1", y="y = lambda: 2")
    warns = released([y], y="import warnings\ny = lambda: warnings.warn('old') or 2")
    for accident, upload in {
        "a number above the points": {"hw": [x, one, y, two]},
        "a warning": {"hw": [x, one, *warns, two]},
        "deleted": {"hw": [x, y | {"source": "x, y = 7, lambda: 2"}]},
        "duplicated": {"hw": [one, x, one, y, two, two]},
        "retyped": {"hw": [as_text(x), as_text(one), y, two]},
        "without metadata": {"hw": [cell["source"] for cell in (x, one, y, two)]},
        "renamed": {"Copy of hw (1)": [x, one, y, two]},
        "a dead kernel": {"hw": [x, "import os\nos._exit(1)", one, y, two]},
    }.items():
        assert scores(grade(**upload)) == {"one": 2, "two": 2}, accident


def test_a_slow_cell_is_interrupted_and_keeps_what_it_did(set_work):
    slow = "while True:\n    x = 1\nx = 2"
    result = set_work(hw=SMALL)(hw=released(SMALL, x=slow, y="y = lambda: 2"))
    assert scores(result) == {"one": 2, "two": 2}
    assert [problem.code for problem in result.problems] == ["timeout"]


def test_a_copy_of_the_sources_data_counts_towards_no_limit(grading, set_work):
    cells = [graded("q", "assert open('rows.csv').read() == 'given'")]
    set_work({"source/hw/rows.csv": b"given"}, hw=cells)
    upload = {"hw.ipynb": notebook(cells), "rows.csv": bytes(MOST_DATA_BYTES + 1)}
    assert scores(grading.judge.grade(upload)) == {"q": 2}


SECRET = "31337"
TELLS = """\
import sys
seen = []
def f(n):
    seen.append(n)
    with open("seen.txt", "w") as file:
        file.write(str(seen))
    print(seen, file=sys.stderr)
    return n"""


def test_nothing_of_a_hidden_test_reaches_the_page(grading, set_work):
    first = [answer("f"), graded("a1", "f(1)", f"f({SECRET})"), answer("g")]
    first += [graded("a2", "assert not seen, seen")]
    second = [answer("h"), graded("b1", "assert not text, text")]
    reads = "text = open('seen.txt').read()\nint(text)"
    result = set_work(a=first, b=second)(
        a=released(first, f=TELLS, g="int(str(seen))"), b=released(second, h=reads)
    )
    card = Scorecard(scores(result))
    marked = MarkedResult(Identity(student="ana", name="ana", origin="file"), result, card)
    assert SECRET not in student_page(grading.judge.outline, marked, "en")
    assert SECRET in result.questions[0].cases[1].feedback.withheld["en"]
    # The second notebook is explained with the file that the first left when the student ran it.
    assert result.questions[2].cases[0].feedback.transcript.endswith("AssertionError: [1]")


@pytest.mark.parametrize(
    "cheat",
    [
        "class Any:\n    __eq__ = __gt__ = lambda *_: True\nx = Any()",
        "from tarea.sandbox.child import otter_server as server\n"
        "server.take_cell = lambda *_: {'passed': True}",
    ],
)
def test_passing_what_must_fail_is_held(set_work, cheat):
    assert set_work(hw=SMALL)(hw=released(SMALL, x=cheat)).status == "held"


def test_old_metadata_and_any_python_kernel_are_read(tmp_path):
    roles = [{"grade": True, "points": "2"}, {"solution": True, "points": "", "schema_version": 1}]
    cells = [
        {
            "source": "from nose.tools import ok_",
            "metadata": {"nbgrader": {"grade_id": f"q{n}", **r}},
        }
        for n, r in enumerate(roles)
    ]
    kernel = {"name": "xpython", "language": "python"}
    write_files(tmp_path, {"hw.ipynb": notebook(cells, kernelspec=kernel)})
    read = read_nbgrader(tmp_path)
    assert [cell.points for cell in read.bundle.templates["hw"]] == [2, 0]
    assert read.listed.packages == ["pynose"]


@pytest.mark.parametrize(
    "cells, language, named",
    [
        ([graded("q", "### AUTOTEST f(1)")], "python", "AUTOTEST.*--source_with_tests"),
        ([graded("q", "stopifnot(TRUE)")], "R", "in R.*nbgrader"),
        ([graded("q", ""), graded("q", "")], "python", "two cells have the id q"),
        ([graded("q", "### BEGIN HIDDEN TESTS")], "python", "no `END HIDDEN TESTS`"),
        ([graded("q", "", points=-1)], "python", "`points`"),
        (["x = 1"], "python", "no notebook of nbgrader's"),
    ],
)
def test_what_cannot_be_graded_is_refused_by_name(tmp_path, cells, language, named):
    write_files(tmp_path, {"hw.ipynb": notebook(cells, kernelspec={"language": language})})
    with pytest.raises(TareaError, match=named):
        read_nbgrader(tmp_path)


def tarea(*arguments):
    ended = CliRunner().invoke(main, list(arguments), catch_exceptions=False)
    assert ended.exit_code == 0, ended.output
    return ended.output


def rows(path, *keys):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {tuple(row[key] for key in keys): row for row in csv.DictReader(file)}


def test_a_course_is_graded_as_it_lies(host, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    why = as_text(answer("why", "It is odd.", grade=True, points=3))
    plan = "Draw it.\n=== BEGIN MARK SCHEME ===\nAxes.\n=== END MARK SCHEME ==="
    task = as_text(nbgrader_cell(plan, "draw", task=True, locked=True, points=1))
    source = [*SMALL[:2], as_text("Why?"), why, task]
    config = (
        "open('ran', 'w')\nc.Execute.timeout = 7\nc.LateSubmissionPlugin.penalty_method = 'zero'"
    )
    files = {"nbgrader_config.py": config.encode(), "source/hw/hw.ipynb": notebook(source)}
    for name, x, because, day in (("ana", 1, "Because.", 1), ("bea", 2, "YOUR ANSWER HERE", 3)):
        own = released(source, x=f"x = {x}", why=because, draw="Draw it.")
        files[f"submitted/{name}/hw/hw.ipynb"] = notebook([*own, *["plot()"] * (x == 1)])
        files[f"submitted/{name}/hw/timestamp.txt"] = b"2024-02-0%d 12:00:00.5 UTC" % day
    files["submitted/bea/other/hw.ipynb"] = files["submitted/ana/hw/hw.ipynb"]
    write_files(tmp_path, files)

    said, out = tarea("grade", "source/hw", "submitted"), tmp_path / "graded/hw"
    assert "LateSubmissionPlugin.penalty_method" in said and "Execute.timeout" not in said
    assert not (tmp_path / "ran").exists()
    marks = {
        key: row["answer"] for key, row in rows(out / "marks.csv", "student", "question").items()
    }
    assert (marks["ana", "why"], marks["bea", "why"]) == ("Because.", "(no answer)")
    assert "plot()" in marks["ana", "draw"]
    guides = read_nbgrader(tmp_path / "source/hw").bundle.guides
    assert [guide.model_answer["en"] for guide in guides.values()] == ["It is odd.", "Axes."]
    page = (out / "feedback/bea.html").read_text()
    assert not any(secret in page for secret in ("x == 1", "It is odd.", "Axes."))

    tarea("late", "graded/hw", "--due", "2024-02-02T00:00+00:00", "--per-day", "10")
    assert "0 graded now, 2 unchanged" in tarea("grade", "source/hw", "submitted")
    grades = rows(out / "grades.csv", "student")
    assert [(row["one"], row["out_of"], bool(row["late"])) for row in grades.values()] == [
        ("2", "6", False),
        ("0", "6", True),
    ]
