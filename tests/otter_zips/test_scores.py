"""Each scene is a question, its cells and its score. Stock Otter is held to the same scores."""

import time

import pytest

from support import toy
from support.otter_zips import START, both, check, functions, hidden, public, scores
from tarea.showcase.otter_class import doctests, notebook
from tarea.showcase.rivals import otter_run
from tarealab.environment.building import provide

TABLE = "import numpy as np, pandas as pd\n"
STACK = """
@test_case(points=1)
def test_a(pile):
    pile.append(1)
@test_case(points=2, hidden=True)
def test_b(pile, env):
    assert pile == [1] and "pile" in env
    pile.append(2)
@test_case(points=4)
def test_c(pile, never_defined):
    assert pile == [1, 2] and never_defined is None
"""
DRAWS = """
@test_case(points=1)
def test_a():
    assert next(counter) == 0
@test_case(points=1, hidden=True)
def test_b():
    assert next(counter) == 1
"""


def one(name, code, **fields):
    return doctests(name, hidden(code), **fields)


def ignored(source, **metadata):
    return {"source": source, "metadata": metadata}


SCENES = {
    "rebound": (both("rebound", "a > 0", "a == 2"), ["a = 2", check("rebound"), "a = -1"], 2),
    "mended_late": (
        both("mended_late", "b > 0", "b == 2"),
        ["b = 1", check("mended_late"), "b = 2"],
        1,
    ),
    "defined_late": (one("defined_late", ">>> c\n2"), [check("defined_late"), "c = 2"], 0),
    "last_check": (
        one("last_check", ">>> d\n2"),
        ["d = 2", check("last_check"), "d = 3", check("last_check")],
        0,
    ),
    "in_place": (
        both("in_place", "len(df) == 2", "list(df) == ['u']"),
        [TABLE + "df = pd.DataFrame({'u': ['x', 'y']})", check("in_place"), "df['v'] = 1"],
        2,
    ),
    "in_place_late": (
        one("in_place_late", ">>> e\n[1]"),
        ["e = []", check("in_place_late"), "e.append(1)"],
        0,
    ),
    "its_global": (
        one("its_global", ">>> scale(2)\n6"),
        ["k = [3]", "def scale(x):\n    return k[0] * x", check("its_global"), "k[0] = 5"],
        1,
    ),
    "sentinel": (
        one("sentinel", ">>> is_none()\nTrue"),
        [
            "NONE = []\ndef is_none(x=NONE):\n    return x is NONE",
            check("sentinel"),
            "NONE.append(1)",
        ],
        1,
    ),
    "alias": (
        one("alias", ">>> one is other\nFalse"),
        ["one = other = [1]", check("alias"), "one.append(2)"],
        0,
    ),
    "y1": (one("y1", ">>> len(queue)\n1"), ["queue = []"], 0),
    "y2": (doctests("y2", public(">>> queue.append(1)")), [], 1),
    "generator": (
        doctests(
            "generator",
            public(">>> next(g)\n0"),
            hidden(">>> next(g)\n1"),
            public(">>> next(g)\n2"),
            points=3,
        ),
        ["g = (n for n in range(9))", check("generator"), "list(g)"],
        3,
    ),
    "a_file": (
        one("a_file", ">>> open('out.txt').read()\n'first'"),
        [
            "from pathlib import Path\nPath('out.txt').write_text('first')",
            check("a_file"),
            "Path('out.txt').write_text('no')",
        ],
        1,
    ),
    "a_later_file": (
        one("a_later_file", ">>> import os\n>>> os.path.exists('late.txt')\nTrue"),
        [check("a_later_file"), "Path('late.txt').write_text('')"],
        0,
    ),
    "in_a_loop": (
        one("in_a_loop", ">>> n\n2"),
        [f"for n in range(3):\n    {check('in_a_loop')}\n    n = 9"],
        1,
    ),
    "by_metadata": (
        one("by_metadata", ">>> f\n1"),
        [ignored("f = 1", otter={"tests": ["by_metadata"]}), "f = 2"],
        1,
    ),
    "ignored": (
        one("ignored", ">>> h\n1"),
        [
            "h = 1",
            ignored("h = 2", tags=["otter_ignore"]),
            ignored("h = 3", otter={"ignore": True}),
        ],
        1,
    ),
    "rest_of_cell": (one("rest_of_cell", ">>> i\n1"), ["1 / 0\ni = 1"], 0),
    "no_such_test": (one("no_such_test", ">>> j\n1"), [f"j = 1\n{check('nothing')}\nj = 2"], 1),
    "skipped_check": (
        one("skipped_check", ">>> m\n2"),
        [f"m = 1\n1 / 0\n{check('skipped_check')}", "m = 2"],
        1,
    ),
    "import_saves": (one("import_saves", ">>> o\n1"), ["o = 1\nimport not_a_package\no = 2"], 1),
    "check_all": (one("check_all", ">>> p\n2"), ["p = 1", "grader.check_all()", "p = 2"], 1),
    "numpy_true": (one("numpy_true", ">>> np.int64(1) == 1\nTrue"), [], 0),
    "stray_print": (
        one("stray_print", ">>> loud()\n1"),
        ["def loud():\n    print('hi')\n    return 1"],
        0,
    ),
    "source": (
        one("source", ">>> import inspect\n>>> 'print' in inspect.getsource(loud)\nTrue"),
        [],
        1,
    ),
    "support": (
        one("support", ">>> from helper import SIX\n>>> SIX, open('data/x.txt').read()\n(6, 'x')"),
        [],
        1,
    ),
    "wide": (
        one(
            "wide",
            ">>> 'c8' in str(pd.DataFrame({f'a column c{n}': [n] for n in range(16)}))\nTrue",
        ),
        [],
        1,
    ),
    "cleared": (
        one("cleared", ">>> from IPython.display import clear_output\n>>> clear_output()"),
        [],
        1,
    ),
    "user": (one("user", ">>> import getpass\n>>> bool(getpass.getuser())\nTrue"), [], 1),
    "has_sys": (one("has_sys", ">>> sys.version_info[0]\n3"), [], 1),
    "by_name": (one("by_name", ">>> 'q' in globals()\nTrue"), [check("by_name"), "q = 1"], 0),
    "raises": (
        one(
            "raises",
            ">>> int('x')\nTraceback (most recent call last):\nValueError: x # doctest: +ELLIPSIS",
        ),
        [],
        0,
    ),
    "real_clock": (
        one(
            "real_clock",
            ">>> import time\n>>> abs(time.time() - NOW) < 3600\nTrue".replace(
                "NOW", str(time.time())
            ),
        ),
        [],
        1,
    ),
    "own_names": (
        doctests("own_names", public(">>> r = 1"), public(">>> r\n1"), points=[1, 2]),
        [],
        1,
    ),
    "stirs": (one("stirs", ">>> log.append(1)"), ["log = []", check("stirs")], 1),
    "stirred": (doctests("stirred", public(">>> log\n[1]")), [check("stirred")], 1),
    "stirred_too": (one("stirred_too", ">>> log\n[1]"), ["unrelated = 0", check("stirred_too")], 1),
    "seen_by_cells": (
        doctests("seen_by_cells", public(">>> tally.append(1)")),
        ["tally = []", check("seen_by_cells")],
        1,
    ),
    "after_it": (one("after_it", ">>> size\n1"), ["size = len(tally)", check("after_it")], 1),
    "z1": (doctests("z1", hidden(">>> next(it)\n0"), points=2), ["it = iter(range(9))"], 2),
    "z2": (doctests("z2", public(">>> next(it)\n1"), hidden(">>> next(it)\n2")), [], 1),
    "some_points": (
        doctests(
            "some_points",
            public(">>> 1\n1", points=3),
            public(">>> 1\n1"),
            public(">>> 1\n2"),
            points=4,
        ),
        [],
        3.5,
    ),
    "unsaid_points": (
        doctests("unsaid_points", public(">>> 1\n1", points=2), public(">>> 1\n1")),
        [],
        2,
    ),
    "whole": (
        doctests("whole", public(">>> 1\n1"), hidden(">>> 1\n2"), all_or_nothing=True),
        [],
        0,
    ),
    "functions": (functions("functions", STACK), ["pile = []", check("functions")], 7),
    "own_state": (
        functions("own_state", DRAWS, "counter = iter(range(9))"),
        [check("own_state")],
        2,
    ),
    "drawn": (
        doctests(
            "drawn",
            public(">>> _ = np.random.rand()"),
            hidden(">>> round(np.random.rand(), 3)\n0.72"),
        ),
        [f"np.random.seed(1)\n{check('drawn')}", "np.random.rand(5)"],
        1,
    ),
    "own_generator": (
        one("own_generator", ">>> int(rng.integers(100))\n85"),
        ["rng = np.random.default_rng(0)", check("own_generator"), "rng.random(9)"],
        1,
    ),
    "depth": (
        one("depth", ">>> sys.getrecursionlimit()\n5000"),
        ["sys.setrecursionlimit(5000)", check("depth"), "sys.setrecursionlimit(4000)"],
        1,
    ),
    "printing": (
        one("printing", ">>> np.array([1 / 3])\narray([0.33333333])"),
        [check("printing"), "np.set_printoptions(precision=2)"],
        1,
    ),
}
FILES = {"files/helper.py": "SIX = 6", "files/data/x.txt": "x"}
SEEDED = {
    "each_cell": (
        one("each_cell", ">>> u == v\nTrue"),
        ["import random\nu = random.random()", "v = random.random()"],
        1,
    ),
    "numpy": (one("numpy", ">>> round(w, 3)\n0.375"), [TABLE + "w = float(np.random.rand())"], 1),
    "not_magic": (
        one("not_magic", ">>> round(y, 3)\n0.951"),
        ["%%time\ny = float(np.random.rand())"],
        1,
    ),
    "at_check": (
        one("at_check", ">>> round(np.random.rand(), 3)\n0.375"),
        [check("at_check"), "np.random.rand()"],
        1,
    ),
}
BY_VARIABLE = {
    "variable": (
        one("variable", ">>> first, second\n(1, 42)"),
        ["rng_seed = 1\nfirst = rng_seed", "second = rng_seed"],
        1,
    ),
}


@pytest.mark.parametrize(
    "scenes, config",
    [
        (SCENES, {}),
        (SEEDED, {"seed": 42}),
        (BY_VARIABLE, {"seed": 42, "seed_variable": "rng_seed"}),
    ],
    ids=["plain", "seed", "seed_variable"],
)
def test_the_scores_are_stock_otters(grading, tmp_path, scenes, config):
    grading.set({name: scene[0] for name, scene in scenes.items()}, FILES, **config)
    cells = [cell for _, own, _ in scenes.values() for cell in own]
    expected = {name: scene[2] for name, scene in scenes.items()}
    (tmp_path / "hw.ipynb").write_bytes(notebook([START, *cells]))
    stock = otter_run(grading.zip, provide(toy.PINS).python, 1)
    assert stock([tmp_path / "hw.ipynb"]) == [expected]
    assert scores(grading.grade(*cells)) == expected


def test_each_scene_holds_with_nothing_after_it(grading):
    """Together, a later scene's file or setting has the earlier ones run again."""
    names = list(SCENES)
    for last in ("its_global", "sentinel", "generator", "own_generator", "stirred_too"):
        chosen = {name: SCENES[name] for name in names[: names.index(last) + 1]}
        chosen = {n: scene for n, scene in chosen.items() if "Path" not in str(scene)}
        chosen.pop("import_saves", None)
        grading.set({name: scene[0] for name, scene in chosen.items()}, FILES)
        result = grading.grade(*(cell for _, own, _ in chosen.values() for cell in own))
        assert scores(result) == {name: scene[2] for name, scene in chosen.items()}


TWO = {"q1": both("q1", "f(1) == 1", "f(2) == 4"), "q2": both("q2", "x > 0", "x == 2")}
RIGHT = "def f(n):\n    return n * n"


@pytest.mark.parametrize(
    "cells, expected",
    [
        ([RIGHT, "while True: pass", "x = 2"], (2, 2)),
        ([RIGHT, "import os; os._exit(0)", "x = 2"], (2, 2)),
        ([f"import not_a_package\n{RIGHT}\nx = 2"], (2, 2)),
        (["def f(n):\n    while n == 1: pass\n    return 4", check("q1"), "x = 2"], (1, 2)),
        (["def f(n):\n    while n == 2: pass\n    return 1", check("q1"), "x = 2"], (1, 2)),
        (["def f(n):\n    raise SystemExit", check("q1"), "x = 2"], (0, 2)),
        ([RIGHT, "x = 2", f"while True: {check('q2')}"], (2, 2)),
    ],
    ids=["loop", "crash", "import", "public hang", "hidden hang", "exit", "endless checks"],
)
def test_an_accident_costs_only_its_own_case(grading, cells, expected):
    assert tuple(scores(grading.set(TWO).grade(*cells)).values()) == expected


@pytest.mark.parametrize("values", [(2, -1), (-1, 2)])
def test_a_renamed_notebook_gets_the_better_of_its_check_and_its_end(grading, values):
    cells = RIGHT, f"x = {values[0]}", check("q2"), f"x = {values[1]}"
    start = START.replace("()", "('hw.ipynb')")
    assert scores(grading.set(TWO).grade(*cells, start=start, name="ana.ipynb"))["q2"] == 2
    assert scores(grading.grade(*cells, start=start))["q2"] == (2 if values[0] == 2 else 0)


CHOICES = {
    "doctest": both("q", "x in (1, 2, 3)", "x == 2"),
    "assertion": one("q", ">>> assert x == 2", points=2),
    "hidden alone": one("q", ">>> x\n2", points=2),
    "function": functions(
        "q", "@test_case(points=2, hidden=True)\ndef test_a(x):\n    assert x == 2"
    ),
}
RENAMED = {"start": START.replace("()", "('hw.ipynb')"), "name": "ana.ipynb"}


@pytest.mark.parametrize("test", CHOICES.values(), ids=CHOICES)
def test_an_accident_gives_no_second_guess_at_a_choice(grading, test):
    grading.set({"q": test})
    for result in (
        grading.grade("x = 2", check("q"), "x = 1.0", **RENAMED),
        grading.grade("x = 1\nimport not_a_package\nx = 2", check("q")),
    ):
        assert result.status == "held"
        assert "two answers to q" in result.reason["en"]


@pytest.mark.parametrize("test", CHOICES.values(), ids=CHOICES)
@pytest.mark.parametrize("first, last", [("...", 2), (1, 2), (2, 0.5), (2, "..."), (2, "{}")])
def test_a_renamed_notebook_keeps_otters_score_or_its_only_choice(grading, test, first, last):
    result = grading.set({"q": test}).grade(f"x = {first}", check("q"), f"x = {last}", **RENAMED)
    assert scores(result) == {"q": 2}


def test_a_name_that_two_questions_use_is_no_second_guess(grading):
    grading.set({"q1": one("q1", ">>> x\n1"), "q2": one("q2", ">>> x\n2")})
    result = grading.grade("x = 1", check("q1"), "x = 2", check("q2"), **RENAMED)
    assert scores(result) == {"q1": 1, "q2": 1}


def test_a_test_of_sys_modules_sees_only_what_the_notebook_imports(grading):
    grading.set({"q": one("q", ">>> 'sklearn' in sys.modules\nFalse")})
    assert scores(grading.grade("import numpy")) == {"q": 1}
    assert scores(grading.grade("from sklearn import tree")) == {"q": 0}


def test_tests_from_before_ok_format_are_taken(grading):
    old = TWO["q2"].replace("OK_FORMAT = True\n", "")
    assert scores(grading.set({"q2": old}).grade("x = 2")) == {"q2": 2}


def test_a_support_file_replaces_the_students_but_not_in_their_folder(grading):
    test = one("q", ">>> open('a.txt').read(), open('src/b.txt').read()\n('given', 'own')")
    grading.set({"q": test}, {"files/a.txt": "given", "files/src/b.txt": "given"})
    assert scores(grading.grade(files={"a.txt": b"own", "src/b.txt": b"own"})) == {"q": 1}
