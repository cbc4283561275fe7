import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close, is_close, numbers, parts, require
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "tune_rbf"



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


SWAPPED = Mistake(
    "swapped",
    es=("`C` y `gamma` intercambiados", "Devuelve `C, gamma, score`, en ese orden."),
    en=("`C` and `gamma` swapped", "Return `C, gamma, score`, in that order."),
    credit="slip",
)


OFF_THE_GRID = Mistake(
    "off_the_grid",
    es=(
        "Una pareja que no es candidata",
        "Devuelve un valor de `Cs` y uno de `gammas`: no sus \xedndices, ni los de otra rejilla.",
    ),
    en=(
        "A pair that is not a candidate",
        "Return a value from `Cs` and one from `gammas`: not their indices, nor another grid's.",
    ),
)


NOT_THE_BEST = Mistake(
    "not_the_best",
    es=(
        "Hay una pareja mejor",
        "Prueba cada `C` con cada `gamma`, y qu\xe9date con la mayor exactitud de validaci\xf3n cruzada.",
    ),
    en=(
        "There is a better pair",
        "Try every `C` with every `gamma`, and keep the highest cross-validated accuracy.",
    ),
    vague=True,
)


OTHER_SCORE = Mistake(
    "other_score",
    es=(
        "Otra exactitud",
        "`score` es la exactitud media de la pareja elegida con `cv=5`, sin barajar ni escalar, "
        "entre 0 y 1 y sin redondear.",
    ),
    en=(
        "Another accuracy",
        "`score` is the chosen pair's mean accuracy with `cv=5`, with no shuffling or scaling, "
        "between 0 and 1 and not rounded.",
    ),
    vague=True,
)


NOT_KEPT = Mistake(
    "not_kept",
    es=(
        "No conserva la mejor pareja",
        "Al mejorar, actualiza a la vez `C`, `gamma` y `score`, y devuelve los guardados, no los "
        "de la \xfaltima vuelta.",
    ),
    en=(
        "The best pair is not kept",
        "When one is better, update `C`, `gamma` and `score` together, and return those kept, and "
        "not those of the last round.",
    ),
)


def tuned(tune_rbf, X, y, Cs, gammas):
    """The pair that the student chose, as it stands in the grid, and their score."""
    result = parts(tune_rbf(X, y, np.array(Cs), np.array(gammas)), "C", "gamma", "score")
    pair = [numbers(result[0], (), what="C"), numbers(result[1], (), what="gamma")]
    grid = [(C, gamma) for C in Cs for gamma in gammas]
    chosen = [cell for cell in grid if is_close(pair, cell, tol=0, rel=1e-6)]
    require(chosen, SWAPPED if (pair[1], pair[0]) in grid else OFF_THE_GRID)
    return chosen[0], result[2]


@test_case(name=Text(es="Una rejilla de 2 \xd7 2", en="A 2 \xd7 2 grid"), points=1)
def test_small_grid(tune_rbf):
    pair, score = tuned(tune_rbf, *two_classes(4, 58, (1, 0.5), bend=3), [0.1, 10], [1, 0.05])
    close(
        pair,
        (10, 1),
        what="(C, gamma)",
        otherwise=NOT_KEPT if is_close(score, 0.87575758) else NOT_THE_BEST,
    )
    mistakes = {
        TRAINING_SCORE: 0.93103448,
        OTHER_FOLDS: 0.75877193,
        OTHER_FOLDS.format(): 0.89666667,
        UNSTRATIFIED: 0.87727273,
        SCALED: 0.86212121,
    }
    close(score, 0.87575758, what="score", mistakes=mistakes, otherwise=OTHER_SCORE)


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
