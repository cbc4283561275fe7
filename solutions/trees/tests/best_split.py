import itertools
from functools import cache

import numpy as np
import solution
from common import ENTROPY_CRITERION, STRICT, TWO_CLASSES, UNWEIGHTED, overlapping_classes
from otter.test_files import test_case
from scipy import special

from tarealab.checks import (
    Failure,
    Mistake,
    Text,
    is_close,
    layer,
    numbers,
    parts,
    recognise,
    require,
    show,
)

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
    vague=True,
)
SWAPPED = Mistake(
    "swapped",
    es=(
        "Devuelve `threshold, feature`",
        "El corte es correcto, pero va primero el índice de la columna y después el umbral.",
    ),
    en=(
        "Returns `threshold, feature`",
        "The split is right, but the column's index comes first and then the threshold.",
    ),
    credit="slip",
)
FROM_ONE = Mistake(
    "from_one",
    es=("Cuenta las columnas desde 1", "La primera columna es la 0."),
    en=("Columns counted from 1", "The first column is number 0."),
    credit="slip",
)
WITH_COST = Mistake(
    "with_cost",
    es=("Devuelve también el coste", "Devuelve solo `feature, threshold`."),
    en=("The cost is returned too", "Return only `feature, threshold`."),
    credit="slip",
)
NOT_A_THRESHOLD = Mistake(
    "not_a_threshold",
    es=(
        "El segundo valor no es el umbral",
        "Devuelve el valor de corte de esa columna: no su coste ni su posición.",
    ),
    en=(
        "The second value is not the threshold",
        "Return the value at which that column is cut: not its cost, or its position.",
    ),
)
GREATEST = Mistake(
    "greatest",
    es=(
        "Elige el corte de mayor coste",
        "El mejor es el de menor coste: revisa el sentido de la comparación.",
    ),
    en=(
        "The split of greatest cost is chosen",
        "The best one has the least cost: check which way the comparison goes.",
    ),
)
NOT_KEPT = Mistake(
    "not_kept",
    es=(
        "No conserva el mejor corte",
        "Al mejorar, actualiza a la vez el mejor coste, la columna y el umbral. Inicia el coste "
        "en infinito antes de los bucles, y devuelve los valores guardados.",
    ),
    en=(
        "The best split is not kept",
        "When one is better, update the best cost, the column and the threshold together. Start "
        "the cost at infinity before the loops, and return the values kept.",
    ),
)
SOME_COLUMNS = Mistake(
    "some_columns",
    es=(
        "No prueba todas las columnas",
        "Recorre las `X.shape[1]` columnas, con el `return` fuera de los bucles.",
    ),
    en=(
        "Not every column is tried",
        "Go through all `X.shape[1]` columns, with the `return` outside the loops.",
    ),
)
FEW_THRESHOLDS = Mistake(
    "few_thresholds",
    es=(
        "Prueba solo algunos umbrales",
        "Una rejilla fija, unos percentiles o la media pueden saltarse el mejor. Prueba uno entre "
        "cada dos valores distintos consecutivos.",
    ),
    en=(
        "Only some thresholds are tried",
        "A fixed grid, some percentiles or the mean can miss the best. Try one between each two "
        "consecutive distinct values.",
    ),
)
END_SKIPPED = Mistake(
    "end_skipped",
    es=(
        "Se salta el primer corte o el último",
        "Un lado puede quedarse con un solo punto: revisa los límites del bucle.",
    ),
    en=(
        "The first or the last split is skipped",
        "A side may be left with a single point: check the limits of the loop.",
    ),
)
UNSORTED = Mistake(
    "unsorted",
    es=(
        "Puntos medios de valores sin ordenar",
        "Ordena los valores distintos de la columna antes de tomar los puntos medios: `np.unique` "
        "lo hace.",
    ),
    en=(
        "Midpoints of unsorted values",
        "Sort the column's distinct values before you take the midpoints: `np.unique` does that.",
    ),
)
ROUNDED = Mistake(
    "rounded",
    es=(
        "Umbral redondeado",
        "Devuélvelo con todos sus decimales: al redondearlo, algún punto cambia de lado.",
    ),
    en=(
        "Threshold rounded",
        "Return it with all its decimals: rounding moves some point to the other side.",
    ),
)
FEWEST_ERRORS = Mistake(
    "fewest_errors",
    es=(
        "Minimiza los errores, no el índice de Gini",
        "El coste de un corte es su impureza de Gini ponderada, `split_cost`.",
    ),
    en=(
        "Minimises the errors, not the Gini index",
        "A split's cost is its weighted Gini impurity, `split_cost`.",
    ),
)
WEIGHTED_CLASSES = Mistake(
    "weighted_classes",
    es=("Pondera las clases", "Todos los puntos pesan lo mismo: no uses `class_weight`."),
    en=("The classes are weighted", "Every point counts the same: do not use `class_weight`."),
)

BEST = Text(
    es="Has devuelto la columna {feature} y el umbral {threshold:g}. El mejor corte es el de la "
    "columna 1, con un umbral desde 4 hasta menos de 5.",
    en="You returned column {feature} and threshold {threshold:g}. The best split is on column 1, "
    "with a threshold from 4 to under 5.",
)
SWAPPED_BEST = Text(
    es="Con las dos columnas intercambiadas, el mejor corte es el de la columna 0, con un umbral "
    "desde 4 hasta menos de 5.",
    en="With the two columns swapped, the best split is on column 0, with a threshold from 4 to "
    "under 5.",
)


def split_of(best_split, X, y):
    feature, threshold = parts(best_split(X, y), "feature", "threshold")
    feature = float(numbers(feature, (), what="feature"))
    require(feature in range(X.shape[1]), NOT_A_COLUMN)
    return int(feature), float(numbers(threshold, (), what="threshold"))


@cache
def least_cost(problem):
    X, y = problem()
    return comparable(solution.best_split(X, y), X, y)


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
    if not (feature == 1 and 4 <= threshold < 5):
        failure = Failure(NOT_LEAST, BEST.format(feature=feature, threshold=threshold))
        raise recognise(failure, {STRICT: (1, 5)}, lambda split: split == (feature, threshold))
    # The same points with their columns swapped, so that no one column is always the answer.
    feature, threshold = split_of(best_split, X[:, ::-1].copy(), y)
    require(feature == 0 and 4 <= threshold < 5, NOT_LEAST, SWAPPED_BEST)


# An answer works out a cost for each distinct value, so these have few. On the first three, other
# impurities and other weights prefer another split.
def two_classes():
    return overlapping_classes(1156, 18, 2, (0, 1))


def five_classes():
    """The best split is on the last column, in a narrow gap, and costs over 0.5."""
    return overlapping_classes(2981, 16, 5, (7, 2, 5, 11, 3))


def repeated_values():
    X, y = overlapping_classes(23, 60, 3)
    return (X / 2).round(), y


def narrow_gap():
    """Two outliers leave the best cut in a gap that no grid, percentile or rounding will hit."""
    X, y = overlapping_classes(26, 260, 1)
    # That cut is near -1.5. Farther off, the rows can share a few values.
    X = np.where(np.abs(X + 1.5) < 0.2, X, X.round())
    return np.vstack([[[-9e4], [7e4]], X[2:]]) / 1000, y


def lone_lowest():
    """The row of class 1 is the lowest of column 0, the third of the next and the last's fourth."""
    columns = [
        [0.6, 2.8, -4.3, -0.7, 1.9, -3.7, 4.4],
        [2.5, -0.8, 1.2, 3.9, 0.1, 5.3, 1.7],
        [-1.4, 2.1, 0.3, -2.6, 1.5, 3.2, -0.5],
    ]
    return np.column_stack(columns), np.array([0, 0, 1, 0, 0, 0, 0])


def lone_highest():
    X, y = lone_lowest()
    return -X, y


def check(best_split, problem):
    """Splits are compared by cost, so that any tied split and any equivalent threshold agree."""
    X, y = problem()
    require(
        is_close(comparable(split_of(best_split, X, y), X, y), least_cost(problem), 1e-9), NOT_LEAST
    )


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


def comparable(result, X, y):
    """A split's cost, with whatever else came back. Either number may be the column."""
    if isinstance(result, tuple) and any(part is None for part in result):
        return result
    values = numbers(result, (None,)).tolist()
    for at, value in enumerate(values[:2] if len(values) > 1 else ()):
        if value in range(X.shape[1] + 1):
            column = X[:, min(int(value), X.shape[1] - 1)]
            form = at + 2 * len(values) + 10 * (value == X.shape[1])
            return [solution.split_cost(column, y, values[1 - at]), form]
    return values


def mistaken(X, y):
    def midpoints(x):
        return (x[1:] + x[:-1]) / 2

    def candidates(thresholds=lambda x: midpoints(np.unique(x)), impurity=None, weighted=True):
        """Each split's cost, column and threshold."""
        rows = []
        for feature, x in enumerate(X.T):
            tried = np.asarray(thresholds(x))
            costs = 0
            for side in (x <= tried[:, None], x > tried[:, None]):
                sizes = side.sum(axis=1)
                shares = side @ (y[:, None] == np.unique(y)).astype(float) / sizes.clip(1)[:, None]
                impurities = impurity(shares) if impurity else 1 - (shares**2).sum(axis=1)
                costs = costs + impurities * (sizes / len(y) if weighted else sizes > 0)
            rows += [(round(c, 12), feature, t) for c, t in zip(costs, tried, strict=True)]
        return rows

    def best(*args, **options):
        return lambda: min(candidates(*args, **options))[1:]

    every = candidates()
    cost, feature, threshold = min(every)
    values = np.unique(X[:, feature])
    below = np.searchsorted(values, threshold)
    yield SWAPPED, (threshold, feature)
    yield FROM_ONE, (feature + 1, threshold)
    yield WITH_COST, (feature, threshold, cost)
    yield STRICT, (feature, values[below])
    for wrong in (cost, below, below - 1):
        yield NOT_A_THRESHOLD, (feature, wrong)
    yield ENTROPY_CRITERION, best(impurity=lambda p: special.entr(p).sum(axis=1))
    yield UNWEIGHTED, best(weighted=False)
    yield FEWEST_ERRORS, best(impurity=lambda p: 1 - p.max(axis=1))
    yield TWO_CLASSES, best(impurity=lambda p: 1 - (p[:, :2] ** 2).sum(axis=1))
    yield GREATEST, max(every)[1:]
    yield GREATEST, (0, X.max())
    last = X.shape[1] - 1
    for columns in ([0], [0, 1], range(max(last, 1)), range(min(last, 1), last + 1)):
        yield SOME_COLUMNS, min(row for row in every if row[1] in columns)[1:]
    yield NOT_KEPT, min(row for row in every if row[1] == last)[1:]
    for wrong in (
        every[-1][1:],
        every[0][1:],
        (last, X.max()),
        (last, threshold),
        (feature, every[-1][2]),
    ):
        yield NOT_KEPT, wrong
    for start, unset in itertools.product((0, 0.5), [(None, None), (0, 0), every[0][1:]]):
        yield NOT_KEPT, (feature, threshold) if cost < start else unset
    for ends in (np.s_[1:], np.s_[:-1], np.s_[1:-1]):
        yield END_SKIPPED, best(lambda x, ends=ends: midpoints(np.unique(x))[ends])
    yield UNSORTED, best(midpoints)
    for places in range(4):
        yield ROUNDED, (feature, round(threshold, places))
    yield ROUNDED, (feature, int(threshold))
    for count in (10, 20, 50, 100, 200, 1000):
        yield FEW_THRESHOLDS, best(lambda x, count=count: np.linspace(x.min(), x.max(), count))
    for centre in (np.mean, np.median):
        yield FEW_THRESHOLDS, best(lambda x, centre=centre: [centre(x)])


CLUES = {
    FEW_THRESHOLDS: r"(linspace|percentile|quantile|median)\(|arange\(.*, .*, ",
    ROUNDED: r"round\((?!.*cost)(.*, )?[0-5]\)$",
    WEIGHTED_CLASSES: r"class_weight=",
    ENTROPY_CRITERION: r"entropy",
}
