from functools import cache

import numpy as np
import solution
from common import BY_ROWS, WHOLE_MATRIX, measurements, without_holes
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "impute"
points = 3

HOLES_LEFT = Mistake(
    "holes_left",
    es=(
        "Quedan `NaN`",
        "La media o la mediana de una columna con `NaN` es `NaN`: usa solo los valores conocidos. "
        "Y `x == np.nan` nunca es cierto: busca los huecos con `np.isnan`.",
    ),
    en=(
        "`NaN` remains",
        "The mean or median of a column with `NaN` is `NaN`: use only the known values. And "
        "`x == np.nan` is never true: find the holes with `np.isnan`.",
    ),
)
OTHER_STRATEGY = Mistake(
    "other_strategy",
    es=("La otra estrategia", "Elige entre la media y la mediana según el valor de `strategy`."),
    en=("The other strategy", "Choose between mean and median by the value of `strategy`."),
)
HOLES_AS_ZEROS = Mistake(
    "holes_as_zeros",
    es=("Los huecos cuentan como ceros", "Un hueco no entra en el cálculo, ni siquiera como 0."),
    en=("Holes counted as zeros", "A hole takes no part in the calculation, not even as a 0."),
)
ONE_MIDDLE = Mistake(
    "one_middle",
    es=(
        "La mediana de un número par de valores",
        "Es la media de los dos centrales, no uno de ellos.",
    ),
    en=(
        "The median of an even number of values",
        "It is the mean of the middle two, and not one of them.",
    ),
    credit="slip",
)
UNSORTED_MEDIAN = Mistake(
    "unsorted_median",
    es=(
        "Mediana sin ordenar",
        "Ordena los valores conocidos antes de tomar el central, o usa `np.nanmedian`.",
    ),
    en=(
        "Median without sorting",
        "Sort the known values before you take the middle one, or use `np.nanmedian`.",
    ),
)
ZEROS_AS_HOLES = Mistake(
    "zeros_as_holes",
    es=("Los ceros cuentan como huecos", "Un 0 es un valor conocido. Solo los `NaN` son huecos."),
    en=("Zeros counted as holes", "A 0 is a known value. Only `NaN` is a hole."),
)
FIXED_FILL = Mistake(
    "fixed_fill",
    es=(
        "Rellena con un valor fijo",
        "Cada hueco recibe la media o la mediana de su columna, no un 0.",
    ),
    en=("Filled with a fixed value", "Each hole gets its column's mean or median, and not a 0."),
)
DROPPED = Mistake(
    "dropped",
    es=(
        "Elimina filas o columnas",
        "Aquí se rellenan los huecos: el resultado tiene la forma de `X`.",
    ),
    en=(
        "Rows or columns are dropped",
        "Here the holes are filled in: the result has the shape of `X`.",
    ),
)
COMPLETE_ROWS = Mistake(
    "complete_rows",
    es=(
        "Solo usa las filas completas",
        "El estadístico de una columna usa todos sus valores conocidos, aunque a su fila le falte "
        "otro.",
    ),
    en=(
        "Only the complete rows are used",
        "A column's statistic uses all its known values, even if their row lacks another.",
    ),
)
OVERWRITTEN = Mistake(
    "overwritten",
    es=(
        "Cambia también los valores conocidos",
        "Sustituye solo los `NaN`, y devuelve la matriz entera.",
    ),
    en=("Known values are changed too", "Replace only each `NaN`, and return the whole matrix."),
)
OTHER_COLUMN = Mistake(
    "other_column",
    es=("El valor de otra columna", "Cada hueco recibe el estadístico de su propia columna."),
    en=("Another column's value", "Each hole gets the statistic of its own column."),
)
ROUNDED_FILL = Mistake(
    "rounded_fill",
    es=("Rellena con un valor redondeado", "Conserva los decimales de la media y de la mediana."),
    en=("Filled with a rounded value", "Keep the decimals of the mean and of the median."),
)

SMALL = np.array([[1, 10], [np.nan, 20], [2, np.nan], [9, 60]])


def small_with(first, second):
    return [[1, 10], [first, 20], [2, second], [9, 60]]


def with_holes(seed, rows, columns):
    """Holes in all columns but the second, among which are known zeros and repeated values."""
    X = measurements(seed, rows, columns).copy()
    X[1], X[3] = 0, X[2]
    holes = np.random.RandomState(seed).uniform(size=X.shape) < 0.25
    holes[0], holes[1:4], holes[:, 1] = True, False, False
    return np.where(holes, np.nan, X)


@cache
def unseen(strategy):
    tables = {
        "mean": (with_holes(1, 30, 6), with_holes(2, 8, 8), measurements(3, 5, 3)),
        "median": (with_holes(4, 31, 7), with_holes(5, 9, 9), measurements(6, 4, 2)),
    }
    return [(X, solution.impute(X, strategy)) for X in tables[strategy]]


def check(impute, strategy):
    for X, expected in unseen(strategy):
        close(without_holes(impute(X, strategy), HOLES_LEFT), expected)


@test_case(name=Text(es="La media de dos columnas", en="The mean of two columns"), points=0.5)
def test_small_mean(impute):
    mistakes = {
        OTHER_STRATEGY: small_with(2, 20),
        BY_ROWS: small_with(20, 2),
        WHOLE_MATRIX: small_with(17, 17),
        HOLES_AS_ZEROS: small_with(3, 22.5),
    }
    close(without_holes(impute(SMALL, "mean"), HOLES_LEFT), small_with(4, 30), mistakes=mistakes)


@test_case(name=Text(es="La mediana de dos columnas", en="The median of two columns"), points=0.25)
def test_small_median(impute):
    mistakes = {
        OTHER_STRATEGY: small_with(4, 30),
        BY_ROWS: small_with(20, 2),
        WHOLE_MATRIX: small_with(9.5, 9.5),
        HOLES_AS_ZEROS: small_with(1.5, 15),
    }
    close(without_holes(impute(SMALL, "median"), HOLES_LEFT), small_with(2, 20), mistakes=mistakes)


@test_case(
    name=Text(es="La media en otros datos", en="The mean on other data"), points=1, hidden=True
)
def test_mean(impute):
    check(impute, "mean")


@test_case(
    name=Text(es="La mediana en otros datos", en="The median on other data"),
    points=1.25,
    hidden=True,
)
def test_median(impute):
    check(impute, "median")


def mistaken(X, strategy):
    centre, holes = getattr(np, f"nan{strategy}"), np.isnan(X)
    centres, known = centre(X, axis=0), [column[~np.isnan(column)] for column in X.T]

    def filled(values):
        return np.where(holes, values, X)

    def median(pick):
        return filled([pick(each) for each in known] if strategy == "median" else centres)

    for other in ("mean", "median", "median" if strategy == "mean" else "mean"):
        yield OTHER_STRATEGY, solution.impute(X, other)
    by_rows = filled(centre(X, axis=1, keepdims=True))
    yield BY_ROWS, by_rows
    yield WHOLE_MATRIX, filled(centre(X))
    yield HOLES_AS_ZEROS, filled(centre(filled(0), axis=0))
    yield HOLES_AS_ZEROS, filled(filled(0).mean(axis=0) if strategy == "mean" else centres)
    for back in (0, 1):
        yield ONE_MIDDLE, median(lambda each, back=back: np.sort(each)[(len(each) - back) // 2])
    yield UNSORTED_MEDIAN, median(lambda each: each[len(each) // 2])
    yield UNSORTED_MEDIAN, median(lambda each: each[[(len(each) - 1) // 2, len(each) // 2]].mean())
    yield ZEROS_AS_HOLES, solution.impute(np.where(X == 0, np.nan, X), strategy)
    yield ZEROS_AS_HOLES, np.where(filled(0) == 0, centres, X)
    yield FIXED_FILL, filled(0)
    yield DROPPED, X[~holes.any(axis=1)]
    yield DROPPED, X[:, ~holes.any(axis=0)]
    yield COMPLETE_ROWS, filled(centre(X[~holes.any(axis=1)], axis=0))
    for wrong in (centres, np.tile(centres, (len(X), 1)), np.where(holes.any(axis=0), centres, X)):
        yield OVERWRITTEN, wrong
    for column in (0, -1):
        yield OTHER_COLUMN, filled(centres[column])
    for rounded in (np.trunc(centres), centres.round(), centres.round(2)):
        yield ROUNDED_FILL, filled(rounded)
