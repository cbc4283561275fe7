from functools import cache, partial

import solution
from common import (
    OTHER_FOLDS,
    OTHER_OPTION,
    SCALED,
    SCORING_CLUES,
    TRAINING_SCORE,
    UNSTRATIFIED,
    mistaken_scorings,
    two_classes,
    validated,
)
from otter.test_files import test_case
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC, LinearSVC

from tarealab.checks import Mistake, Text, close, numbers, require

OK_FORMAT = False
name = "linear_score"
points = 3

LINEAR_KERNEL = Mistake(
    "linear_kernel",
    es=("`SVC` de kernel lineal", "Se parece a `LinearSVC`, pero minimiza otra pérdida."),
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
OTHER_MODEL = Mistake(
    "other_model",
    es=(
        "Otro clasificador",
        "Se pide `LinearSVC()`: no un `SVC`, una regresión logística ni otro modelo.",
    ),
    en=(
        "Another classifier",
        "`LinearSVC()` is asked for: not an `SVC`, a logistic regression or another model.",
    ),
)
TWO_COLUMNS = Mistake(
    "two_columns",
    es=("Solo usa dos columnas", "`X` puede tener cualquier número de columnas: pásala entera."),
    en=("Only two columns are used", "`X` may have any number of columns: pass all of it."),
)


def check(linear_score, X, y, expected, mistakes=None):
    got = linear_score(X, y)
    require(numbers(got).size != 5, NOT_AVERAGED)
    close(got, expected, mistakes=mistakes, otherwise=OTHER_SCORE)


@cache
def problem(seed, size, spreads):
    X, y = two_classes(seed, size, spreads)
    return X, y, solution.linear_score(X, y)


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


@test_case(name=Text(es="Otros datos", en="Other data"), points=1.25, hidden=True)
def test_unseen(linear_score):
    check(linear_score, *problem(13, 143, (0.09, 1.5)))


@test_case(name=Text(es="Tres características", en="Three features"), points=1, hidden=True)
def test_three_features(linear_score):
    check(linear_score, *problem(13, 164, (1, 0.08, 0.5)))


def mistaken(X, y):
    yield NOT_AVERAGED, partial(cross_val_score, LinearSVC(), X, y, cv=5)
    yield LINEAR_KERNEL, partial(validated, SVC(kernel="linear"), X, y)
    for mistake, score in mistaken_scorings(X, y):
        yield mistake, partial(score, LinearSVC())
    yield OTHER_MODEL, partial(validated, SVC(), X, y)
    yield OTHER_MODEL, partial(validated, LogisticRegression(), X, y)
    yield TWO_COLUMNS, partial(validated, LinearSVC(), X[:, :2], y)


CLUES = {
    **SCORING_CLUES,
    LINEAR_KERNEL: r"kernel='linear'",
    OTHER_OPTION: r"LinearSVC\(.*\b(C=(?!1(\.0)?[,)])|loss='h|penalty='l1|fit_intercept=F|class_w)",
    OTHER_MODEL: r"^(SVC|LinearSVR|LogisticRegression|SGDClassifier|Perceptron)\(",
}
