import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import (
    Failure,
    Mistake,
    Text,
    is_close,
    layer,
    numbers,
    parts,
    recognise,
    require,
    show,
)
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "best_split"



STRICT = Mistake(
    "strict",
    es=("`<` en vez de `<=`", "Un punto que cae justo en el umbral va al lado izquierdo."),
    en=("`<` in place of `<=`", "A point exactly on the threshold goes to the left side."),
    credit="slip",
)


NOT_A_COLUMN = Mistake(
    "not_a_column",
    es=("`feature` no es una columna", "Devuelve primero el \xedndice, desde 0, y luego el umbral."),
    en=("`feature` is not a column", "Return the index first, from 0, and then the threshold."),
)


NOT_LEAST = Mistake(
    "not_least",
    es=(
        "Hay un corte de menor coste",
        "Prueba en todas las columnas un umbral entre cada dos valores distintos consecutivos, "
        "incluidos los extremos, y qu\xe9date con el de menor coste.",
    ),
    en=(
        "Another split costs less",
        "In every column, try a threshold between each two consecutive distinct values, the ends "
        "included, and keep the one of least cost.",
    ),
    vague=True,
)


BEST = Text(
    es="Has devuelto la columna {feature} y el umbral {threshold:g}. El mejor corte es el de la "
    "columna 1, con un umbral desde 4 hasta menos de 5.",
    en="You returned column {feature} and threshold {threshold:g}. The best split is on column 1, "
    "with a threshold from 4 to under 5.",
)


SWAPPED_BEST = Text(
    es="Con las dos columnas intercambiadas, el mejor corte es el de la columna 0, con un umbral "
    "desde 4 hasta menos de 5.",
    en="With the two columns swapped, the best split is on column 0, with a threshold from 4 to "
    "under 5.",
)


def split_of(best_split, X, y):
    feature, threshold = parts(best_split(X, y), "feature", "threshold")
    feature = float(numbers(feature, (), what="feature"))
    require(feature in range(X.shape[1]), NOT_A_COLUMN)
    return int(feature), float(numbers(threshold, (), what="threshold"))


@test_case(name=Text(es="Ocho puntos", en="Eight points"), points=1)
def test_eight_points(best_split):
    X = np.array([[1, 2], [3, 6], [5, 1], [2, 4], [7, 7], [4, 5], [6, 8], [8, 3]], dtype=float)
    y = np.array([0, 1, 0, 0, 1, 1, 0, 0])
    feature, threshold = split_of(best_split, X, y)
    cut = ([0, 9], [threshold] * 2) if feature else ([threshold] * 2, [0, 9])
    show(
        Text(es="Tu corte y el mejor", en="Your split and the best one"),
        (0, 9, 0, 9),
        layer("dots", "context", Text(es="clase 0", en="class 0"), *X[y == 0].T),
        layer("dots", "missing", Text(es="clase 1", en="class 1"), *X[y == 1].T),
        layer("line", "truth", Text(es="un corte \xf3ptimo", en="a best split"), [0, 9], [4.5, 4.5]),
        layer("line", "student", Text(es="tu corte", en="your split"), *cut),
        x_label="x\u2080",
        y_label="x\u2081",
        square=True,
    )
    if not (feature == 1 and 4 <= threshold < 5):
        failure = Failure(NOT_LEAST, BEST.format(feature=feature, threshold=threshold))
        raise recognise(failure, {STRICT: (1, 5)}, lambda split: split == (feature, threshold))
    # The same points with their columns swapped, so that no one column is always the answer.
    feature, threshold = split_of(best_split, X[:, ::-1].copy(), y)
    require(feature == 0 and 4 <= threshold < 5, NOT_LEAST, SWAPPED_BEST)


SIGNATURES = {
    'gini': 'gini(y)',
    'entropy': 'entropy(y)',
    'split_cost': 'split_cost(x, y, threshold)',
    'best_split': 'best_split(X, y)',
    'fit_tree': 'fit_tree(X_train, y_train, X_test, y_test, max_depth)',
    'decision_surface': 'decision_surface(X, y, pair, xx, yy, max_depth)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': ['gini', 'split_cost'], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
