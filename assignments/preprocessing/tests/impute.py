import numpy as np
from tarealab.checks import Failure, Mistake, numbers
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "impute"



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


def without_holes(got, mistake):
    """`got` as numbers. A NaN in it is `mistake`, rather than a slip in the arithmetic."""
    try:
        return numbers(got)
    except Failure as failure:
        if failure.mistake.code == "not_finite":
            raise Failure(mistake) from None
        raise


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
    es=("La otra estrategia", "Elige entre la media y la mediana seg\xfan el valor de `strategy`."),
    en=("The other strategy", "Choose between mean and median by the value of `strategy`."),
)


HOLES_AS_ZEROS = Mistake(
    "holes_as_zeros",
    es=("Los huecos cuentan como ceros", "Un hueco no entra en el c\xe1lculo, ni siquiera como 0."),
    en=("Holes counted as zeros", "A hole takes no part in the calculation, not even as a 0."),
)


SMALL = np.array([[1, 10], [np.nan, 20], [2, np.nan], [9, 60]])


def small_with(first, second):
    return [[1, 10], [first, 20], [2, second], [9, 60]]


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
