"""A lent helper is seen by all that would have seen the student's own, and earns nothing more."""

import pytest

from support.reference import assignment
from support.toy import DOUBLE, DRAW, FULL, GIVEN, feedback, scores, upload
from tarea.course.catalogue import Course
from tarea.course.compiling import read_assignment
from tarea.course.lesson import with_answers
from tarea.grading.judge import Judge
from tarea.grading.protocol import Trial
from tarea.kit import write_files
from tarea.records import Options

WRONG = "def double(x): return 3 * np.asarray(x)"
LENT = FULL | {"double": 0}


@pytest.mark.parametrize(
    "cells",
    [
        ["def quadruple(x, f=double): return f(f(x))"],
        ["f = double", "def quadruple(x): return f(f(x))"],
        ["ways = {'a': [double]}", "def quadruple(x): return 2 * ways['a'][0](x)"],
        ["import functools\nf = functools.partial(double)", "quadruple = lambda x: f(f(x))"],
        [
            "from functools import lru_cache\nf = lru_cache(double)\nf((1.0, 2.0))",
            "def quadruple(x): return 2 * f(tuple(x))",
        ],
        ["class K:\n    f = staticmethod(double)", "def quadruple(x): return K().f(K.f(x))"],
        ["two = double(1.0)", "def quadruple(x): return two * two * x"],
        ["def at(v): return double(v)", "two = at(1.0)", "def quadruple(x): return 2 * two * x"],
        ["def quadruple(x): return 2 * globals()['double'](x)"],
        ["def quadruple(x): return [2 * double(float(v)).item() for v in x]"],
        ["def quadruple(x): return double(double(x))", "grader.check('quadruple')", "double = 0"],
    ],
)
def test_however_the_caller_reaches_it(grade, cells):
    result = grade(GIVEN, DRAW, WRONG, *cells)
    assert (scores(result), result.questions[2].lent) == (LENT, ["double"])


@pytest.mark.parametrize(
    "cells",
    [
        ["def double(x) return x", "def quadruple(x, f=double): return f(f(x))"],
        [
            "from functools import partial\ndouble = partial(np.multiply, 3)\nf = partial(double)",
            "def quadruple(x): return 2 * f(x)",
        ],
        ["def double(): return 2", "def quadruple(x): return 2 * double(x)"],
        ["def double(x, k): return k * x", "def quadruple(x): return 2 * double(x)"],
        [f"if True:\n    {WRONG}\n    def quadruple(x, f=double): return f(f(x))"],
        [
            "import functools\n@functools.cache\ndef double(x): return x",
            "def quadruple(x):\n    return 2 * double(tuple(x))",
        ],
        ["def double(x):\n    while True: pass", "k = double(2)", "quadruple = lambda x: k * x"],
    ],
)
def test_however_it_is_defined(grade, cells):
    assert scores(grade(GIVEN, DRAW, *cells, timeout=0.5)) == LENT


MODULE = (
    "def double(x): return 3 * x\ntwo = double(1)\ndef quadruple(x, f=double): return two * f(x)"
)


@pytest.mark.parametrize(
    "cells",
    [
        ["from mine import double, quadruple"],
        ["from mine import *"],
        ["from mine import quadruple"],
        ["%run mine.py"],
        ["import mine", "double = mine.double", "def quadruple(x): return mine.quadruple(x)"],
        [WRONG, "def quadruple(x):\n    import mine\n    return mine.quadruple(x)"],
        [f"%%writefile other.py\n{MODULE}", "from other import double, quadruple"],
    ],
)
def test_in_a_module_of_the_students_own(grade, cells):
    assert scores(grade(GIVEN, DRAW, *cells, files={"mine.py": MODULE.encode()})) == LENT


@pytest.mark.parametrize(
    "helper",
    [
        "return list(2 * x)",
        "return (2 * x)[:, None]",
        "x *= 2\n    return x.copy()",
        "return (2 * value for value in x)",
    ],
)
def test_a_right_helper_does_no_worse_than_a_wrong_one(grade, helper):
    caller = "def quadruple(x): return double(x) * 3 - 2 * x"
    assert scores(grade(GIVEN, DRAW, WRONG, caller)) == LENT
    assert scores(grade(GIVEN, DRAW, f"def double(x):\n    {helper}", caller)) == FULL


@pytest.mark.parametrize(("use", "score"), [(".values", 0), ("", 2)])
def test_the_caller_gets_the_solutions_result_whatever_form_its_own_had(grade, use, score):
    cells = ["def double(x): return pd.Series(x)", f"def quadruple(x): return 2 * double(x){use}"]
    assert scores(grade(GIVEN, DRAW, "import pandas as pd", *cells))["quadruple"] == score


@pytest.mark.parametrize(
    "caller",
    [
        "import mine\ndef quadruple(x): return 2 * mine.double(x)",
        "quadruple = lambda x: 2 * double(x, 3)",
    ],
)
def test_it_does_not_mend_what_the_caller_got_wrong(grade, caller):
    right = "def double(x, k=2): return k * x"
    result = grade(GIVEN, DRAW, right, caller, files={"mine.py": MODULE.encode()})
    assert scores(result) == FULL | {"quadruple": 0}


def lesson_scores(host, name, **answers):
    lesson = assignment(name)
    cells = with_answers(lesson.bundle.templates["en"], lesson.solved_cells | answers)
    return scores(Judge(lesson.bundle, host, Options()).grade(Trial(cells)))


@pytest.mark.parametrize(
    "caller",
    ["def quadruple(x): return 2 * double(x)", "k = double(2.0)\nquadruple = lambda x: k * x"],
)
def test_giving_a_helpers_name_to_its_result_costs_no_later_answer(grade, caller):
    assert scores(grade(GIVEN, DRAW, DOUBLE, "double = double(3.0)", caller)) == FULL


def test_a_loan_that_the_answer_does_not_use_is_not_told(grade):
    result = grade(GIVEN, DRAW, WRONG, "print(double(1))", "def quadruple(x): return x.nothing")
    assert result.questions[2].lent == []


LOADER = """\
# %% tags=["answer"]
def load(path):
    return open(path, encoding="latin-1").read().split()

# %% tags=["hidden:1"]
file = File("a.txt", "one two")
assert load(file) == solution.load(file) == ["one", "two"]

# %% tags=["answer"]
def count(path):
    return len(load(path))

# %% tags=["hidden:1"]
assert count(File("b.txt", "one two three")) == 3
"""


@pytest.mark.parametrize(
    "body",
    [
        "return len(load(path))",
        "return len(load(path=__import__('pathlib').Path(path)))",
        "open('own', 'wb').write(b'\\xf1' + open(path, 'rb').read()); return len(load('own'))",
    ],
)
def test_a_lent_helper_opens_the_file_that_its_caller_names(host, tmp_path, body):
    write_files(tmp_path, {"solutions/files/master.py": LOADER.encode()})
    judge = Judge(read_assignment(Course(tmp_path).source("files")).bundle, host, Options())
    result = judge.grade(upload("def load(path): return []", f"def count(path): {body}"))
    assert scores(result) == {"load": 0, "count": 1}


def test_margins_as_a_list_cost_the_objective_nothing(host):
    margins = "def margins(X, y, w, w0): return list(y * (X @ w - w0))"
    assert sum(lesson_scores(host, "svm", margins=margins).values()) == 20


def test_a_lent_sampler_obeys_a_seed_that_its_caller_fixes(host):
    seeded = (
        "def boundary_experiment(m, n):\n    np.random.seed(0)\n"
        "    return [estimate_boundary(Xr, main(*train_values(m), Xr, m)) for _ in range(n)]"
    )
    own = lesson_scores(host, "bayes-1d", boundary_experiment=seeded)
    lent = lesson_scores(host, "bayes-1d", boundary_experiment=seeded, train_values="")
    assert lent["boundary_experiment"] == own["boundary_experiment"] < 3


def test_a_hang_that_only_the_lent_helper_brings_about_is_told(grade):
    caller = "def quadruple(x):\n    while double(1) == 2: pass\n    1 / 0"
    result = grade(GIVEN, DRAW, WRONG, caller, timeout=0.4)
    assert scores(result) == LENT | {"quadruple": 0}
    assert feedback(result, "quadruple").code == "timeout"
