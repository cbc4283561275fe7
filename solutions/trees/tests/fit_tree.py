from functools import cache

import numpy as np
from common import ENTROPY_CRITERION, NO_DEPTH, OTHER_DEPTH, OTHER_TREE, overlapping_classes
from otter.test_files import test_case
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from tarealab.checks import Mistake, Text, close, is_close, numbers, parts, require

OK_FORMAT = False
name = "fit_tree"
points = 4

SWAPPED = Mistake(
    "swapped",
    es=("Aciertos intercambiados", "Devuelve primero el de entrenamiento y luego el de test."),
    en=("Accuracies swapped", "Return the training accuracy first, then the test accuracy."),
)
PERCENT = Mistake(
    "percent",
    es=("Porcentajes", "Devuelve cada acierto como una fracción entre 0 y 1."),
    en=("Percentages", "Return each accuracy as a fraction from 0 to 1."),
)
FIXED_DEPTH = Mistake(
    "fixed_depth",
    es=("Siempre profundidad 2", "Usa el `max_depth` que recibes, no el del ejemplo."),
    en=("Always depth 2", "Use the `max_depth` that you receive, not the example's."),
)
SAW_TEST = Mistake(
    "saw_test",
    es=("El árbol ha visto el test", "Ajusta un solo árbol, y solo con `X_train` e `y_train`."),
    en=("The tree has seen the test set", "Fit one tree, to `X_train` and `y_train` alone."),
)
ACCURACIES = Mistake(
    "accuracies",
    es=(
        "Aciertos incorrectos",
        "Cada uno es la fracción de filas bien clasificadas, sin redondear, por un mismo árbol: el "
        "del enunciado, ajustado con los datos de entrenamiento.",
    ),
    en=(
        "Wrong accuracies",
        "Each is the fraction of rows classified correctly, unrounded, by one and the same tree: "
        "the question's, fitted to the training data.",
    ),
)
IMPORTANCES = Mistake(
    "importances",
    es=(
        "Importancias incorrectas",
        "Devuelve las del árbol sin reordenarlas ni redondearlas, y comprueba que lo ajustas solo "
        "con los datos de entrenamiento y sin cambiar más hiperparámetros que `max_depth`.",
    ),
    en=(
        "Wrong importances",
        "Return the tree's own, neither reordered nor rounded, and check that you fit it to the "
        "training data alone and change no hyperparameter but `max_depth`.",
    ),
)


def fitted(fit_tree, data, max_depth):
    names = "train_accuracy", "test_accuracy", "importances"
    train, test, importances = parts(fit_tree(*data, max_depth), *names)
    accuracies = [numbers(train, (), what=names[0]), numbers(test, (), what=names[1])]
    require(max(accuracies) <= 1 + 1e-6, PERCENT)
    return accuracies, numbers(importances, data[0].shape[1:], what=names[2])


@cache
def iris():
    X, y = load_iris(return_X_y=True)
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.33, random_state=42)
    return X_train, y_train, X_test, y_test


@test_case(name=Text(es="Iris, con profundidad 2", en="Iris, at depth 2"), points=1)
def test_iris(fit_tree):
    accuracies, importances = fitted(fit_tree, iris(), 2)
    require(accuracies[0] < 1, NO_DEPTH)
    mistakes = {SWAPPED: [0.98, 0.95]}
    what = "train_accuracy, test_accuracy"
    close(accuracies, [0.95, 0.98], what=what, mistakes=mistakes, otherwise=ACCURACIES)
    # Two splits tie at the root, and either is right.
    expected = [0, 0, 0.55816894, 0.44183106] if importances[2] > 1e-6 else [0, 0, 0, 1]
    mistakes = {ENTROPY_CRITERION: [0, 0, 0.66911389, 0.33088611]}
    close(importances, expected, what="importances", mistakes=mistakes, otherwise=IMPORTANCES)


# By depth: the seed, columns and labels of data on which no split and no leaf's vote is tied.
PROBLEMS = {1: (59, 3, (0, 1)), 3: (6, 6, (0, 1, 2)), 5: (47, 3, (7, 2, 5, 11))}


@cache
def problem(depth):
    seed, columns, labels = PROBLEMS[depth]
    X, y = overlapping_classes(seed, 620, columns, labels)
    return X[:409], y[:409], X[409:], y[409:]


@cache
def outcome(depth, saw_test=False, **changes):
    """Both accuracies and then the importances, of the right tree or of one with `changes`."""
    X_train, y_train, X_test, y_test = problem(depth)
    X, y = np.vstack([X_train, X_test]), np.r_[y_train, y_test]
    tree = DecisionTreeClassifier(**{"max_depth": depth, "random_state": 0, **changes})
    tree.fit(*((X, y) if saw_test else (X_train, y_train)))
    return [tree.score(X_train, y_train), tree.score(X_test, y_test), *tree.feature_importances_]


def check(fit_tree, depth):
    accuracies, importances = fitted(fit_tree, problem(depth), depth)
    train, test, *shares = outcome(depth)
    require(accuracies[0] < 1, NO_DEPTH)
    mistakes = {
        SWAPPED: [test, train, *shares],
        ENTROPY_CRITERION: lambda: outcome(depth, criterion="entropy"),
        OTHER_DEPTH: lambda: outcome(depth, max_depth=depth + 1),
        FIXED_DEPTH: lambda: outcome(depth, max_depth=2),
        SAW_TEST: lambda: outcome(depth, saw_test=True),
    }
    if is_close(importances, shares):
        otherwise = ACCURACIES
    else:
        otherwise = IMPORTANCES if is_close(accuracies, [train, test]) else OTHER_TREE
    close([*accuracies, *importances], outcome(depth), mistakes=mistakes, otherwise=otherwise)


@test_case(name=Text(es="Árboles poco profundos", en="Shallow trees"), points=1.5, hidden=True)
def test_shallow(fit_tree):
    check(fit_tree, 3)
    check(fit_tree, 1)


@test_case(name=Text(es="Árboles profundos", en="Deep trees"), points=1.5, hidden=True)
def test_deep(fit_tree):
    check(fit_tree, 5)
    # However its ties fall, a tree that is free to grow classifies every training row correctly.
    for max_depth in (60, None):
        accuracies, _ = fitted(fit_tree, problem(5), max_depth)
        close(accuracies[0], 1, otherwise=OTHER_TREE)
