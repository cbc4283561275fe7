import numpy as np
import solution
from common import ENTROPY_CRITERION, STRICT, UNWEIGHTED, overlapping_classes
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close, require

OK_FORMAT = False
name = "split_cost"
points = 3

GAIN = Mistake(
    "gain",
    es=("Ganancia en vez de coste", "Devuelve la impureza que queda, no la que el corte elimina."),
    en=("Gain in place of cost", "Return the impurity that is left, not what the split removes."),
)
NOT_DIVIDED = Mistake(
    "not_divided",
    es=("Pesos que no suman 1", "Divide el tamaño de cada lado entre el total de puntos."),
    en=("Weights that do not add up to 1", "Divide each side's size by the number of points."),
)
EMPTY_SIDE = Mistake(
    "empty_side",
    es=("Falla con un lado vacío", "El lado vacío aporta 0, pero el otro cuenta con todo su peso."),
    en=("Wrong with an empty side", "The empty side adds 0, but the other counts in full."),
)


def check_empty_side(got, expected):
    require(not isinstance(got, float) or np.isfinite(got), EMPTY_SIDE)
    close(got, expected, otherwise=EMPTY_SIDE)


@test_case(name=Text(es="Cinco puntos", en="Five points"), points=0.5)
def test_five_points(split_cost):
    x, y = np.array([1.0, 2.0, 3.0, 4.0, 5.0]), np.array([0, 0, 1, 0, 1])
    mistakes = {UNWEIGHTED: 2 / 9, GAIN: 16 / 75, NOT_DIVIDED: 4 / 3, ENTROPY_CRITERION: 0.5509775}
    close(split_cost(x, y, 2.5), 4 / 15, mistakes=mistakes)
    close(split_cost(x, y, 2.0), 4 / 15, mistakes={STRICT: 0.4})
    check_empty_side(split_cost(x, y, 9.0), 0.48)


def check(split_cost, x, y, threshold):
    expected = solution.split_cost(x, y, threshold)
    sides = [side for side in (y[x <= threshold], y[x > threshold]) if len(side)]
    mistakes = {
        STRICT: lambda: solution.split_cost(x, y, np.nextafter(threshold, -np.inf)),
        UNWEIGHTED: lambda: sum(map(solution.gini, sides)) / 2,
        GAIN: lambda: solution.gini(y) - expected,
        NOT_DIVIDED: expected * len(y),
        ENTROPY_CRITERION: lambda: sum(len(s) * solution.entropy(s) for s in sides) / len(y),
    }
    close(split_cost(x, y, threshold), expected, mistakes=mistakes)


@test_case(name=Text(es="Otros cortes", en="Other splits"), points=1, hidden=True)
def test_other_splits(split_cost):
    for seed, labels in enumerate([(0, 1), (0, 1, 2), (7, 2, 5, 11)]):
        X, y = overlapping_classes(seed, 41, 1, labels)
        values = np.sort(X[:, 0])
        for below in (0, 12, 30, 39):
            check(split_cost, X[:, 0], y, float(values[below : below + 2].mean()))


@test_case(name=Text(es="Puntos en el umbral", en="Points on the threshold"), points=1, hidden=True)
def test_on_the_threshold(split_cost):
    X, y = overlapping_classes(3, 53, 1)
    for threshold in (-2.0, 0.0, 1.0):
        check(split_cost, X[:, 0].round(), y, threshold)


@test_case(name=Text(es="Un lado vacío", en="An empty side"), points=0.5, hidden=True)
def test_empty_side(split_cost):
    X, y = overlapping_classes(4, 29, 1)
    check(split_cost, X[:, 0], y, 0.4)
    for threshold in (X.min() - 1, X.max() + 1):
        check_empty_side(split_cost(X[:, 0], y, float(threshold)), solution.gini(y))
    check(split_cost, X[:, 0], y, float(X.max()))
