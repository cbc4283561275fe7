"""Each student's own numbers."""

import subprocess
import sys

import numpy as np
import pytest

from support.homework import Homework, requests
from support.toy import PINS, feedback
from tarea.authoring.packaging import notebook_file, student_files
from tarea.authoring.personal import audit_personal
from tarea.course.catalogue import Course
from tarea.course.compiling import read_assignment
from tarea.errors import TareaError
from tarea.kit import write_files

MASTER = """\
# %%
import builtins
import numpy as np

# %% tags=["personal:number"]
# Your student number.
number = 12345

# %% tags=["test:0"]
assert number != 13, "Nobody has that number."

# %%
np.random.seed(number)
x = np.random.normal(size=9)

# %% tags=["answer:mean"]
builtins.solved = getattr(builtins, "solved", 0) + 1  # SOLUTION NO PROMPT
mean = x.mean()  # SOLUTION

# %% tags=["test:1"]
close(mean, x.sum() / 9)

# %% tags=["answer:centred"]
centred = x - mean  # SOLUTION

# %% tags=["hidden:1"]
close(centred, solution.centred)

# %% tags=["answer"]
def double(v):
    return 2 * v

# %% tags=["hidden:1"]
# Its own x is not the student's.
x = 2
assert double(x) == 4
"""


def mean_for(number):
    return f"mean = {float(np.random.RandomState(number).normal(size=9).mean())!r}"


@pytest.fixture(scope="module")
def homework(host, tmp_path_factory):
    return Homework(MASTER, host, tmp_path_factory.mktemp("personal"), for_staff=True)


@pytest.mark.parametrize("checks", [True, False])
@pytest.mark.parametrize(("whose", "lost"), [(777, set()), (12345, {"mean"}), (888, {"mean"})])
def test_only_ones_own_numbers_pass_and_the_second_run_has_them_too(homework, checks, whose, lost):
    with requests() as asked:
        result = homework.grade(number="number = 777", mean=mean_for(whose), checks=checks)
    assert homework.lost(result) == lost
    assert result.personal == {"number": "777"}
    assert f"mean = {result.personal_solution['mean']}" == mean_for(777)
    assert not any("number" in request.get("names", ()) for request in asked)


def test_the_value_that_is_reported_is_the_one_that_counts_everywhere(homework):
    result = homework.grade("number = 888", "grader.check('number')", number="number = 777")
    assert (result.personal, homework.lost(result)) == ({"number": "888"}, {"mean", "centred"})


def test_a_student_costs_one_run_of_the_solution(homework):
    import builtins

    before = builtins.solved
    homework.grade(number="number = 4242", mean="mean = 0")
    assert builtins.solved == before + 1


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("number = ...", "no_personal_value"),
        ("", "no_personal_value"),
        ("number = '777'", "unusable_personal_value"),
        ("number = True", "unusable_personal_value"),
        ("number = [1]", "unusable_personal_value"),
        ("number = 2**40", "unusable_personal_value"),
        ("number = 13", "unusable_personal_value"),
    ],
)
def test_without_a_usable_value_only_the_questions_that_use_it_fail(homework, cell, code):
    masters = f"x = np.random.RandomState(12345).normal(size=9)\n{mean_for(12345)}"
    result = homework.grade(number=cell, mean=masters)
    assert homework.lost(result) == {"mean", "centred"}
    assert result.problems[0].code == feedback(result, "centred", hidden=True).code == code
    assert (result.personal, result.personal_solution) == ({}, {})


def test_nothing_else_is_blamed_for_a_missing_value(homework):
    result = homework.grade(number="number = ...")
    (problem,) = result.problems
    assert problem.knock_ons[0].code == "np.random.seed(number)"
    assert not any(question.lent for question in result.questions)
    assert feedback(result, "centred", hidden=True).hint == problem.hint


@pytest.mark.parametrize(
    ("value", "told"),
    [
        (
            "777",
            ["✓ Your data comes from `number = 777`", "✓ `mean`", "`centred` has an answer. Only"],
        ),
        ("...", ["✗ `number`", "Give `number` your own value, a whole number", "✗ `mean`"]),
    ],
)
def test_the_notebook_and_submit_py_say_so(homework, tmp_path, value, told):
    cells = homework.cells(number=f"number = {value}", mean=mean_for(777))
    files = student_files(homework.assignment, "en", PINS)
    assert b'# Your student number.\\n",\n    "number = ...' in files["hw.ipynb"]
    write_files(tmp_path, files | {"hw.ipynb": notebook_file(cells, "hw", "en")})
    checks = (
        "import tarealab.notebook as n\ng = n.Grader()\ncentred = 1\n"
        "print(*(g.check(name, globals()) for name in ('number', 'mean', 'centred')))"
    )
    for command in (["submit.py"], ["-c", f"number = {value}\n{mean_for(777)}\n{checks}"]):
        said = subprocess.check_output([sys.executable, *command], cwd=tmp_path, encoding="utf-8")
        assert [text for text in told if text not in said] == []


def test_the_audit_finds_a_value_that_breaks_the_solution(authors_judges, tmp_path):
    master = MASTER.replace("centred = x - mean", "centred = (x - mean) * (number % 2) ** -1")
    write_files(tmp_path, {"solutions/hw/master.py": master.encode()})
    assignment = read_assignment(Course(tmp_path).source("hw"))
    found = audit_personal(assignment, authors_judges.of(assignment), 1)
    assert found.faults and all(int(line[-1]) % 2 == 0 for line in found.faults)
    assert found.same_for_all == ["double"]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("number = 12345", "number = int(input())", "holds only an example"),
        ("number = 12345", "number = 1\nrng = 2", "holds only an example"),
        ('"test:0"', '"hidden:1"', "a personal value earns nothing"),
    ],
)
def test_a_slip_in_a_personal_cell_is_named(tmp_path, old, new, told):
    write_files(tmp_path, {"solutions/hw/master.py": MASTER.replace(old, new).encode()})
    with pytest.raises(TareaError, match=told):
        read_assignment(Course(tmp_path).source("hw"))


def test_a_value_that_hangs_the_solution_is_the_graders_fault(host, tmp_path):
    master = MASTER.replace("centred = x", "while number == 7: pass  # SOLUTION\ncentred = x")
    homework = Homework(master, host, tmp_path, timeout=0.2)
    result = homework.grade(number="number = 7", centred="centred = x - mean")
    assert result.status == "grader_error"
