import itertools
from functools import cache, partial

import numpy as np
import solution
from common import (
    OTHER_FOLDS,
    OTHER_KERNEL,
    SCALED,
    SCORING_CLUES,
    TRAINING_SCORE,
    UNSTRATIFIED,
    mistaken_scorings,
    two_classes,
    validated,
)
from otter.test_files import test_case
from sklearn.svm import SVC

from tarealab.checks import Mistake, Text, close, is_close, numbers, parts, require

OK_FORMAT = False
name = "tune_rbf"
points = 5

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
        "Devuelve un valor de `Cs` y uno de `gammas`: no sus índices, ni los de otra rejilla.",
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
        "Prueba cada `C` con cada `gamma`, y quédate con la mayor exactitud de validación cruzada.",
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
INDICES = Mistake(
    "indices",
    es=("Índices en vez de valores", "Devuelve `Cs[i]` y `gammas[j]`, no `i` y `j`."),
    en=("Indices for values", "Return `Cs[i]` and `gammas[j]`, and not `i` and `j`."),
    credit="slip",
)
SCORE_FIRST = Mistake(
    "score_first",
    es=("La exactitud va primero", "Devuelve `C, gamma, score`, en ese orden."),
    en=("The accuracy comes first", "Return `C, gamma, score`, in that order."),
    credit="slip",
)
NOT_A_FRACTION = Mistake(
    "not_a_fraction",
    es=("Un porcentaje o el error", "`score` es la exactitud, entre 0 y 1."),
    en=("A percentage, or the error", "`score` is the accuracy, between 0 and 1."),
    credit="slip",
)
SOME_PAIRS = Mistake(
    "some_pairs",
    es=(
        "No prueba todas las parejas",
        "Hace falta cada `C` con cada `gamma`: dos bucles anidados, con el `return` fuera. `zip`, "
        "o elegir uno y después el otro, se salta parejas.",
    ),
    en=(
        "Not every pair is tried",
        "Each `C` is needed with each `gamma`: two nested loops, with the `return` outside. "
        "`zip`, or choosing one and then the other, skips pairs.",
    ),
)
WORST = Mistake(
    "worst",
    es=(
        "Elige la peor pareja",
        "La mejor es la de mayor exactitud: revisa el sentido de la comparación.",
    ),
    en=(
        "The worst pair is chosen",
        "The best has the highest accuracy: check which way the comparison goes.",
    ),
)
NOT_KEPT = Mistake(
    "not_kept",
    es=(
        "No conserva la mejor pareja",
        "Al mejorar, actualiza a la vez `C`, `gamma` y `score`, y devuelve los guardados, no los "
        "de la última vuelta.",
    ),
    en=(
        "The best pair is not kept",
        "When one is better, update `C`, `gamma` and `score` together, and return those kept, and "
        "not those of the last round.",
    ),
)
MEAN_OF_GRID = Mistake(
    "mean_of_grid",
    es=(
        "La media de toda la rejilla",
        "`score` es la exactitud de la mejor pareja, no la media de todas.",
    ),
    en=(
        "The mean of the whole grid",
        "`score` is the best pair's accuracy, and not the mean of them all.",
    ),
)
NOT_PASSED = Mistake(
    "not_passed",
    es=(
        "Un hiperparámetro no llega al modelo",
        "Tu exactitud no depende de `{name}`: crea un `SVC(C=C, gamma=gamma)` para cada pareja.",
    ),
    en=(
        "A hyperparameter does not reach the model",
        "Your accuracy does not depend on `{name}`: make an `SVC(C=C, gamma=gamma)` for each pair.",
    ),
)
NOT_COMPARED = Mistake(
    "not_compared",
    es=(
        "La exactitud de la primera pareja o de la última",
        "Compara cada exactitud con la mejor hasta ese momento, y guarda esa mejor. Devuelve la "
        "guardada, no la de la última vuelta, con el `return` fuera de los bucles.",
    ),
    en=(
        "The accuracy of the first pair, or of the last",
        "Compare each accuracy with the best so far, and keep that best. Return the one kept, and "
        "not the last round's, with the `return` outside the loops.",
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


@cache
def scoring(data, C, gamma):
    return solution.tune_rbf(*two_classes(*data, bend=3), [C], [gamma])[2]


def check(tune_rbf, data, Cs, gammas):
    pair, got = tuned(tune_rbf, *two_classes(*data, bend=3), Cs, gammas)
    best = max(scoring(data, C, gamma) for C in Cs for gamma in gammas)
    # The best score with another pair was kept apart from it.
    mistakes = {NOT_KEPT: best}
    close(got, scoring(data, *pair), what="score", mistakes=mistakes, otherwise=OTHER_SCORE)
    require(is_close(got, best), NOT_THE_BEST)


@test_case(name=Text(es="Una rejilla de 2 × 2", en="A 2 × 2 grid"), points=1)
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


@test_case(name=Text(es="Más valores de `C`", en="More values of `C`"), points=1.5, hidden=True)
def test_more_cs(tune_rbf):
    # Tuning one hyperparameter at a time, or by its average score, misses the best pair here.
    check(tune_rbf, (1, 73, (2, 0.7)), Cs=[900, 0.3, 4.5], gammas=[0.006, 0.7])


@test_case(
    name=Text(es="Más valores de `gamma`", en="More values of `gamma`"), points=1.5, hidden=True
)
def test_more_gammas(tune_rbf):
    # Tuning either hyperparameter first, with the other at its default, misses the best pair here.
    check(tune_rbf, (28, 64, (0.3, 0.5, 1)), Cs=[35, 0.6], gammas=[9, 0.02, 0.4])


@test_case(
    name=Text(es="Dos parejas igual de buenas", en="Two equally good pairs"), points=1, hidden=True
)
def test_either_of_two(tune_rbf):
    check(tune_rbf, (30, 88, (1, 1)), Cs=[2.5, 60], gammas=[0.15, 1.2])


def comparable(result, X, y, Cs, gammas):
    """Any candidate pair stands for any other, since several may tie."""
    C, gamma, score = (float(numbers(part, ())) for part in parts(result, "C", "gamma", "score"))
    is_a_candidate = np.isclose(C, Cs).any() and np.isclose(gamma, gammas).any()
    is_swapped = np.isclose(gamma, Cs).any() and np.isclose(C, gammas).any()
    are_indices = C in range(len(Cs)) and gamma in range(len(gammas))
    if np.isclose(gamma, Cs).any() and np.isclose(score, gammas).any():
        return C, 4
    return score, [is_a_candidate, is_swapped, are_indices, True].index(True)


def mistaken(X, y, Cs, gammas):
    pairs = list(itertools.product(Cs, gammas))
    rightly = partial(validated, X=X, y=y)

    def search(score=rightly, model=SVC):
        return lambda: (*pairs[0], max(score(model(C=C, gamma=gamma)) for C, gamma in pairs))

    table = np.array([rightly(SVC(C=C, gamma=gamma)) for C, gamma in pairs])
    (C, gamma), best, table = pairs[table.argmax()], table.max(), table.reshape(len(Cs), -1)
    yield SWAPPED, (gamma, C, best)
    yield SCORE_FIRST, (best, C, gamma)
    yield INDICES, (*np.unravel_index(table.argmax(), table.shape), best)
    yield NOT_A_FRACTION, (C, gamma, 100 * best)
    yield NOT_A_FRACTION, (C, gamma, 1 - best)
    yield WORST, (C, gamma, table.min())
    yield MEAN_OF_GRID, (C, gamma, table.mean())
    for kept in (table[-1, -1], table[0, 0]):
        yield NOT_COMPARED, (C, gamma, kept)
    in_turn = table[table[:, 0].argmax()], table[:, table[0].argmax()]
    for tried in (table.diagonal(), table[0], table[:, 0], table[:, -1], table[:-1, :-1], *in_turn):
        yield SOME_PAIRS, (C, gamma, tried.max())
    yield (
        SOME_PAIRS,
        lambda: (C, gamma, table[np.argmax([rightly(SVC(C=each)) for each in Cs])].max()),
    )
    for at in np.flatnonzero(table == best)[[0, -1]]:
        model = SVC(C=pairs[at][0], gamma=pairs[at][1])
        yield TRAINING_SCORE, lambda model=model: (C, gamma, model.fit(X, y).score(X, y))
    yield NOT_PASSED.format(name="gamma"), search(model=lambda C, gamma: SVC(C=C))
    yield NOT_PASSED.format(name="C"), search(model=lambda C, gamma: SVC(gamma=gamma))
    for mistake, score in mistaken_scorings(X, y):
        yield mistake, search(score)


CLUES = {
    **SCORING_CLUES,
    OTHER_KERNEL: r"kernel='(linear|poly|sigmoid)|LinearSVC",
    SOME_PAIRS: r"zip\(Cs, gammas\)|RandomizedSearchCV",
}
