import numpy as np
import solution
from common import BY_ROWS, NOT_CENTRED, WHOLE_MATRIX, measurements
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "standardize"
points = 3

SAMPLE_DEVIATION = Mistake(
    "sample_deviation",
    es=("Divisor n - 1", "Se pide la desviación poblacional (`ddof=0`). pandas usa `ddof=1`."),
    en=("Divisor n - 1", "Use the population deviation (`ddof=0`). pandas defaults to `ddof=1`."),
)
VARIANCE = Mistake(
    "variance",
    es=("Varianza por desviación", "Divide por la desviación típica, la raíz de la varianza."),
    en=("Variance for deviation", "Divide by the standard deviation, the root of the variance."),
)
MIN_MAX = Mistake(
    "min_max",
    es=(
        "Escala al intervalo [0, 1]",
        "Estandarizar usa la media y la desviación, no los extremos.",
    ),
    en=("Scaled to [0, 1]", "Standardising uses the mean and the deviation, not the extremes."),
)
ONLY_CENTRED = Mistake(
    "only_centred",
    es=("Solo centra", "Falta dividir cada columna por su desviación típica."),
    en=("Only centred", "Each column must also be divided by its standard deviation."),
)


def check(standardize, X):
    expected = solution.standardize(X.copy())
    mistakes = {
        SAMPLE_DEVIATION: lambda: expected * np.sqrt(1 - 1 / len(X)),
        VARIANCE: lambda: expected / X.std(axis=0),
        MIN_MAX: lambda: (X - X.min(axis=0)) / np.ptp(X, axis=0),
        ONLY_CENTRED: lambda: X - X.mean(axis=0),
        NOT_CENTRED: lambda: X / X.std(axis=0),
        BY_ROWS: lambda: solution.standardize(X.T.copy()).T,
        WHOLE_MATRIX: lambda: (X - X.mean()) / X.std(),
    }
    close(standardize(X), expected, mistakes=mistakes)


@test_case(name=Text(es="Cuatro filas, a mano", en="Four rows, by hand"), points=1)
def test_small(standardize):
    X = np.array([[1.0, 10.0], [5.0, 10.0], [1.0, 30.0], [5.0, 30.0]])
    expected = np.array([[-1, -1], [1, -1], [-1, 1], [1, 1]])
    mistakes = {
        SAMPLE_DEVIATION: expected * np.sqrt(3 / 4),
        VARIANCE: expected / [2, 10],
        MIN_MAX: expected > 0,
        ONLY_CENTRED: expected * [2, 10],
        NOT_CENTRED: X / [2, 10],
        BY_ROWS: [[-1, 1]] * 4,
        WHOLE_MATRIX: (X - 11.5) / np.sqrt(124.25),
    }
    close(standardize(X), expected, mistakes=mistakes)


@test_case(name=Text(es="Escalas muy distintas", en="Very different scales"), points=1, hidden=True)
def test_scales(standardize):
    check(standardize, measurements(1, 120, 5) * [1, 300, 0.08, 20, 1])


@test_case(name=Text(es="Otras formas", en="Other shapes"), points=1, hidden=True)
def test_shapes(standardize):
    check(standardize, measurements(2, 6, 6))
    check(standardize, measurements(3, 4, 11))
