from functools import cache

import numpy as np
import solution
from common import ENTROPY_CRITERION, STRICT, UNWEIGHTED, overlapping_classes
from otter.test_files import test_case

from tarealab.checks import Failure, Mistake, Text, is_close, layer, numbers, parts, require, show

OK_FORMAT = False
name = "best_split"
points = 5

NOT_A_COLUMN = Mistake(
    "not_a_column",
    es=("`feature` no es una columna", "Devuelve primero el índice, desde 0, y luego el umbral."),
    en=("`feature` is not a column", "Return the index first, from 0, and then the threshold."),
)
NOT_LEAST = Mistake(
    "not_least",
    es=(
        "Hay un corte de menor coste",
        "Prueba en todas las columnas un umbral entre cada dos valores distintos consecutivos, "
        "incluidos los extremos, y quédate con el de menor coste.",
    ),
    en=(
        "Another split costs less",
        "In every column, try a threshold between each two consecutive distinct values, the ends "
        "included, and keep the one of least cost.",
    ),
)


def split_of(best_split, X, y):
    feature, threshold = parts(best_split(X, y), "feature", "threshold")
    feature = float(numbers(feature, (), what="feature"))
    require(feature in range(X.shape[1]), NOT_A_COLUMN)
    return int(feature), float(numbers(threshold, (), what="threshold"))


@test_case(name=Text(es="Ocho puntos", en="Eight points"), points=1)
def test_eight_points(best_split):
    X = np.array([[1, 2], [3, 6], [5, 1], [2, 4], [7, 7], [4, 5], [6, 8], [8, 3]], dtype=float)
    y = np.array([0, 1, 0, 0, 1, 1, 0, 0])
    feature, threshold = split_of(best_split, X, y)
    cut = ([0, 9], [threshold] * 2) if feature else ([threshold] * 2, [0, 9])
    show(
        Text(es="Tu corte y el mejor", en="Your split and the best one"),
        (0, 9, 0, 9),
        layer("dots", "context", Text(es="clase 0", en="class 0"), *X[y == 0].T),
        layer("dots", "missing", Text(es="clase 1", en="class 1"), *X[y == 1].T),
        layer("line", "truth", Text(es="un corte óptimo", en="a best split"), [0, 9], [4.5, 4.5]),
        layer("line", "student", Text(es="tu corte", en="your split"), *cut),
        x_label="x₀",
        y_label="x₁",
        square=True,
    )
    require((feature, threshold) != (1, 5), STRICT)
    require(feature == 1 and 4 <= threshold < 5, NOT_LEAST)


def two_classes():
    return overlapping_classes(2, 40, 2, (0, 1))


def five_classes():
    return overlapping_classes(35, 45, 5, (7, 2, 5, 11, 3))


def repeated_values():
    X, y = overlapping_classes(23, 60, 3)
    return (X / 2).round(), y


def narrow_gap():
    """Two outliers leave the best cut in a gap that no regular grid or rounding will hit."""
    X, y = overlapping_classes(26, 260, 1)
    return np.vstack([[[-9e4], [7e4]], X[2:]]) / 1000, y


def lone_lowest():
    X, _ = overlapping_classes(5, 12, 3)
    return X, (X[:, 0] == X[:, 0].min()).astype(int)


def lone_highest():
    X, y = lone_lowest()
    return -X, y


def weighted_gini(side):
    return len(side) * solution.gini(side)


def weighted_entropy(side):
    return len(side) * solution.entropy(side)


@cache
def cost_of_choice(problem, score):
    """The true cost of the split whose two sides have the least total `score`."""
    X, y = problem()
    splits = [(x, threshold) for x in X.T for threshold in np.unique(x)[:-1]]
    x, threshold = splits[np.argmin([score(y[x <= t]) + score(y[x > t]) for x, t in splits])]
    return solution.split_cost(x, y, threshold)


def chooses_like(best_split, problem, score, strict=False):
    """Splits are compared by cost, so that any tied split and any equivalent threshold agree."""
    X, y = problem()
    feature, threshold = split_of(best_split, X, y)
    if strict:
        threshold = np.nextafter(threshold, -np.inf)
    cost = solution.split_cost(X[:, feature], y, threshold)
    return is_close(cost, cost_of_choice(problem, score), 1e-9)


def check(best_split, problem):
    if chooses_like(best_split, problem, weighted_gini):
        return
    # Many slips land on the runner-up, so a mistake is named only if it explains several choices.
    problems = problem, two_classes, five_classes
    for mistake, score, strict in [
        (STRICT, weighted_gini, True),
        (ENTROPY_CRITERION, weighted_entropy, False),
        (UNWEIGHTED, solution.gini, False),
    ]:
        if all(chooses_like(best_split, each, score, strict) for each in problems):
            raise Failure(mistake)
    raise Failure(NOT_LEAST)


@test_case(name=Text(es="Dos clases", en="Two classes"), points=1, hidden=True)
def test_two_classes(best_split):
    check(best_split, two_classes)


@test_case(
    name=Text(es="Más clases y columnas", en="More classes and columns"), points=1, hidden=True
)
def test_five_classes(best_split):
    check(best_split, five_classes)


@test_case(name=Text(es="Valores repetidos", en="Repeated values"), points=1, hidden=True)
def test_repeated_values(best_split):
    check(best_split, repeated_values)


@test_case(name=Text(es="Cortes escondidos", en="Splits easy to miss"), points=1, hidden=True)
def test_easy_to_miss(best_split):
    for problem in (narrow_gap, lone_lowest, lone_highest):
        check(best_split, problem)
