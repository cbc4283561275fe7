import numpy as np
import solution
from common import BY_ROWS, NOT_CENTRED, measurements
from otter.test_files import test_case
from scipy import stats

from tarealab.checks import Mistake, Text, close, numbers, require

OK_FORMAT = False
name = "correlation"
points = 3

COVARIANCE = Mistake(
    "covariance",
    es=("Covarianzas", "Falta dividir cada covarianza por las desviaciones de sus dos columnas."),
    en=("Covariances", "Each covariance must be divided by the deviations of its two columns."),
)
MIXED_DIVISORS = Mistake(
    "mixed_divisors",
    es=(
        "Mezcla n y n - 1",
        "La diagonal debe valer 1. Usa el mismo divisor en las covarianzas y en las desviaciones: "
        "`np.cov` divide por n - 1, y `np.std`, por n.",
    ),
    en=(
        "Mixes n and n - 1",
        "The diagonal must be 1. Use the same divisor for covariances and deviations: `np.cov` "
        "divides by n - 1, and `np.std` by n.",
    ),
    credit="slip",
)
UNSIGNED = Mistake(
    "unsigned",
    es=("Se pierde el signo", "Si una columna baja cuando otra sube, su correlación es negativa."),
    en=("The sign is lost", "If one column falls as another rises, their correlation is negative."),
)
RANKS = Mistake(
    "ranks",
    es=(
        "Una correlación de rangos",
        "Se pide la de Pearson, que usa los valores: no la de Spearman ni la de Kendall.",
    ),
    en=(
        "A rank correlation",
        "The question asks for Pearson's, on the values: not Spearman's or Kendall's.",
    ),
)
BY_VARIANCES = Mistake(
    "by_variances",
    es=(
        "Divide por otra cosa",
        "Cada covarianza se divide por el producto de las desviaciones típicas de sus dos "
        "columnas, `np.outer(s, s)`: no por varianzas ni por una sola.",
    ),
    en=(
        "Divided by something else",
        "Each covariance is divided by the product of its two columns' standard deviations, "
        "`np.outer(s, s)`: not by variances, or by one alone.",
    ),
)
NOT_AVERAGED = Mistake(
    "not_averaged",
    es=(
        "Falta dividir por el número de filas",
        "La diagonal debe valer 1: con las columnas estandarizadas, es `Z.T @ Z / n`.",
    ),
    en=(
        "Not divided by the number of rows",
        "The diagonal must be 1: with standardised columns, it is `Z.T @ Z / n`.",
    ),
    credit="slip",
)
HALF_FILLED = Mistake(
    "half_filled",
    es=(
        "La matriz está a medias",
        "Es simétrica y tiene unos en la diagonal: rellena todas las casillas.",
    ),
    en=(
        "The matrix is half filled",
        "It is symmetric, with ones on its diagonal: fill in every cell.",
    ),
)
ONE_PAIR = Mistake(
    "one_pair",
    es=("Solo las dos primeras columnas", "Devuelve la matriz `(d, d)`, con todas las parejas."),
    en=("Only the first two columns", "Return the `(d, d)` matrix, with every pair."),
)


def slips(right, rows):
    """What the mistakes that only distort the right matrix would give."""
    return {MIXED_DIVISORS: right * rows / (rows - 1), UNSIGNED: np.abs(right)}


def check(correlation, X):
    close(correlation(X), solution.correlation(X))


@test_case(name=Text(es="Tres columnas, a mano", en="Three columns, by hand"), points=0.75)
def test_small(correlation):
    X = np.array([[1.0, 8.0, 1.0], [2.0, 6.0, 3.0], [3.0, 4.0, 2.0], [4.0, 2.0, 4.0]])
    expected = np.array([[1, -1, 0.8], [-1, 1, -0.8], [0.8, -0.8, 1]])
    covariances = np.array([[5, -10, 4], [-10, 20, -8], [4, -8, 5]]) / 3
    got = correlation(X)
    require(numbers(got).shape != (4, 4), BY_ROWS)
    close(got, expected, mistakes={COVARIANCE: covariances} | slips(expected, len(X)))


@test_case(name=Text(es="Columnas asimétricas", en="Skewed columns"), points=1.25, hidden=True)
def test_skewed(correlation):
    check(correlation, measurements(1, 80, 5))


@test_case(name=Text(es="Otras formas", en="Other shapes"), points=1, hidden=True)
def test_shapes(correlation):
    for X in (measurements(2, 6, 6), measurements(3, 5, 10), measurements(4, 25, 2)):
        check(correlation, X)


def mistaken(X):
    (n, d), right, unit = X.shape, solution.correlation(X), X / np.linalg.norm(X, axis=0)
    yield from slips(right, n).items()
    yield MIXED_DIVISORS, right * (n - 1) / n
    yield BY_ROWS, np.corrcoef(X)
    yield NOT_CENTRED, unit.T @ unit
    yield RANKS, solution.correlation(stats.rankdata(X, axis=0))
    for ddof in (0, 1):
        S, s = np.cov(X.T, ddof=ddof), X.std(axis=0, ddof=ddof)
        yield COVARIANCE, S
        yield NOT_CENTRED, X.T @ X / (n - ddof) / np.outer(s, s)
        yield NOT_AVERAGED, right * (n - ddof)
        for divisor in (np.outer(s, s) ** 2, s**2, s, s[:, None] ** 2, s @ s, np.add.outer(s, s)):
            yield BY_VARIANCES, S / divisor
    yield NOT_AVERAGED, right * n / d
    for wrong in (np.triu(right), np.tril(right), np.triu(right, 1), right - np.eye(d)):
        yield HALF_FILLED, wrong
    yield ONE_PAIR, right[0, 1]
    yield ONE_PAIR, right[:2, :2]


CLUES = {RANKS: r"spearman|kendall"}
