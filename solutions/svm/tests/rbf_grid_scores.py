from functools import cache

import numpy as np
from common import SCALED, TRANSPOSED, two_clouds
from otter.test_files import test_case
from sklearn.model_selection import KFold, cross_val_score
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "rbf_grid_scores"
points = 4

OTHER_SCORES = Mistake(
    "other_scores",
    es=(
        "Otros aciertos",
        "Cada casilla es la media, sin redondear, de los cinco aciertos de `cv=5`, sin barajar ni "
        "escalar, con su `C` y su `gamma` y ningún otro cambio en el `SVC`. "
        "Conserva el orden de `Cs` y de `gammas`.",
    ),
    en=(
        "Other accuracies",
        "Each cell is the unrounded mean of the five accuracies of `cv=5`, with no shuffling or "
        "scaling, for its own `C` and `gamma` and no other change to the `SVC`. "
        "Keep the order of `Cs` and of `gammas`.",
    ),
)
TRAINING_ACCURACY = Mistake(
    "training_accuracy",
    es=("Acierto en entrenamiento", "Mide cada modelo con el bloque que no ha visto."),
    en=("Training accuracy", "Score each model on the fold that it has not seen."),
)
FOLD_COUNT = Mistake(
    "fold_count",
    es=("Otro número de bloques", "La validación cruzada debe usar 5 bloques."),
    en=("Another number of folds", "The cross-validation must use 5 folds."),
)
UNSTRATIFIED = Mistake(
    "unstratified",
    es=("Bloques sin estratificar", "`KFold` no conserva la proporción de las clases; `cv=5`, sí."),
    en=("Unstratified folds", "`KFold` does not keep the proportions of the classes; `cv=5` does."),
)


@test_case(name=Text(es="Una rejilla de 2 × 2", en="A 2 × 2 grid"), points=1)
def test_small_grid(rbf_grid_scores):
    X, y = two_clouds(1, 40, 2)
    expected = np.array([[0.9, 0.8], [0.875, 0.75]])
    mistakes = {
        TRANSPOSED: expected.T,
        TRAINING_ACCURACY: [[0.9, 0.9], [0.875, 0.95]],
        UNSTRATIFIED: [[0.875, 0.8], [0.85, 0.775]],
    }
    got = rbf_grid_scores(X, y, np.array([0.5, 10.0]), np.array([0.1, 2.0]))
    close(got, expected, mistakes=mistakes, otherwise=OTHER_SCORES)


# The seed, rows and columns of the data, then Cs and gammas. No held-out point is so near the
# boundary that the solver's tolerance could change its class, and the folds differ in size.
WIDE = (23, 73, 2), (30.0, 0.8), (0.6, 0.05, 4.0)
ONE_ROW = (37, 62, 4), (7.0,), (0.03, 0.4)
PLAIN_FOLDS = KFold(5)


@cache
def scores(problem, cv=5, scaled=False):
    """The mean accuracies; with `cv=None`, those on the training data."""
    data, Cs, gammas = problem
    X, y = two_clouds(*data)
    X = scale(X) if scaled else X
    folds = cv or [(np.arange(len(y)),) * 2]
    return np.array(
        [[cross_val_score(SVC(C=C, gamma=g), X, y, cv=folds).mean() for g in gammas] for C in Cs]
    )


def check(rbf_grid_scores, problem):
    data, Cs, gammas = problem
    mistakes = {
        TRANSPOSED: scores(problem).T,
        TRAINING_ACCURACY: lambda: scores(problem, cv=None),
        FOLD_COUNT: lambda: scores(problem, cv=3),
        UNSTRATIFIED: lambda: scores(problem, cv=PLAIN_FOLDS),
        SCALED: lambda: scores(problem, scaled=True),
    }
    got = rbf_grid_scores(*two_clouds(*data), np.array(Cs), np.array(gammas))
    close(got, scores(problem), mistakes=mistakes, otherwise=OTHER_SCORES)


@test_case(name=Text(es="Una rejilla rectangular", en="A rectangular grid"), points=2, hidden=True)
def test_wide_grid(rbf_grid_scores):
    check(rbf_grid_scores, WIDE)


@test_case(
    name=Text(es="Más columnas y un solo C", en="More columns and one C"), points=1, hidden=True
)
def test_one_row(rbf_grid_scores):
    check(rbf_grid_scores, ONE_ROW)
