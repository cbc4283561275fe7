import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close, require
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "entropy"



LOG_BASE = Mistake(
    "log_base",
    es=("Logaritmo en otra base", "Usas la base {base}. La entrop\xeda se pide en bits: base 2."),
    en=("Logarithm in another base", "You use base {base}. The entropy is in bits: base 2."),
    credit="slip",
)


NEGATIVE = Mistake(
    "negative",
    es=("Falta el signo menos", "El logaritmo de una proporci\xf3n es negativo; la entrop\xeda, no."),
    en=("No minus sign", "The logarithm of a proportion is negative; entropy is not."),
    credit="slip",
)


ZERO_SHARE = Mistake(
    "zero_share",
    es=(
        "El logaritmo de una clase ausente",
        "`0 * log2(0)` da `NaN`. Deja fuera las proporciones nulas, o cuenta solo las clases "
        "presentes con `np.unique`.",
    ),
    en=(
        "The logarithm of an absent class",
        "`0 * log2(0)` gives `NaN`. Leave out the zero proportions, or count only the classes "
        "present, with `np.unique`.",
    ),
)


def check(got, bits):
    require(not isinstance(got, float) or not np.isnan(got), ZERO_SHARE)
    bases = {LOG_BASE.format(base="e"): np.log(2), LOG_BASE.format(base=10): np.log10(2)}
    mistakes = {mistake: bits * factor for mistake, factor in bases.items()} | {NEGATIVE: -bits}
    close(got, bits, mistakes=mistakes)


@test_case(name=Text(es="Grupos peque\xf1os", en="Small groups"), points=0.5)
def test_small_groups(entropy):
    check(entropy(np.array([0, 0, 0, 1])), 0.811278124)
    check(entropy(np.array([1, 1, 1])), 0)
    check(entropy(np.array([0, 1, 2, 0])), 1.5)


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
