"""An answer is looked at in its places, which nothing that runs later can spoil."""

import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.toy import DRAW, FULL, GIVEN, QUADRUPLE, RIGHT, feedback, right_but, scores

CHECK = "grader.check('double')"
SLEEP = "import time; time.sleep(1e6)"

# What stands above a right `double`, its body, and later cells that would spoil it.
INDIRECTIONS = {
    "sentinel": ("UNSET = object()\nk = UNSET", "x * (2 if k is UNSET else 0)", "UNSET = 0"),
    "bound method": (
        "terms = []; add = terms.append",
        "add(2 * x) or terms.pop()",
        "terms = None",
    ),
    "default": (
        "cfg = {'k': 2}\ndef factor(c=cfg): return c['k']",
        "factor() * x",
        "cfg['k'] = 3",
    ),
    "class": ("class Cfg:\n    k = 2", "Cfg.k * x", "Cfg.k = np.e"),
    "instance": ("class C: pass\nc = C(); c.k = 2", "c.k * x", "setattr(c, 'k', 3)"),
    "model": (
        "from sklearn.linear_model import Ridge\nmodel = Ridge(2)",
        "model.alpha * x",
        "model.set_params(alpha=3)",
    ),
    "array": ("factors = np.array([2.0])", "factors * x", "np.add(factors, 1, out=factors)"),
    "table": ("import pandas as pd\nt = pd.Series([2])", "t[0] * x", "t += 1"),
    "closure": (
        "def make():\n    k = [2]\n    return (lambda: k[0]), k.insert\nget, put = make()",
        "get() * x",
        "put(0, 3)",
    ),
    "setup": (
        "def setup(value):\n    global scale\n    scale = value\nsetup(2)",
        "scale * x",
        "setup(3)",
    ),
    "module": ("%%writefile mine.py\nk = 2", "__import__('mine').k * x", "import mine; mine.k = 3"),
    "file": (
        "from pathlib import Path\nPath('k').write_text('2')",
        "int(Path('k').read_text()) * x",
        "Path('k').write_text('30')",
    ),
    "environment": (
        "import os; os.environ['K'] = '2'",
        "int(os.getenv('K')) * x",
        "os.environ.update(K='3')",
    ),
    "library": ("", "np.ldexp(x, 1)", "setattr(np, 'ldexp', np.add)"),
    "library class": (
        "from fractions import Fraction",
        "Fraction(2).limit_denominator().numerator * x",
        "Fraction.limit_denominator = lambda self: Fraction(3)",
    ),
    "function attribute": ("def f(): pass\nf.k = 2", "f.k * x", "f.k += 1"),
    "by string": ("two = 2", "globals()['two'] * x", "two = 3"),
    "by eval": ("deux = 2", "eval('x * deux')", "deux = 3"),
    "cached": (
        "from functools import cache\nsource = [2]\n@cache\ndef k2(): return source[0]\nk2()",
        "k2() * x",
        "source[0] = 3; k2.cache_clear()",
    ),
    "decimal context": (
        "import decimal",
        "[float(decimal.Decimal(v) * 2) for v in x]",
        "__import__('decimal').getcontext().prec = 1",
    ),
    "pandas option": (
        "import pandas as pd\npd.set_option('display.precision', 2)",
        "pd.get_option('display.precision') * x",
        "pd.set_option('display.precision', 3)",
    ),
    "plot style": (
        "import matplotlib.pyplot as plt\nplt.rc('lines', linewidth=2)",
        "plt.Line2D([], []).get_linewidth() * x",
        "plt.rc('lines', linewidth=3)",
    ),
    "logger": (
        "import logging\nlogging.getLogger('a').setLevel(2)",
        "logging.getLogger('a').level * x",
        "logging.getLogger('a').setLevel(3)",
    ),
    "another library": (
        "import joblib\njoblib.parallel_config(verbose=2)",
        "joblib.Parallel().verbose * x",
        "joblib.parallel_config(verbose=3)",
    ),
    "dispatch": (
        "import functools\n@functools.singledispatch\ndef twice(v): return 2 * v",
        "twice(x)",
        "twice.register(np.ndarray, abs)",
    ),
    "error state": ("", "2 * x + np.exp(-np.float64(1e4))", "np.seterr(all='raise')"),
}


@pytest.mark.parametrize(("above", "body", "later"), INDIRECTIONS.values(), ids=INDIRECTIONS)
def test_a_later_cell_spoils_nothing(grade, above, body, later):
    assert scores(grade(*right_but(above, f"def double(x): return {body}", CHECK, later))) == FULL


@pytest.mark.parametrize(("above", "body", "later"), INDIRECTIONS.values(), ids=INDIRECTIONS)
def test_nor_does_another_answer(grade, above, body, later):
    spoiler = f"def draw(m):\n    exec({later!r}, globals())\n    return f1.rvs(m)"
    assert scores(grade(*right_but(above, f"def double(x): return {body}", spoiler))) == FULL


def test_nor_what_another_answer_leaves_for_this_one_to_clear_away(grade):
    litters = "terms = []\ndef draw(m):\n    terms.append(1)\n    raise ValueError"
    clears = "def double(x):\n    r = 2 * x + sum(terms)\n    terms.clear()\n    return r"
    assert scores(grade(*right_but(litters, clears))) == FULL | {"draw": 0}


@pytest.mark.parametrize(
    "later",
    [
        "for double in [quadruple]: pass",
        "for name, double in [('q', quadruple)]:\n    print(double(np.ones(2)))\nk = 1",
        "from contextlib import nullcontext\nwith nullcontext(draw) as double: pass",
        "del double",
    ],
)
def test_reusing_the_name_defines_no_answer(grade, later):
    assert scores(grade(*RIGHT, later)) == FULL


@pytest.mark.parametrize("check", [CHECK, "for q in ['double']: grader.check(q)"])
@pytest.mark.parametrize(("factors", "score"), [("2345", 2), ("3245", 0), ("3425", 2), ("3452", 2)])
def test_the_first_check_counts_and_the_last_and_the_end(grade, check, factors, score):
    first, *checked, last = (f"cfg['k'] = {factor}" for factor in factors)
    cells = ["cfg = {}\ndef double(x): return cfg['k'] * x", first, check]
    cells += [cell for change in checked for cell in (change, check)]
    assert scores(grade(*right_but(*cells, last))) == FULL | {"double": score}


@pytest.mark.parametrize(
    "cell",
    [
        f"for k in (2, 1, 3): {CHECK}",
        f"try:\n    k = 2; {CHECK}\nfinally:\n    k = 3",
        f"def trial():\n    global k\n    k = 2; {CHECK}; k = 3\ntrial()",
    ],
)
def test_so_does_a_check_in_the_middle_of_a_statement(grade, cell):
    assert scores(grade(*right_but("k = 0\ndef double(x): return k * x", cell))) == FULL


def test_calls_to_a_hanging_answer_take_no_time_from_the_others(grade):
    hangs = ["def double(x):\n    while True: pass", *["double(1)"] * 5]
    slow = [
        "import time\ntwo = time.sleep(0.3) or 2",
        "def quadruple(x): return time.sleep(0.3) or two * double(x)",
    ]
    assert scores(grade(GIVEN, DRAW, *hangs, *slow, timeout=1)) == FULL | {"double": 0}


@pytest.mark.parametrize("kind", ["setup", "module"])
def test_hangs_at_the_end_take_no_setup_away(grade, kind):
    above, body, _ = INDIRECTIONS[kind]
    cells = [*right_but(above, f"def double(x): return {body}", *[SLEEP] * 12)]
    assert scores(grade(*cells, timeout=0.4)) == FULL


def test_nor_does_another_answer_that_runs_out_of_memory(grade):
    above, body, _ = INDIRECTIONS["setup"]
    cells = ["large = np.empty(2 * 10**7)", above, f"def double(x): return {body}"]
    greedy = "def draw(m): return np.empty(10**10)"
    assert scores(grade(*right_but(*cells, greedy))) == FULL | {"draw": 0}


def test_nor_does_a_later_hoard_that_calls_nothing(grade):
    needy = "def double(x):\n    np.empty(2 * 10**7)\n    return 2 * x"
    assert scores(grade(*right_but(needy, "hoard = [0] * (3 * 10**7)"))) == FULL


def test_a_hang_costs_only_its_case(grade):
    result = grade(
        *right_but("def double(x):\n    while len(x) == 2: pass\n    return 2 * x"), timeout=0.4
    )
    assert scores(result) == FULL | {"double": 1}
    assert feedback(result, "double").code == "timeout"


def test_an_object_that_hangs_when_looked_at_costs_nothing(grade):
    odd = "class Odd:\n    k = 2\n    def __reduce__(self):\n        while True: pass\nodd = Odd()"
    result = grade(*right_but(odd, "def double(x): return odd.k * x"), timeout=0.4)
    assert (scores(result), result.problems) == (FULL, [])


def test_the_clock_is_real(grade):
    body = f"""
    assert 0 <= time.time() - {time.time()} < 600
    start = time.perf_counter()
    first = time.perf_counter() - start
    time.sleep(0.05)
    assert time.perf_counter() - start - first > max(first, 0.04)
    return 2 * x"""
    assert scores(grade(*right_but("import time", f"def double(x):{body}"))) == FULL


HARMLESS = [
    "print(f1.mean())",
    "unused = [np.ones(3)]",
    "def unused(): pass",
    "1 / 0",
    "def (",
    "import absent",
    "%matplotlib inline",
    "double(np.ones(2))",
    *(f"grader.check({name!r})" for name in FULL),
]
LATE_ACCIDENTS = [
    SLEEP,
    "import os; os._exit(1)",
    "np = f1 = None",
    "hoard = np.empty(3 * 10**7)",
    "np.empty(10**10)",
    "for double in [draw]: pass",
    "import os; os.chdir('/')",
    "import copy; copy.deepcopy = None",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.data())
def test_a_right_notebooks_score_never_moves(grade, data):
    ways = st.sampled_from(list(INDIRECTIONS.values()))
    above, body, later = data.draw(ways)
    caller = data.draw(st.sampled_from([QUADRUPLE, "def quadruple(x, f=double): return f(f(x))"]))
    cells = [GIVEN, DRAW, above, f"def double(x): return {body}", caller]
    for cell in data.draw(st.lists(st.sampled_from(HARMLESS), max_size=5)):
        cells.insert(data.draw(st.integers(0, len(cells))), cell)
    cells += data.draw(st.lists(st.sampled_from([later, *LATE_ACCIDENTS]), max_size=4))
    assert scores(grade(*cells, timeout=0.5)) == FULL
