import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, layer, numbers, require, same_labels, show
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "decision_surface"



OTHER_TREE = Mistake(
    "other_tree",
    es=(
        "No es el \xe1rbol que se pide",
        "Ajusta un `DecisionTreeClassifier` a los datos que indica el enunciado, sin escalar, con "
        "el `max_depth` que recibes y sin cambiar ning\xfan otro hiperpar\xe1metro.",
    ),
    en=(
        "Not the tree that was asked for",
        "Fit a `DecisionTreeClassifier` to the data that the question names, unscaled, with the "
        "`max_depth` that you receive and no other hyperparameter changed.",
    ),
    vague=True,
)


FLAT = Mistake(
    "flat",
    es=("Predicciones sin la forma de la rejilla", "Dales la forma de `xx` antes de devolverlas."),
    en=("Predictions not shaped like the grid", "Give them the shape of `xx` before you return."),
    credit="slip",
)


AXES_SWAPPED = Mistake(
    "axes_swapped",
    es=("Ejes intercambiados", "`xx` va con `pair[0]` e `yy` con `pair[1]`; no reordenes `pair`."),
    en=("Axes swapped", "`xx` goes with `pair[0]` and `yy` with `pair[1]`; do not sort `pair`."),
    credit="slip",
)


SCRAMBLED = Mistake(
    "scrambled",
    es=("Predicciones desordenadas", "Aplana la rejilla y recupera su forma en el mismo orden."),
    en=("Predictions out of order", "Flatten the grid and restore its shape in the same order."),
    credit="slip",
)


def surface_of(decision_surface, X, y, pair, xx, yy, max_depth):
    surface = numbers(decision_surface(X, y, pair, xx, yy, max_depth))
    require(surface.squeeze().shape != (xx.size,), FLAT)
    return numbers(surface, xx.shape)


@test_case(name=Text(es="Una esquina", en="A corner"), points=1)
def test_corner(decision_surface):
    X = np.array([[2, 0, 1], [2, 5, 5], [6, 1, 1], [6, 9, 5], [2, 8, 1], [6, 2, 5]], dtype=float)
    y = np.array([0, 0, 0, 1, 0, 1])
    xx, yy = np.meshgrid(np.arange(0.5, 9), np.arange(0.5, 7))
    surface = surface_of(decision_surface, X, y, [0, 2], xx, yy, 2)
    zero = surface == 0
    show(
        Text(es="Tus predicciones en la rejilla", en="Your predictions on the grid"),
        (0, 9, 0, 7),
        layer("dots", "context", Text(es="predices 0", en="you predict 0"), xx[zero], yy[zero]),
        layer("dots", "student", Text(es="predices 1", en="you predict 1"), xx[~zero], yy[~zero]),
        layer(
            "line", "truth", Text(es="frontera correcta", en="right boundary"), [4, 4, 9], [7, 3, 3]
        ),
        x_label="xx",
        y_label="yy",
        square=True,
    )
    corner = (xx > 4) & (yy > 3)
    mistakes = {
        AXES_SWAPPED: (yy > 4) & (xx > 3),
        SCRAMBLED: corner.ravel().reshape(xx.shape, order="F"),
    }
    same_labels(surface, corner, mistakes=mistakes, otherwise=OTHER_TREE)


SIGNATURES = {
    'gini': 'gini(y)',
    'entropy': 'entropy(y)',
    'split_cost': 'split_cost(x, y, threshold)',
    'best_split': 'best_split(X, y)',
    'fit_tree': 'fit_tree(X_train, y_train, X_test, y_test, max_depth)',
    'decision_surface': 'decision_surface(X, y, pair, xx, yy, max_depth)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
