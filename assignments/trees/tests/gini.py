import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "gini"



TWO_CLASSES = Mistake(
    "two_classes",
    es=("Solo vale para dos clases", "Suma sobre todas las clases que aparezcan en `y`."),
    en=("Works for two classes only", "Sum over all the classes that appear in `y`."),
)


COUNTS = Mistake(
    "counts",
    es=("Recuentos en vez de proporciones", "Divide cada recuento entre el n\xfamero de etiquetas."),
    en=("Counts in place of proportions", "Divide each count by the number of labels."),
)


PURITY = Mistake(
    "purity",
    es=("Mide la pureza", "Calcula 1 menos la suma: un grupo puro debe dar 0."),
    en=("Measures purity", "Compute 1 minus the sum: a pure group should give 0."),
    credit="slip",
)


@test_case(name=Text(es="Grupos peque\xf1os", en="Small groups"), points=0.5)
def test_small_groups(gini):
    close(gini(np.array([0, 0, 0, 1])), 0.375, mistakes={PURITY: 0.625, COUNTS: -9})
    close(gini(np.array([0, 0, 0])), 0)
    close(gini(np.array([0, 1, 2, 0])), 0.625, mistakes={TWO_CLASSES: 0.6875})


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
