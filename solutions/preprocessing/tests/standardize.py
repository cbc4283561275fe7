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
    credit="slip",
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
BRACKETS = Mistake(
    "brackets",
    es=("Faltan paréntesis", "Primero se resta y después se divide: `(X - media) / desviación`."),
    en=(
        "Brackets are missing",
        "The subtraction comes first, and then the division: `(X - mean) / deviation`.",
    ),
)
OTHER_CENTRE = Mistake(
    "other_centre",
    es=("Centra en otro valor", "Resta a cada columna su media, no su mediana ni su mínimo."),
    en=(
        "Centred on another value",
        "Subtract each column's mean, and not its median or its minimum.",
    ),
)
OTHER_SCALE = Mistake(
    "other_scale",
    es=(
        "Divide por otra medida",
        "Divide por la desviación típica de cada columna: la raíz de la media de los cuadrados de "
        "los datos centrados.",
    ),
    en=(
        "Divided by another measure",
        "Divide by each column's standard deviation: the root of the mean square of the centred "
        "data.",
    ),
)
LARGE_GUARD = Mistake(
    "large_guard",
    es=(
        "Un épsilon en el divisor",
        "No hay columnas constantes, así que no hace falta, y cambia el resultado.",
    ),
    en=(
        "An epsilon in the divisor",
        "There is no constant column, so it is not needed, and it changes the result.",
    ),
)
UNCHANGED = Mistake(
    "unchanged",
    es=("Devuelve `X` sin cambiar", "Guarda el resultado de la operación, y devuelve eso."),
    en=("`X` is returned unchanged", "Keep the result of the operation, and return that."),
)
UNIT_NORM = Mistake(
    "unit_norm",
    es=(
        "Normaliza a longitud 1",
        "Estandarizar no es dividir por la norma: resta a cada columna su media y divídela por su "
        "desviación típica.",
    ),
    en=(
        "Normalised to length 1",
        "Standardising is not dividing by the norm: subtract each column's mean, and divide it by "
        "its standard deviation.",
    ),
)


def check(standardize, X):
    close(standardize(X), solution.standardize(X))


@test_case(name=Text(es="Cuatro filas, a mano", en="Four rows, by hand"), points=0.75)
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


@test_case(
    name=Text(es="Escalas muy distintas", en="Very different scales"), points=1.25, hidden=True
)
def test_scales(standardize):
    check(standardize, measurements(1, 120, 5) * [1, 300, 0.08, 20, 1])


@test_case(name=Text(es="Otras formas", en="Other shapes"), points=1, hidden=True)
def test_shapes(standardize):
    check(standardize, measurements(2, 6, 6))
    check(standardize, measurements(3, 4, 11))


def mistaken(X):
    mean, deviation, low = X.mean(axis=0), X.std(axis=0), X.min(axis=0)
    centred, quartiles = X - mean, np.percentile(X, [25, 50, 75], axis=0)
    yield SAMPLE_DEVIATION, centred / X.std(axis=0, ddof=1)
    yield VARIANCE, centred / deviation**2
    yield MIN_MAX, (X - low) / np.ptp(X, axis=0)
    yield ONLY_CENTRED, centred
    yield NOT_CENTRED, X / deviation
    yield UNCHANGED, X
    for axis in (0, 1):
        yield UNIT_NORM, X / np.linalg.norm(X, axis=axis, keepdims=True)
    yield BY_ROWS, solution.standardize(X.T).T
    yield BY_ROWS, lambda: (X - X.mean(axis=1)) / X.std(axis=1)
    for wrong in (
        (X - X.mean()) / X.std(),
        centred / X.std(),
        (X - X.mean()) / deviation,
        centred / centred.std(),
    ):
        yield WHOLE_MATRIX, wrong
    yield BRACKETS, X - mean / deviation
    yield BRACKETS, X / deviation - mean
    for centre in (quartiles[1], low, -mean):
        yield OTHER_CENTRE, (X - centre) / deviation
    yield OTHER_CENTRE, (X - quartiles[1]) / (quartiles[2] - quartiles[0])
    others = [np.ptp(X, axis=0), np.abs(centred).mean(axis=0), np.sqrt((X**2).mean(axis=0)), mean]
    for other in (
        *others,
        X.max(axis=0),
        1 / deviation,
        *(deviation**p * len(X) ** q for p, q in [(1, 0.5), (1, -0.5), (0.5, 0)]),
    ):
        yield OTHER_SCALE, centred / other
    for guard in 10.0 ** np.arange(-6, 1):
        yield LARGE_GUARD, centred / (deviation + guard)
