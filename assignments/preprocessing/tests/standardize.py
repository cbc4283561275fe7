import numpy as np
from tarealab.checks import Failure, Mistake, numbers
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "standardize"



BY_ROWS = Mistake(
    "by_rows",
    es=("Por filas", "Las caracter\xedsticas son las columnas de `X`. Revisa sobre qu\xe9 eje operas."),
    en=("By rows", "The features are the columns of `X`. Check which axis you work along."),
    credit="slip",
)


WHOLE_MATRIX = Mistake(
    "whole_matrix",
    es=("Toda la matriz a la vez", "Cada columna tiene sus propios estad\xedsticos: indica el eje."),
    en=("The whole matrix at once", "Each column has its own statistics: name the axis."),
)


NOT_CENTRED = Mistake(
    "not_centred",
    es=("Datos sin centrar", "Resta a cada columna su media, y sigue con los datos ya centrados."),
    en=("Data not centred", "Subtract each column's mean, and carry on with the centred data."),
)


SAMPLE_DEVIATION = Mistake(
    "sample_deviation",
    es=("Divisor n - 1", "Se pide la desviaci\xf3n poblacional (`ddof=0`). pandas usa `ddof=1`."),
    en=("Divisor n - 1", "Use the population deviation (`ddof=0`). pandas defaults to `ddof=1`."),
    credit="slip",
)


VARIANCE = Mistake(
    "variance",
    es=("Varianza por desviaci\xf3n", "Divide por la desviaci\xf3n t\xedpica, la ra\xedz de la varianza."),
    en=("Variance for deviation", "Divide by the standard deviation, the root of the variance."),
)


MIN_MAX = Mistake(
    "min_max",
    es=(
        "Escala al intervalo [0, 1]",
        "Estandarizar usa la media y la desviaci\xf3n, no los extremos.",
    ),
    en=("Scaled to [0, 1]", "Standardising uses the mean and the deviation, not the extremes."),
)


ONLY_CENTRED = Mistake(
    "only_centred",
    es=("Solo centra", "Falta dividir cada columna por su desviaci\xf3n t\xedpica."),
    en=("Only centred", "Each column must also be divided by its standard deviation."),
)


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


SIGNATURES = {
    'load_clean': 'load_clean(path)',
    'impute': 'impute(X, strategy)',
    'encode_labels': 'encode_labels(labels)',
    'standardize': 'standardize(X)',
    'pca': 'pca(X, k)',
    'correlation': 'correlation(X)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
