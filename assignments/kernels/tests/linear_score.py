import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close, numbers, require
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "linear_score"



OTHER_FOLDS = Mistake(
    "other_folds",
    es=("Otro n\xfamero de pliegues", "La validaci\xf3n cruzada debe usar 5: `cv=5`."),
    en=("Another number of folds", "The cross-validation must use 5: `cv=5`."),
)


UNSTRATIFIED = Mistake(
    "unstratified",
    es=(
        "Pliegues sin estratificar",
        "`KFold` no conserva la proporci\xf3n de las clases en cada pliegue; `cv=5` s\xed.",
    ),
    en=(
        "Folds not stratified",
        "`KFold` does not keep the classes' proportions in each fold; `cv=5` does.",
    ),
)


TRAINING_SCORE = Mistake(
    "training_score",
    es=(
        "Exactitud de entrenamiento",
        "Eval\xfaas el modelo en los mismos puntos con los que lo ajustas. Se pide la exactitud de "
        "validaci\xf3n cruzada.",
    ),
    en=(
        "Training accuracy",
        "You score the model on the points it was fitted to. The question asks for the "
        "cross-validated accuracy.",
    ),
)


SCALED = Mistake(
    "scaled",
    es=("Columnas escaladas", "Escalar cambia el modelo. Aqu\xed las columnas se usan tal cual."),
    en=("Scaled columns", "Scaling changes the model. Here the columns are used as they are."),
)


def two_classes(seed, size, spreads, bend=0.0):
    """Overlapping classes of unequal size, on columns of unequal spread. `bend` curves them."""
    random = np.random.RandomState(seed)
    Z = random.normal(size=(size, len(spreads)))
    height = Z.sum(axis=1) + bend * Z[:, 0] * Z[:, -1] + random.normal(0, 0.8, size)
    return (Z + 0.5) * spreads, (height > 0.4).astype(int)


LINEAR_KERNEL = Mistake(
    "linear_kernel",
    es=("`SVC` de kernel lineal", "Se parece a `LinearSVC`, pero minimiza otra p\xe9rdida."),
    en=("`SVC` with a linear kernel", "It is like `LinearSVC`, but minimises another loss."),
)


NOT_AVERAGED = Mistake(
    "not_averaged",
    es=("Cinco exactitudes", "Hay una por pliegue. Devuelve su media."),
    en=("Five accuracies", "There is one for each fold. Return their mean."),
    credit="slip",
)


OTHER_SCORE = Mistake(
    "other_score",
    es=(
        "Otra exactitud",
        "Usa `LinearSVC` con sus valores por defecto y `cv=5`, sin barajar ni escalar. Devuelve la "
        "media de las cinco exactitudes, entre 0 y 1 y sin redondear.",
    ),
    en=(
        "Another accuracy",
        "Use `LinearSVC` with its defaults and `cv=5`, with no shuffling or scaling. Return the "
        "mean of the five accuracies, between 0 and 1 and not rounded.",
    ),
    vague=True,
)


def check(linear_score, X, y, expected, mistakes=None):
    got = linear_score(X, y)
    require(numbers(got).size != 5, NOT_AVERAGED)
    close(got, expected, mistakes=mistakes, otherwise=OTHER_SCORE)


@test_case(name=Text(es="Dos clases que se solapan", en="Two overlapping classes"), points=0.75)
def test_overlapping(linear_score):
    mistakes = {
        LINEAR_KERNEL: 0.82033333,
        TRAINING_SCORE: 0.8442623,
        OTHER_FOLDS: 0.83658537,
        OTHER_FOLDS.format(): 0.83589744,
        UNSTRATIFIED: 0.837,
        SCALED: 0.87666667,
    }
    check(linear_score, *two_classes(5, 122, (0.1, 1)), 0.83666667, mistakes)


SIGNATURES = {
    'make_labels': 'make_labels(X, rule)',
    'linear_score': 'linear_score(X, y)',
    'tune_rbf': 'tune_rbf(X, y, Cs, gammas)',
    'make_sine': 'make_sine(n, noise)',
    'svr_predict': 'svr_predict(X, y, X_new)',
    'ridge_predict': 'ridge_predict(X, y, X_new, degree)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
