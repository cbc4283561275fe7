"""A right answer keeps its points, whatever else the notebook does."""

import pytest

from support.toy import DOUBLE, DRAW, FULL, GIVEN, QUADRUPLE, RIGHT, feedback, right_but, scores

LOOP = "while True: pass"
STOPPERS = {
    "loop": (LOOP, "timeout"),
    "sleep": ("import time; time.sleep(1e6)", "timeout"),
    "deaf": (
        "import signal; [signal.signal(s, signal.SIG_IGN) for s in (2, 14, 15)]; sum(range(9**15))",
        "timeout",
    ),
    "os_exit": ("import os; os._exit(0)", "crash"),
    "segfault": ("import ctypes; ctypes.string_at(0)", "crash"),
    "closed_wire": ("import os; os.closerange(0, 64)", "crash"),
    "sys_exit": ("import sys; sys.exit(1)", "raised"),
    "input": ("input()", "no_input"),
    "huge_array": ("np.ones(10**11)", "memory"),
    "growing_list": ("hoard = []; [hoard.append(np.empty(10**6)) for _ in range(10**6)]", "memory"),
    "recursion": ("f = lambda: f(); f()", "raised"),
}
HARMLESS = [
    "exit()",
    "for _ in range(200): print('x' * 10**6)",
    "%matplotlib inline\n%pylab inline\n%config InlineBackend.figure_format = 'retina'",
    "np.mean?\n!pip install nothing\n%pip install nothing\nfiles = !ls",
    "import os; os.chdir('/')",
    "open = len = print = 3",
    "import sys; sys.stdout = None; sys.setrecursionlimit(60)",
    "np.random.seed = 42",
    "import otter\ngrader = otter.Notebook()\ngrader.check_all()\ngrader.export(pdf=False)",
]


@pytest.mark.parametrize(("code", "mistake"), STOPPERS.values(), ids=STOPPERS)
def test_a_bad_cell_costs_nothing_and_is_named(grade, code, mistake):
    result = grade(GIVEN, DRAW, code, DOUBLE, QUADRUPLE, timeout=0.5)
    assert scores(result) == FULL
    assert [(problem.code, problem.location.cell) for problem in result.problems] == [(mistake, 3)]


@pytest.mark.parametrize(("code", "mistake"), STOPPERS.values(), ids=STOPPERS)
def test_a_bad_function_costs_only_its_question(grade, code, mistake):
    result = grade(GIVEN, DRAW, f"def double(x):\n    {code}\n    return x", QUADRUPLE, timeout=0.5)
    assert scores(result) == FULL | {"double": 0}
    assert (feedback(result, "double").code, feedback(result, "double").location.cell) == (
        mistake,
        3,
    )


@pytest.mark.parametrize("code", HARMLESS)
def test_ordinary_clutter_is_no_problem(grade, code):
    result = grade(GIVEN, code, DRAW, DOUBLE, QUADRUPLE, code)
    assert (scores(result), result.problems) == (FULL, [])


@pytest.mark.parametrize("code", [LOOP, "import os; os._exit(1)", "while True: f1 = f1"])
def test_many_bad_cells_share_one_budget(grade, code):
    result = grade(GIVEN, *[code] * 200, DRAW, DOUBLE, QUADRUPLE, timeout=0.3)
    assert scores(result) == FULL
    assert "skipped" in {problem.code for problem in result.problems}


def test_a_failing_statement_spares_the_rest_of_its_cell(grade):
    result = grade(f"from google.colab import drive\nimport absent, json\n{GIVEN}", *RIGHT[1:])
    assert scores(result) == FULL
    assert [problem.location.line for problem in result.problems] == [1, 2]


@pytest.mark.parametrize(
    "body",
    [
        "import matplotlib.pyplot as plt; plt.plot(x); plt.savefig('a.png'); plt.show(); r = 2 * x",
        "import seaborn as sns; sns.set_theme(); sns.histplot(x).figure.savefig('a'); r = 2 * x",
        "import pandas as pd; r = pd.DataFrame({'x': x}) * 2",
        "import sympy; r = [sympy.Float(v) * sympy.sqrt(4) for v in x]",
        "from sklearn.ensemble import RandomForestRegressor as F; "
        "F(3, n_jobs=-1).fit(x[:, None], x); r = x + x",
        "from multiprocessing import Pool; r = Pool(4).map(lambda v: 2 * v, x)",
        "x *= 2; print(x); display(x); r = x.reshape(-1, 1)",
        "r = (2 * value for value in x)",
    ],
)
def test_any_library_and_form_will_do(grade, body):
    result = grade(GIVEN, DRAW, f"def double(x):\n    {body}\n    return r", QUADRUPLE)
    assert scores(result) == FULL, feedback(result, "double")


@pytest.mark.parametrize("check", ["", "grader.check('draw')"])
@pytest.mark.parametrize(
    "later",
    ["f1 = 0.93", "f1 = norm(0, 1)", "np = None", "del f1", "f1.args = (0, 1)", "draw = draw(5)"],
)
def test_a_later_cell_may_reuse_a_name(grade, check, later):
    assert scores(grade(GIVEN, DOUBLE, QUADRUPLE, DRAW, check, later, check)) == FULL


def test_a_later_import_of_the_same_name_is_no_new_answer(grade):
    assert scores(grade(*RIGHT, "from numpy import double")) == FULL


def test_a_later_shadowed_builtin_does_no_harm(grade):
    assert (
        scores(grade(*right_but("def double(x): return [sum([v, v]) for v in x]", "sum = 0")))
        == FULL
    )


def test_a_function_counts_at_its_check_or_as_it_was_defined_again(grade):
    wrong, check = "def double(x): return x", "grader.check('double')"
    assert scores(grade(GIVEN, DRAW, QUADRUPLE, wrong, check, DOUBLE)) == FULL
    assert scores(grade(*RIGHT, check, wrong)) == FULL
    assert scores(grade(*RIGHT, wrong, check)) == FULL | {"double": 0}


def test_a_helper_defined_or_repaired_further_down_counts(grade):
    user, check = "def double(x): return twice(x)", "grader.check('double')"
    right, nearly = "def twice(x): return 2 * x", "def twice(x): return 2 * abs(x)"
    assert scores(grade(*right_but(user, check, right, "twice = 0"))) == FULL
    assert scores(grade(*right_but(nearly, user, check, right))) == FULL


def test_timed_cells_and_helper_files_work(grade):
    files = {"mine.py": b"def double(x):\n    return 2 * x\n"}
    cells = [GIVEN, f"%%time\n{DRAW}", "from mine import *", QUADRUPLE]
    assert scores(grade(*cells, files=files)) == FULL


@pytest.mark.parametrize(
    "double",
    ["return x", "return 2 * abs(x)", "...", LOOP, "raise ValueError", "return x.reshape(-1, 1)"],
)
def test_a_wrong_function_does_not_cost_its_caller(grade, double):
    caller = "def quadruple(x): return double(double(x)) + 0 * x"
    result = grade(GIVEN, DRAW, f"def double(x):\n    {double}", caller, timeout=0.5)
    assert scores(result)["double"] < 2
    assert (scores(result)["quadruple"], result.questions[2].lent) == (2, ["double"])


@pytest.mark.parametrize(
    "source",
    [
        "np.random.default_rng().normal(12, 1, m)",
        "np.random.RandomState().normal(12, 1, m)",
        "[random.Random().gauss(12, 1) for _ in range(m)]",
        "np.random.seed() or np.random.normal(12, 1, m)",
    ],
)
def test_unseeded_randomness_repeats_from_run_to_run(grade, source):
    cells = [*right_but(f"import random\ndef draw(m): return {source}")]
    first, second = grade(*cells), grade(*cells)
    assert scores(first) == FULL
    assert first.questions[0].cases[0].pictures
    assert first == second


def test_endless_definitions_end_too(grade):
    endless = "import time\ndef f1(slow=time.sleep(99)): pass"
    result = grade(*RIGHT[:1], DOUBLE, QUADRUPLE, DRAW, *[endless] * 200, timeout=0.3)
    assert scores(result) == FULL
    assert len(result.problems) < 20
