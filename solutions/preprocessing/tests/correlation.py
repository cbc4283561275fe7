import numpy as np
import solution
from common import BY_ROWS, NOT_CENTRED, measurements
from otter.test_files import test_case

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
)
UNSIGNED = Mistake(
    "unsigned",
    es=("Se pierde el signo", "Si una columna baja cuando otra sube, su correlación es negativa."),
    en=("The sign is lost", "If one column falls as another rises, their correlation is negative."),
)
RANKS = Mistake(
    "ranks",
    es=("Correlación de Spearman", "Se pide la de Pearson, que usa los valores y no sus rangos."),
    en=("Spearman's correlation", "The question asks for Pearson's, on values rather than ranks."),
)


def slips(right, rows):
    """What the mistakes that only distort the right matrix would give."""
    return {MIXED_DIVISORS: right * rows / (rows - 1), UNSIGNED: np.abs(right)}


def check(correlation, X):
    expected = solution.correlation(X.copy())
    unit = X / np.linalg.norm(X, axis=0)
    mistakes = {
        BY_ROWS: lambda: solution.correlation(X.T.copy()),
        COVARIANCE: lambda: np.cov(X.T),
        NOT_CENTRED: lambda: unit.T @ unit,
        RANKS: lambda: solution.correlation(X.argsort(axis=0).argsort(axis=0).astype(float)),
    }
    close(correlation(X), expected, mistakes=mistakes | slips(expected, len(X)))


@test_case(name=Text(es="Tres columnas, a mano", en="Three columns, by hand"), points=1)
def test_small(correlation):
    X = np.array([[1.0, 8.0, 1.0], [2.0, 6.0, 3.0], [3.0, 4.0, 2.0], [4.0, 2.0, 4.0]])
    expected = np.array([[1, -1, 0.8], [-1, 1, -0.8], [0.8, -0.8, 1]])
    covariances = np.array([[5, -10, 4], [-10, 20, -8], [4, -8, 5]]) / 3
    got = correlation(X)
    require(numbers(got).shape != (4, 4), BY_ROWS)
    close(got, expected, mistakes={COVARIANCE: covariances} | slips(expected, len(X)))


@test_case(name=Text(es="Columnas asimétricas", en="Skewed columns"), points=1, hidden=True)
def test_skewed(correlation):
    check(correlation, measurements(1, 80, 5))


@test_case(name=Text(es="Otras formas", en="Other shapes"), points=1, hidden=True)
def test_shapes(correlation):
    for X in (measurements(2, 6, 6), measurements(3, 5, 10), measurements(4, 25, 2)):
        check(correlation, X)
