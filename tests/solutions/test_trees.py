"""The reference solution of `trees`, against known values and independent computations."""

import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from support.reference import assignment, reference
from support.toy import scores
from tarea.course.lesson import with_answers
from tarea.grading.judge import Judge
from tarea.grading.protocol import Trial
from tarea.records import Options

IRIS_IMPORTANCES = {(0, 0, 0.558169, 0.441831), (0, 0, 0, 1)}


@pytest.fixture(scope="module")
def trees():
    return reference("trees")


@pytest.fixture(scope="module")
def iris():
    X, y = load_iris(return_X_y=True)
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.33, random_state=42)
    return X_train, y_train, X_test, y_test


@pytest.fixture
def seed_ties():
    """Trees with no `random_state` break ties with NumPy's global generator."""
    state = np.random.get_state()
    yield np.random.seed
    np.random.set_state(state)


def sample(seed):
    rng = np.random.default_rng(seed)
    y = rng.choice([2, 3, 7, 11][: 2 + seed % 3], 40)
    return (rng.normal(size=(40, 3)) + 0.1 * y[:, None]).round(1), y


def test_iris_at_depth_2_whichever_way_the_tie_falls(trees, iris, seed_ties):
    seen = set()
    for seed in range(20):
        seed_ties(seed)
        train, test, importances = trees.fit_tree(*iris, 2)
        assert (train, test) == pytest.approx((0.95, 0.98))
        seen.add(tuple(importances.round(6)))
    assert seen == IRIS_IMPORTANCES


def test_the_lesson_uses_that_split_of_iris(trees, iris):
    given = trees.X_train, trees.y_train, trees.X_test, trees.y_test
    assert all(map(np.array_equal, given, iris))


def test_the_tie_is_between_the_petal_measurements(trees, iris):
    X, y = iris[:2]
    feature, threshold = trees.best_split(X, y)
    least = trees.split_cost(X[:, feature], y, threshold)
    assert trees.split_cost(X[:, 2], y, 2.45) == pytest.approx(least)
    assert trees.split_cost(X[:, 3], y, 0.8) == pytest.approx(least)


@pytest.mark.parametrize("seed", range(6))
def test_impurities_by_other_routes(trees, seed):
    _, y = sample(seed)
    assert trees.gini(y) == pytest.approx(np.mean(y[:, None] != y))
    assert trees.entropy(y) == pytest.approx(stats.entropy(np.bincount(y), base=2))


@pytest.mark.parametrize(("threshold", "cost"), [(0, 0.48), (1, 0.4), (2, 4 / 15), (5, 0.48)])
def test_split_cost_by_hand(trees, threshold, cost):
    x, y = np.arange(1.0, 6.0), np.array([0, 0, 1, 0, 1])
    assert trees.split_cost(x, y, threshold) == pytest.approx(cost)


@pytest.mark.parametrize("seed", range(6))
def test_best_split_costs_what_a_stump_does(trees, seed):
    X, y = sample(seed)
    stump = DecisionTreeClassifier(max_depth=1, random_state=0).fit(X, y).tree_
    least = np.average(stump.impurity[1:], weights=stump.n_node_samples[1:])
    feature, threshold = trees.best_split(X, y)
    assert trees.split_cost(X[:, feature], y, threshold) == pytest.approx(least)


def test_a_surface_follows_the_order_of_the_pair(trees):
    X = np.array([[1.0, 9, 1], [1, 8, 5], [3, 9, 1], [3, 7, 5]])
    xx, yy = np.meshgrid([0.0, 2.5, 3.5, 6], [0.0, 1.5, 2.5])
    surface = trees.decision_surface(X, np.array([4, 4, 4, 6]), [2, 0], xx, yy, 2)
    assert surface.tolist() == [[4, 4, 4, 4], [4, 4, 4, 4], [4, 4, 6, 6]]


def test_the_lessons_twenty_points_need_two_levels(trees):
    X, y = trees.X_toy, trees.y_toy
    assert X.shape == (20, 2)
    assert trees.best_split(X, y) == pytest.approx((0, 4.8))
    assert [trees.fit_tree(X, y, X, y, depth)[0] for depth in (1, 2)] == [0.8, 1]


GINI = "    return 1 - np.sum((np.unique(y, return_counts=True)[1] / len(y)) ** 2)"
ENTROPY = "    p = np.unique(y, return_counts=True)[1] / len(y)\n    return -np.sum(p * np.log(p))"


@pytest.mark.parametrize(
    ("question", "code", "points"),
    [
        ("gini", f"def gini(y):\n    while len(y) > 1000: pass\n{GINI}", 1.5),
        ("gini", f"def gini(y):\n    assert len(y) <= 1000\n{GINI}", 1.5),
        (
            "entropy",
            f"UNSET = object()\ndef entropy(y, base=UNSET):\n{ENTROPY}"
            " / np.log(2 if base is UNSET else base)",
            2,
        ),
    ],
)
def test_an_odd_answer_gets_its_points_and_costs_no_other(host, question, code, points):
    lesson = assignment("trees")
    cells = with_answers(lesson.bundle.templates["en"], lesson.solved_cells | {question: code})
    result = Judge(lesson.bundle, host, Options(timeout=1)).grade(Trial(cells))
    assert (scores(result)[question], result.score) == (points, 18 + points)
