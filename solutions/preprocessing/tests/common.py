from functools import cache

import numpy as np

from tarealab.checks import Failure, Mistake, numbers

BY_ROWS = Mistake(
    "by_rows",
    es=("Por filas", "Las características son las columnas de `X`. Revisa sobre qué eje operas."),
    en=("By rows", "The features are the columns of `X`. Check which axis you work along."),
    credit="slip",
)
WHOLE_MATRIX = Mistake(
    "whole_matrix",
    es=("Toda la matriz a la vez", "Cada columna tiene sus propios estadísticos: indica el eje."),
    en=("The whole matrix at once", "Each column has its own statistics: name the axis."),
)
NOT_CENTRED = Mistake(
    "not_centred",
    es=("Datos sin centrar", "Resta a cada columna su media, y sigue con los datos ya centrados."),
    en=("Data not centred", "Subtract each column's mean, and carry on with the centred data."),
)


@cache
def measurements(seed, rows, columns):
    """Skewed columns with their own means and spreads, and correlations of both signs."""
    random = np.random.RandomState(seed)
    mixed = random.gamma(2.0, size=(rows, columns)) @ random.normal(size=(columns, columns))
    return mixed * random.uniform(0.5, 4, columns) + random.uniform(-20, 20, columns)


def without_holes(got, mistake):
    """`got` as numbers. A NaN in it is `mistake`, rather than a slip in the arithmetic."""
    try:
        return numbers(got)
    except Failure as failure:
        if failure.mistake.code == "not_finite":
            raise Failure(mistake) from None
        raise
