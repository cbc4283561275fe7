"""Tests of what an answer prints, draws, calls and does to its arguments."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import seaborn as sns

from support.homework import Homework
from support.toy import feedback
from tarea.course.catalogue import Course
from tarea.course.compiling import read_assignment
from tarea.errors import TareaError
from tarea.kit import write_files
from tarealab.checks import drawn

MASTER = """\
# %%
import contextlib, io
import numpy as np
import pandas as pd

class Value:
    def __init__(self, data, pushes=()):
        self.data, self.grad, self.pushes = data, 0.0, pushes
    def backward(self):
        for value, slope in self.pushes:
            value.grad += slope

# %% tags=["answer"]
def greet(name):
    print(f"Hello, {name}")

# %% tags=["hidden:1"]
assert printed(greet, "you") == printed(solution.greet, "you") == "Hello, you\\n"

# %% tags=["hidden:1"]
with contextlib.redirect_stdout(io.StringIO()) as out:
    greet("a")
    greet("b")
assert out.getvalue().split() == ["Hello,", "a", "Hello,", "b"]

# %% tags=["answer"]
def doubled(table):
    return table * 2

# %% tags=["hidden:1"]
table = pd.DataFrame({"a": [2.0, 1]})
close(doubled(table=table), table * 2)
unchanged(table)

# %% tags=["answer"]
def sort(items):
    items.sort()

# %% tags=["hidden:1"]
sort(items := [3, 1, 2])
assert after_call(items) == [1, 2, 3]

# %% tags=["answer"]
def mse(a, b):
    gap = a.data - b.data
    return Value(gap**2, [(a, 2 * gap), (b, -2 * gap)])

# %% tags=["hidden:1"]
a, b = Value(3.0), Value(1.0)
mse(a, b).backward()
close([after_call(a).grad, after_call(b).grad], [4, -4])

# %% tags=["answer", "allow:np"]
def sigmoid(z):
    return 1 / (1 + np.exp(-z))

# %% tags=["hidden:1"]
close(sigmoid(np.array([0, 1.0])), [0.5, 0.7310586])
"""


@pytest.fixture(scope="module")
def homework(host, tmp_path_factory):
    return Homework(MASTER, host, tmp_path_factory.mktemp("effects"))


@pytest.mark.parametrize(
    ("name", "body", "code"),
    [
        ("greet(name)", "import sys; sys.stdout.write('Hello, ' + name + '\\n')", None),
        ("greet(name)", "return f'Hello, {name}'", "assertion"),
        ("greet(name)", "print('Hello, you' * 10**6)", "assertion"),
        ("doubled(table)", "table = table.copy(); table *= 2; return table", None),
        ("doubled(table)", "table *= 2; return table", "changes_its_argument"),
        ("doubled(table)", "table['b'] = 0; return table[['a']] * 2", "changes_its_argument"),
        (
            "doubled(table)",
            "table.sort_values('a', inplace=True); return table * 2",
            "changes_its_argument",
        ),
        ("sort(items)", "items[:] = sorted(items)", None),
        ("sort(items)", "items = sorted(items)", "assertion"),
        ("mse(a, b)", "return Value((a.data - b.data) ** 2)", "value"),
        ("sigmoid(z)", "import math; print(z); return [1 / (1 + math.exp(-v)) for v in z]", None),
        ("sigmoid(z)", "from scipy.stats import logistic; return logistic.cdf(z)", "forbidden"),
        ("sigmoid(z)", "return 1 / (1 + np.exp(-pd.Series(z).to_numpy()))", "forbidden"),
    ],
)
def test_an_effect_is_judged(homework, name, body, code):
    question = name.partition("(")[0]
    result = homework.grade(**{question: f"def {name}:\n    {body}"})
    assert homework.lost(result) == ({question} if code else set())
    if code in ("changes_its_argument", "forbidden"):
        assert feedback(result, question, hidden=True).code == code


def test_a_changed_argument_is_revealed_and_its_right_result_is_not_blamed(host, tmp_path):
    homework = Homework(MASTER, host, tmp_path, for_staff=True)
    result = homework.grade(doubled="def doubled(table):\n    table *= 2\n    return table")
    (example,) = (question.example for question in result.questions if question.example)
    assert "the argument after the call" in example.detail["en"]
    assert "a right answer" not in example.transcript["en"]


def test_a_ufunc_of_scipys_is_not_numpys(authors_judges, homework):
    """In the pinned Python, which unlike 3.11 sees calls of ufuncs."""
    from tarea.grading.protocol import Trial

    judge = authors_judges.of(homework.assignment)
    for answer in ("def sigmoid(z): return expit(z)", "sigmoid = expit"):
        result = judge.grade(
            Trial(homework.cells(sigmoid=f"from scipy.special import expit\n{answer}"))
        )
        assert "only `numpy`" in feedback(result, "sigmoid", hidden=True).hint["en"]


def test_comparing_an_argument_with_its_own_copy_is_refused(tmp_path):
    master = MASTER.replace("close(doubled(", "before = table.copy()\nclose(doubled(")
    master = master.replace("unchanged(table)", "assert table.equals(before)")
    write_files(tmp_path, {"solutions/hw/master.py": master.encode()})
    with pytest.raises(TareaError, match=r"Write `unchanged\(table\)`"):
        read_assignment(Course(tmp_path).source("hw"))


TABLE = pd.DataFrame({"x": [3.0, 1, 2], "y": [9.0, 1, 4], "name": list("cab")})
IN_ORDER = TABLE.sort_values("x")


@pytest.fixture
def ax():
    yield plt.subplots()[1]
    plt.close("all")


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: ax.scatter(TABLE.x, TABLE.y),
        lambda ax: ax.plot(TABLE.x, TABLE.y, "o"),
        lambda ax: [ax.scatter(x, y) for x, y, _ in TABLE.to_numpy()],
        lambda ax: TABLE.plot.scatter("x", "y", ax=ax),
        lambda ax: sns.scatterplot(TABLE, x="x", y="y", hue="name", ax=ax),
    ],
)
def test_points_however_drawn(ax, draw):
    draw(ax)
    assert (drawn(ax).points.tolist(), drawn(ax).lines) == ([[1, 1], [2, 4], [3, 9]], [])


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: ax.plot(IN_ORDER.x, IN_ORDER.y, label="y"),
        lambda ax: ax.loglog(IN_ORDER.x, IN_ORDER.y, "o--", label="y"),
        lambda ax: IN_ORDER.plot("x", "y", ax=ax),
        lambda ax: sns.lineplot(TABLE, x="x", y="y", label="y", ax=ax),
    ],
)
def test_lines_and_labels_however_drawn(ax, draw):
    draw(ax)
    ax.set(xlabel="across", ylabel="up")
    ax.figure.suptitle("Squares")
    ax.legend()
    found = drawn(ax.figure)
    np.testing.assert_allclose(found.lines, [[[1, 1], [2, 4], [3, 9]]])
    assert found[4:] == ("Squares", "across", "up", ["y"])


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax: ax.bar(TABLE.name, TABLE.y),
        lambda ax: ax.barh(TABLE.name, TABLE.y),
        lambda ax: ax.bar(range(3), TABLE.y, tick_label=TABLE.name),
        lambda ax: TABLE.plot.bar("name", "y", ax=ax),
        lambda ax: sns.barplot(TABLE, x="name", y="y", hue="name", ax=ax),
    ],
)
def test_named_bars_however_drawn(ax, draw):
    draw(ax)
    assert drawn(ax).named_bars == {"a": 1, "b": 4, "c": 9}


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, x: ax.hist(x, [0, 2, 4]),
        lambda ax, x: ax.stairs(*np.histogram(x, [0, 2, 4])),
        lambda ax, x: sns.histplot(x, bins=[0, 2, 4], ax=ax),
    ],
)
def test_a_histogram_however_drawn(ax, draw):
    draw(ax, TABLE.x)
    assert drawn(ax).bars.tolist() == [[1, 1], [3, 2]]
