import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close
import tarealab.cases
import tarealab.scripts

OK_FORMAT = False
name = "entropy"


TWO_CLASSES = Mistake(
    "two_classes",
    es=("Solo vale para dos clases", "Suma sobre todas las clases que aparezcan en `y`."),
    en=("Works for two classes only", "Sum over all the classes that appear in `y`."),
)


LOG_BASE = Mistake(
    "log_base",
    es=("Logaritmo en otra base", "Usas la base {base}. La entrop\xeda se pide en bits: base 2."),
    en=("Logarithm in another base", "You use base {base}. The entropy is in bits: base 2."),
)


NEGATIVE = Mistake(
    "negative",
    es=("Falta el signo menos", "El logaritmo de una proporci\xf3n es negativo; la entrop\xeda, no."),
    en=("No minus sign", "The logarithm of a proportion is negative; entropy is not."),
)


def check(got, bits, **options):
    bases = {LOG_BASE.format(base="e"): np.log(2), LOG_BASE.format(base=10): np.log10(2)}
    mistakes = {mistake: bits * factor for mistake, factor in bases.items()} | {NEGATIVE: -bits}
    close(got, bits, mistakes=mistakes, **options)


@test_case(name=Text(es="Grupos peque\xf1os", en="Small groups"), points=0.5)
def test_small_groups(entropy):
    check(entropy(np.array([0, 0, 0, 1])), 0.811278124)
    check(entropy(np.array([1, 1, 1])), 0)
    check(entropy(np.array([0, 1, 2, 0])), 1.5, otherwise=TWO_CLASSES)


SIGNATURES = {
    'gini': 'gini(y)',
    'entropy': 'entropy(y)',
    'split_cost': 'split_cost(x, y, threshold)',
    'best_split': 'best_split(X, y)',
    'fit_tree': 'fit_tree(X_train, y_train, X_test, y_test, max_depth)',
    'decision_surface': 'decision_surface(X, y, pair, xx, yy, max_depth)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'unlent': [], 'is_choice': False, 'partial': False, 'may_return_none': []}
__tarea_cases__ = tarealab.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
