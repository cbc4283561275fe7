import numpy as np
from tarealab.checks import Failure, Mistake, numbers
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close, numbers, require
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "correlation"



BY_ROWS = Mistake(
    "by_rows",
    es=("Por filas", "Las caracter\xedsticas son las columnas de `X`. Revisa sobre qu\xe9 eje operas."),
    en=("By rows", "The features are the columns of `X`. Check which axis you work along."),
    credit="slip",
)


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
    es=("Se pierde el signo", "Si una columna baja cuando otra sube, su correlaci\xf3n es negativa."),
    en=("The sign is lost", "If one column falls as another rises, their correlation is negative."),
)


def slips(right, rows):
    """What the mistakes that only distort the right matrix would give."""
    return {MIXED_DIVISORS: right * rows / (rows - 1), UNSIGNED: np.abs(right)}


@test_case(name=Text(es="Tres columnas, a mano", en="Three columns, by hand"), points=0.75)
def test_small(correlation):
    X = np.array([[1.0, 8.0, 1.0], [2.0, 6.0, 3.0], [3.0, 4.0, 2.0], [4.0, 2.0, 4.0]])
    expected = np.array([[1, -1, 0.8], [-1, 1, -0.8], [0.8, -0.8, 1]])
    covariances = np.array([[5, -10, 4], [-10, 20, -8], [4, -8, 5]]) / 3
    got = correlation(X)
    require(numbers(got).shape != (4, 4), BY_ROWS)
    close(got, expected, mistakes={COVARIANCE: covariances} | slips(expected, len(X)))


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
