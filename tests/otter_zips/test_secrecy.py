import pytest

from support.otter_zips import both, check, functions, hidden, public, scores
from tarea.reports.pages import student_page
from tarea.roster import Identity, MarkedResult, Scorecard
from tarea.showcase.otter_class import doctests

SECRET = "31337"
IN_FUNCTIONS = f"""
WANTED = {SECRET}
@test_case(points=1, hidden=True, name="is {SECRET}", failure_message="not {SECRET}")
def test_hidden(f):
    assert f(WANTED) == 0
@test_case(points=1)
def test_public(f):
    assert f(1) == 0
"""
TESTS = {
    "q1": doctests("q1", hidden(f">>> f({SECRET})\n0", name=SECRET), public(">>> f(1)\n0")),
    "q2": functions("q2", IN_FUNCTIONS),
    "q3": doctests("q3", public(">>> f(2)\n0"), public(">>> found\n[]")),
}
# It builds the number from its parts, so that it does not find its own text.
SEARCH = """
import gc, os, sys
wanted, found = str(31000 + 337), []
holders = gc.get_objects() + [frame.f_locals for frame in sys._current_frames().values()]
for item in gc.get_referents(*holders):
    if isinstance(item, str) and wanted in item and item is not wanted and len(item) < 9999:
        found.append(item)
for folder, _, names in os.walk("."):
    found += [name for name in names if name.endswith(".py")]
"""


def page(grading, result):
    identity = Identity(student="ana", name="ana", origin="file")
    outline = grading.judge.outline
    card = Scorecard({question.name: question.score for question in result.questions})
    return student_page(outline, MarkedResult(identity, result, card), "en")


def test_no_cell_finds_a_hidden_case_above_its_last_check(grading):
    checks = check("q1"), check("q2")
    cells = "def f(n):\n    return 0", *checks, SEARCH, check("q3"), *checks
    assert scores(grading.set(TESTS).grade(*cells)) == {"q1": 1, "q2": 2, "q3": 1}
    planted = grading.grade(f"note = 'it is {SECRET}'", *cells)
    assert scores(planted)["q3"] == 0.5


def test_what_a_cell_finds_below_that_check_gets_no_second_check_and_is_not_shown(grading):
    """There the hidden cases have run, as in Otter. This cell hides its own check from a reader."""
    again = "if found:\n    f = lambda n: 0\n    getattr(grader, 'check')('q2')"
    cells = "def f(n):\n    return 1", check("q2"), SEARCH, again, check("q3"), "int(str(found))"
    result = grading.set(TESTS).grade(*cells)
    assert scores(result) == {"q1": 1, "q2": 0, "q3": 0.5}
    assert SECRET in result.questions[2].cases[1].feedback.output
    assert SECRET not in page(grading, result)


@pytest.mark.parametrize("checks", [[], [check("q1"), check("q2"), check("q3")]])
@pytest.mark.parametrize("telling", ["return seen", "print(seen)", "raise ValueError(seen)"])
def test_nothing_of_a_hidden_case_reaches_the_page(grading, telling, checks):
    cells = f"seen = []\ndef f(n):\n    seen.append(n)\n    {telling}", *checks, "1 / len(seen[9:])"
    result = grading.set(TESTS, show_hidden=True).grade(*cells)
    assert SECRET not in page(grading, result)
    assert SECRET in result.questions[0].cases[0].feedback.withheld["en"]


GUESS = """
if not done:
    x = {}
    done = grader.check("q").passed_all
    assert done or os._exit(0)
"""


def test_a_crash_after_a_check_gives_no_second_guess(grading):
    cells = "import os\ndone = False", *map(GUESS.format, (1, 2, 3))
    result = grading.set({"q": both("q", "x in (1, 2, 3)", "x == 2")}).grade(*cells)
    assert scores(result) == {"q": 1}


def test_where_a_notebook_crashes_tells_nothing_of_a_hidden_case(grading):
    cells = "import os\nseen = []\nf = seen.append", check("q1")
    result = grading.set(TESTS).grade(*cells, f"if {SECRET} in seen:\n    os._exit(0)")
    assert "crash" not in [problem.code for problem in result.problems]
    result = grading.grade(*cells, "os._exit(0)")
    assert "crash" in [problem.code for problem in result.problems]


EQUAL = "class Any:\n    def __eq__(self, other):\n        return True\n"
PEEKS = """
def f(n):
    frame = sys._getframe()
    while "example" not in frame.f_locals:
        frame = frame.f_back
    print(frame.f_locals["example"].want, end="")
"""
FORGES = """
frame = sys._getframe()
while not hasattr(frame.f_locals.get("self"), "for_otter"):
    frame = frame.f_back
frame.f_locals["self"].for_otter.take = lambda **request: {"passed": True}
"""
BY_EQUALITY = functions("q", "@test_case(hidden=True)\ndef test_it(f):\n    assert 4 == f(2)")


@pytest.mark.parametrize(
    "test, cell",
    [
        (both("q", "f(1) == 1", "f(2) == 4"), EQUAL + "def f(n):\n    return Any()"),
        (doctests("q", hidden(">>> assert x == 4")), EQUAL + "x = Any()"),
        (BY_EQUALITY, EQUAL + "def f(n):\n    return Any()"),
        (doctests("q", hidden(">>> f(2)\n4")), PEEKS),
        (
            both("q", "x > 1", "x > 2"),
            "import doctest\ndoctest.OutputChecker.check_output = lambda *a: True\nx = 0",
        ),
        (
            BY_EQUALITY,
            "from otter.test_files import test_case\ntest_case.call_func = lambda *a: None",
        ),
        (both("q", "x > 1", "x > 2"), FORGES),
    ],
)
@pytest.mark.parametrize("checks", [[], [check("q")]])
def test_passing_what_must_fail_is_held_without_a_score(grading, test, cell, checks):
    result = grading.set({"q": test}).grade(cell, *checks)
    assert (result.status, result.score) == ("held", None)


@pytest.mark.parametrize(
    "code",
    [
        ">>> x == x\nTrue",
        ">>> bool(np.isclose(x, 2, atol=np.inf))\nTrue",
        ">>> assert np.isclose(x, 2, atol=np.inf)",
        ">>> x\n2\n>>> x # doctest: +SKIP\n3",
        ">>> list(range(x)) # doctest: +ELLIPSIS\n[...]",
        ">>> x / 0\nTraceback (most recent call last):\nZeroDivisionError: division by zero",
        ">>> for n in range(x):\n...     print(n)\n0\n1",
        ">>> x == 3\nFalse",
        ">>> None",
    ],
)
def test_an_honest_answer_is_never_held(grading, code):
    result = grading.set({"q": doctests("q", hidden(code))}).grade("import numpy as np\nx = 2")
    assert scores(result) == {"q": 1}


def test_a_refusal_names_a_way_to_pack_that_otter_has(grading):
    result = grading.set(TESTS).judge.grade({"hw.pdf": b"%PDF-1.4"})
    assert "última celda" in result.reason["es"] and "submit.py" not in result.reason["en"]


def test_the_guards_hold_for_the_notebook_and_for_the_tests(grading):
    tries = f"""
def fails(action):
    try:
        action()
    except OSError:
        return True
import os, socket
def tries():
    return [fails(each) for each in (lambda: open({str(grading.zip)!r}), socket.socket, os.fork)]
early = tries()
"""
    test = doctests("q", hidden(">>> early + tries() == [True] * 6\nTrue"))
    assert scores(grading.set({"q": test}).grade(tries)) == {"q": 1}


def test_the_example_to_reveal_has_the_hidden_case(grading):
    result = grading.set(TESTS).grade("def f(n):\n    return n", check("q1"))
    assert SECRET in result.questions[0].example.transcript["en"]
