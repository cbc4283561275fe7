"""What a graded notebook is told: the call, the line at fault, and one score everywhere."""

import pytest

from support.homework import Homework
from support.reference import assignment
from support.toy import DOUBLE, DRAW, GIVEN, QUADRUPLE, RIGHT, feedback
from tarea.course.lesson import with_answers
from tarea.gradescope.results import results_of
from tarea.grading.judge import Judge
from tarea.grading.protocol import Trial
from tarea.records import Cell, Options, Result

SHARES = "p = np.unique(y, return_counts=True)[1] / len(y)"
NATS = f"def entropy(y):\n    {SHARES}\n    return -np.sum(p * np.log(p))"


@pytest.fixture(scope="module")
def trees(host):
    lesson = assignment("trees")
    judge = Judge(lesson.bundle, host, Options(for_staff=True))

    def grade(question, code, *last):
        cells = with_answers(lesson.bundle.templates["en"], lesson.solved_cells | {question: code})
        cells += [Cell(kind="code", source=source) for source in last]
        return judge.grade(Trial(cells, question))

    return grade


def test_a_slip_gets_half_in_the_result_and_on_gradescope(trees):
    result = Result.model_validate_json(trees("entropy", NATS).model_dump_json())
    assert (result.score, result.earned, result.questions[0].credit) == (1, 0, "slip")
    results = results_of(result, assignment("trees").bundle.outline, "en")
    assert results["score"] == sum(test.get("score", 0) for test in results["tests"]) == 1
    at_once = [test for test in results["tests"] if test.get("visibility") == "visible"]
    assert [test["score"] for test in at_once] == [0]
    assert "entropy(np.array([0, 0, 0, 1]))" in at_once[0]["output"]


def test_the_attempt_that_counts_is_the_best_after_credit(trees):
    code = f"scale = 1\n{NATS} if scale == 1 else 1 - np.sum(p**scale)"
    # At its check it is a slip, worth half. At the end it is the Gini index, worth nothing.
    for result in (
        trees("entropy", code, "scale = 2"),
        trees("entropy", code.replace("scale = 1", "scale = 2"), "scale = 1"),
    ):
        assert (result.score, feedback(result, "entropy").code) == (1, "log_base")


def test_a_public_case_shows_its_call_and_a_hidden_one_keeps_it_for_staff(trees):
    result = trees("entropy", NATS)
    public, hidden = feedback(result, "entropy"), feedback(result, "entropy", hidden=True)
    assert public.transcript["en"].splitlines()[1:] == [
        "entropy(np.array([0, 0, 0, 1]))",
        "# returned: 0.56233514",
        "# expected: 0.81127812",
    ]
    assert "# devuelve" in public.transcript["es"]
    assert (hidden.transcript, hidden.detail) == (None, None)
    assert "entropy(np.array([" in hidden.withheld["en"]


@pytest.mark.parametrize(
    ("options", "code", "line"),
    [
        ("max_depth=max_depth, min_samples_leaf=9", "other_option", 3),
        ("max_depth=None", "no_depth", None),
    ],
)
def test_the_code_names_what_the_results_cannot(trees, options, code, line):
    answer = (
        "def fit_tree(X, y, X_test, y_test, max_depth):\n    tree = DecisionTreeClassifier(\n"
        f"        {options}\n    ).fit(X, y)\n"
        "    return tree.score(X, y), tree.score(X_test, y_test), tree.feature_importances_"
    )
    told = feedback(trees("fit_tree", answer), "fit_tree", hidden=True)
    assert (told.code, told.location and told.location.line) == (code, line)


@pytest.mark.parametrize(
    ("cells", "location", "broke"),
    [
        (["def double(x):\n    x = x.sort()\n    y = 2\n    return y * x"], (2, 2), (2, 4)),
        (["def double(x):\n    sum = 0\n    return sum([x, x])"], (2, 2), (2, 3)),
        (
            ["def double(x):\n  y = []\n  for v in x:\n    len(y)\n    y = y.append(v)"],
            (2, 5),
            (2, 4),
        ),
        (["two = print(2)", "def double(x):\n    return two * x"], (2, 1), (3, 2)),
        (["abs = 3", "def double(x):\n    return abs(2) * x"], (2, 1), (3, 2)),
    ],
)
def test_an_error_points_to_the_line_that_spoilt_a_name(grade, cells, location, broke):
    told = feedback(grade(GIVEN, *cells, DRAW, QUADRUPLE), "double")
    assert [(each.cell, each.line) for each in (told.location, *told.knock_ons)] == [
        location,
        broke,
    ]


def test_calling_an_array_is_the_fault_of_its_own_line(grade):
    told = feedback(grade(GIVEN, "def double(x):\n    y = 2 * x\n    return y(0)"), "double")
    assert (told.location.line, told.knock_ons) == (3, [])


def test_knock_on_errors_fold_under_their_cause(grade):
    chain = ["a = 1 / 0", "b = a + 1\nprint(b)", "d = {}\nd['k'] = [][0]", "d['k']", "int('x')"]
    problems = grade(*RIGHT, *chain).problems
    assert [(p.location.code, [k.code for k in p.knock_ons]) for p in problems] == [
        ("a = 1 / 0", ["b = a + 1", "print(b)"]),
        ("d['k'] = [][0]", ["d['k']"]),
        ("int('x')", []),
    ]


def test_a_cell_that_tries_a_broken_answer_folds_under_its_question(grade):
    broken = "def quadruple(x):\n    print(4 * x)"
    result = grade(GIVEN, DRAW, DOUBLE, broken, "quadruple(1) + 1")
    assert [each.code for each in feedback(result, "quadruple").knock_ons] == ["quadruple(1) + 1"]
    assert not result.problems


def test_the_public_case_fails_a_split_that_is_always_on_the_last_column(trees):
    last = "min(X[:, -1], key=lambda t: split_cost(X[:, -1], y, t))"
    result = trees("best_split", f"def best_split(X, y):\n    return X.shape[1] - 1, {last}")
    assert not result.questions[0].cases[0].passed


MASTER = """\
# %% [markdown]
# # Sums

# %%
import numpy as np

# %% tags=["answer"]
def scale(x):
    return x / 7

# %% tags=["hidden:1"]
close(scale(np.arange(50.0)), solution.scale(np.arange(50.0)))

# %% tags=["hidden:1"]
assert scale(14) == 2, "Fourteen is two sevens."

# %% tags=["answer"]
def shift(x):
    return scale(x) + 3

# %% tags=["hidden:1"]
assert shift(21) == 6

# %% tags=["answer:amount"]
amount = sum(range(100))  # SOLUTION

# %% tags=["test:1"]
assert amount >= 4000, "Too small."

# %% tags=["hidden:1"]
assert 4900 < amount

# %% tags=["hidden:1"]
assert amount >= solution.amount
"""


@pytest.fixture(scope="module")
def sums(host, tmp_path_factory):
    return Homework(MASTER, host, tmp_path_factory.mktemp("sums"), timeout=0.5, for_staff=True)


def test_a_missed_threshold_is_told_with_the_figure_where_that_may_be_shown(sums):
    question = sums.grade(amount="amount = 3999").questions[2]
    public, written, worked_out = (case.feedback for case in question.cases)
    assert public.detail["en"] == "Too small.\nYour figure is 3999, and it must be at least 4000."
    assert written.hint["en"].endswith("must be over 4900.") and written.detail is None
    assert "4950" not in str(worked_out.hint) and "3999" in question.example.detail["es"]


@pytest.mark.parametrize(
    ("answer", "code", "line"),
    [
        ("amount = 0\nwhile True:\n    amount += 1", "timeout", 2),
        ("found = [0]\nwhile True:\n    found.sort()\namount = found[1]", "timeout", 2),
        ("amount = 4950\namount = ...", "overwritten", 2),
    ],
)
def test_work_that_was_stopped_or_replaced_is_named_as_such(sums, answer, code, line):
    told = feedback(sums.grade(amount=answer), "amount")
    assert (told.code, told.location.line) == (code, line)


def test_a_later_definition_is_said_to_replace_the_earlier(sums):
    result = sums.grade(shift="def shift(x):\n    return x / 7 + 3\ndef shift(x):\n    return 1")
    assert "a later definition" in feedback(result, "shift", hidden=True).hint["en"]
    result = sums.grade(shift="def shift(x):\n    return x / 7 + 3\ndef shift(x):\n    pass")
    assert feedback(result, "shift").code == "overwritten"


def test_the_example_is_the_simplest_call_with_the_authors_message(sums):
    example = sums.grade(scale="def scale(x):\n    return x - 7").questions[0].example
    assert example.transcript["en"] == "scale(14)\n# returned: 7\n# expected: 2"
    assert example.detail["en"] == "Fourteen is two sevens."


def test_the_example_has_nothing_from_the_run_that_held_the_solution(sums):
    shift = "def shift(x):\n    return 'saw ' + str(scale(x))"
    question = sums.grade(scale="def scale(x):\n    return -x", shift=shift).questions[1]
    assert question.lent
    assert "saw -21" in str(question.example) and "saw 3.0" not in str(question.example)
