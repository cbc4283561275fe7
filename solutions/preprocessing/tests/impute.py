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

SMALL = np.array([[1, 10], [np.nan, 20], [2, np.nan], [9, 60]])


def small_with(first, second):
    return [[1, 10], [first, 20], [2, second], [9, 60]]


def with_holes(seed, rows, columns):
    """Holes in all columns but the second, among which are known zeros and repeated values."""
    X = measurements(seed, rows, columns)
    X[1], X[3] = 0, X[2]
    holes = np.random.RandomState(seed).uniform(size=X.shape) < 0.25
    holes[0], holes[1:4], holes[:, 1] = True, False, False
    return np.where(holes, np.nan, X)


def check(impute, X, strategy, other):
    centre = getattr(np, f"nan{strategy}")

    def filled(values):
        return np.where(np.isnan(X), values, X)

    mistakes = {
        OTHER_STRATEGY: lambda: solution.impute(X.copy(), other),
        BY_ROWS: lambda: filled(centre(X, axis=1, keepdims=True)),
        WHOLE_MATRIX: lambda: filled(centre(X)),
        HOLES_AS_ZEROS: lambda: filled(centre(filled(0), axis=0)),
    }
    got = without_holes(impute(X, strategy), HOLES_LEFT)
    close(got, solution.impute(X.copy(), strategy), mistakes=mistakes)


@test_case(name=Text(es="La media de dos columnas", en="The mean of two columns"), points=0.5)
def test_small_mean(impute):
    mistakes = {
        OTHER_STRATEGY: small_with(2, 20),
        BY_ROWS: small_with(20, 2),
        WHOLE_MATRIX: small_with(17, 17),
        HOLES_AS_ZEROS: small_with(3, 22.5),
    }
    close(without_holes(impute(SMALL, "mean"), HOLES_LEFT), small_with(4, 30), mistakes=mistakes)


@test_case(name=Text(es="La mediana de dos columnas", en="The median of two columns"), points=0.5)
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
    for X in (with_holes(1, 30, 6), with_holes(2, 8, 8), measurements(3, 5, 3)):
        check(impute, X, "mean", other="median")


@test_case(
    name=Text(es="La mediana en otros datos", en="The median on other data"), points=1, hidden=True
)
def test_median(impute):
    for X in (with_holes(4, 31, 7), with_holes(5, 9, 9), measurements(6, 4, 2)):
        check(impute, X, "median", other="mean")
