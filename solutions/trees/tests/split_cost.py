import numpy as np
import solution
from common import ENTROPY_CRITERION, STRICT, TWO_CLASSES, UNWEIGHTED, overlapping_classes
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
    credit="slip",
)
EMPTY_SIDE = Mistake(
    "empty_side",
    es=("Falla con un lado vacío", "El lado vacío aporta 0, pero el otro cuenta con todo su peso."),
    en=("Wrong with an empty side", "The empty side adds 0, but the other counts in full."),
)
WEIGHTS_SWAPPED = Mistake(
    "weights_swapped",
    es=(
        "Pesos intercambiados",
        "La impureza de cada lado se multiplica por la fracción de puntos de ese mismo lado.",
    ),
    en=(
        "Weights swapped",
        "Each side's impurity is multiplied by that same side's fraction of the points.",
    ),
    credit="slip",
)
THRESHOLD_POINTS = Mistake(
    "threshold_points",
    es=(
        "Los puntos del umbral se pierden o cuentan dos veces",
        "Los lados son `x <= threshold` y `x > threshold`: cada punto va a uno solo.",
    ),
    en=(
        "Points on the threshold are lost, or counted twice",
        "The sides are `x <= threshold` and `x > threshold`: each point goes to just one.",
    ),
)
GINI_OF_X = Mistake(
    "gini_of_x",
    es=(
        "La impureza de `x`, no de `y`",
        "Separa por `x`, pero mide la impureza de las etiquetas `y` de cada lado.",
    ),
    en=(
        "The impurity of `x`, not of `y`",
        "Split by `x`, but measure the impurity of each side's labels `y`.",
    ),
)
SPLIT_BY_Y = Mistake(
    "split_by_y",
    es=("Separa por `y`", "El umbral se compara con `x`, no con las etiquetas."),
    en=("Split by `y`", "The threshold is compared with `x`, and not with the labels."),
)
ONE_SIDE = Mistake(
    "one_side",
    es=("Solo cuenta un lado", "El coste suma los dos lados, cada uno con su propia impureza."),
    en=("Only one side is counted", "The cost adds up both sides, each with its own impurity."),
)
UNSORTED = Mistake(
    "unsorted",
    es=(
        "Supone que `x` está ordenado",
        "Elige las etiquetas de cada lado con una máscara, `y[x <= threshold]`. Si ordenas `x`, "
        "reordena también `y`.",
    ),
    en=(
        "`x` is taken to be sorted",
        "Pick each side's labels with a mask, `y[x <= threshold]`. If you sort `x`, reorder `y` "
        "too.",
    ),
)
HALVED = Mistake(
    "halved",
    es=("Divide entre 2", "Los pesos ya suman 1: no promedies otra vez."),
    en=("Divided by 2", "The weights already add up to 1: do not average again."),
    credit="slip",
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
    close(split_cost(x, y, threshold), solution.split_cost(x, y, threshold))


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


def mistaken(x, y, threshold):
    left, n, right = x <= threshold, len(y), solution.split_cost(x, y, threshold)

    def cost(sides=(y[left], y[~left]), impurity=solution.gini, total=n):
        return sum(len(side) * impurity(side) for side in sides if len(side)) / total

    def two_classes(side):
        return 1 - np.mean(side == 0) ** 2 - np.mean(side == 1) ** 2

    yield STRICT, cost([y[x < threshold], y[x >= threshold]])
    for sides in ([y[x < threshold], y[~left]], [y[left], y[x >= threshold]]):
        yield THRESHOLD_POINTS, cost(sides)
        yield THRESHOLD_POINTS, cost(sides, total=sum(map(len, sides)))
    yield GAIN, solution.gini(y) - right
    yield NOT_DIVIDED, right * n
    yield HALVED, right / 2
    yield ENTROPY_CRITERION, cost(impurity=solution.entropy)
    yield GINI_OF_X, cost([x[left], x[~left]])
    yield SPLIT_BY_Y, cost([y[y <= threshold], y[y > threshold]])
    yield UNSORTED, cost(np.split(y, [left.sum()]))
    yield TWO_CLASSES, cost(impurity=two_classes)
    yield TWO_CLASSES, cost(impurity=lambda side: 2 * side.mean() * (1 - side.mean()))
    yield TWO_CLASSES, cost(impurity=lambda side: 2 * np.mean(side == 1) * np.mean(side != 1))
    yield TWO_CLASSES, cost(impurity=lambda side: solution.gini(side > 0))
    weights = np.array([left.mean(), 1 - left.mean()])
    # What an empty side's impurity comes to depends on how it was written.
    for empty in (0, 1, None):
        ginis = np.array([solution.gini(s) if len(s) else empty or 0 for s in (y[left], y[~left])])
        wrongs = [(UNWEIGHTED, ginis.mean()), (UNWEIGHTED, ginis.sum())]
        wrongs += [(WEIGHTS_SWAPPED, weights[::-1] @ ginis)]
        wrongs += [(ONE_SIDE, each) for each in (*ginis, *(weights * ginis))]
        for mistake, wrong in wrongs:
            yield mistake, ... if empty is None and not weights.all() else wrong
