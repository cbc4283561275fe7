from functools import cache

import numpy as np
import solution
from common import OTHER_FOLDS, SCALED, TRAINING_SCORE, UNSTRATIFIED, scoring_slips, two_classes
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
    """One pair's true score, and what the usual mistakes would make of it."""
    X, y = two_classes(*data, bend=3)
    _, _, score = solution.tune_rbf(X, y, np.array([C]), np.array([gamma]))
    return score, scoring_slips(SVC(C=C, gamma=gamma), X, y)


def check(tune_rbf, data, Cs, gammas):
    pair, got = tuned(tune_rbf, *two_classes(*data, bend=3), Cs, gammas)
    score, mistakes = scoring(data, *pair)
    close(got, score, what="score", mistakes=mistakes, otherwise=OTHER_SCORE)
    best = max(scoring(data, C, gamma)[0] for C in Cs for gamma in gammas)
    require(is_close(score, best), NOT_THE_BEST)


@test_case(name=Text(es="Una rejilla de 2 × 2", en="A 2 × 2 grid"), points=1)
def test_small_grid(tune_rbf):
    pair, score = tuned(tune_rbf, *two_classes(4, 58, (1, 0.5), bend=3), [0.1, 10], [1, 0.05])
    close(pair, (10, 1), what="(C, gamma)", otherwise=NOT_THE_BEST)
    mistakes = {
        TRAINING_SCORE: 0.93103448,
        OTHER_FOLDS.format(count=3): 0.75877193,
        OTHER_FOLDS.format(count=10): 0.89666667,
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
