import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close, require
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "split_cost"



ENTROPY_CRITERION = Mistake(
    "entropy_criterion",
    es=("Entrop\xeda en vez de Gini", "Aqu\xed la impureza se mide con el \xedndice de Gini."),
    en=("Entropy in place of Gini", "Here impurity is measured with the Gini index."),
)


UNWEIGHTED = Mistake(
    "unweighted",
    es=("Lados sin ponderar", "Cada lado pesa seg\xfan la fracci\xf3n de los puntos que recibe."),
    en=("Sides not weighted", "Each side counts by the fraction of the points that it receives."),
)


STRICT = Mistake(
    "strict",
    es=("`<` en vez de `<=`", "Un punto que cae justo en el umbral va al lado izquierdo."),
    en=("`<` in place of `<=`", "A point exactly on the threshold goes to the left side."),
    credit="slip",
)


GAIN = Mistake(
    "gain",
    es=("Ganancia en vez de coste", "Devuelve la impureza que queda, no la que el corte elimina."),
    en=("Gain in place of cost", "Return the impurity that is left, not what the split removes."),
)


NOT_DIVIDED = Mistake(
    "not_divided",
    es=("Pesos que no suman 1", "Divide el tama\xf1o de cada lado entre el total de puntos."),
    en=("Weights that do not add up to 1", "Divide each side's size by the number of points."),
    credit="slip",
)


EMPTY_SIDE = Mistake(
    "empty_side",
    es=("Falla con un lado vac\xedo", "El lado vac\xedo aporta 0, pero el otro cuenta con todo su peso."),
    en=("Wrong with an empty side", "The empty side adds 0, but the other counts in full."),
)


def check_empty_side(got, expected):
    require(not isinstance(got, float) or np.isfinite(got), EMPTY_SIDE)
    close(got, expected, otherwise=EMPTY_SIDE)


@test_case(name=Text(es="Cinco puntos", en="Five points"), points=0.5)
def test_five_points(split_cost):
    x, y = np.array([1.0, 2.0, 3.0, 4.0, 5.0]), np.array([0, 0, 1, 0, 1])
    mistakes = {UNWEIGHTED: 2 / 9, GAIN: 16 / 75, NOT_DIVIDED: 4 / 3, ENTROPY_CRITERION: 0.5509775}
    close(split_cost(x, y, 2.5), 4 / 15, mistakes=mistakes)
    close(split_cost(x, y, 2.0), 4 / 15, mistakes={STRICT: 0.4})
    check_empty_side(split_cost(x, y, 9.0), 0.48)


SIGNATURES = {
    'gini': 'gini(y)',
    'entropy': 'entropy(y)',
    'split_cost': 'split_cost(x, y, threshold)',
    'best_split': 'best_split(X, y)',
    'fit_tree': 'fit_tree(X_train, y_train, X_test, y_test, max_depth)',
    'decision_surface': 'decision_surface(X, y, pair, xx, yy, max_depth)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': ['gini'], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
