from functools import cache, partial

import numpy as np
import solution
from common import (
    ENTROPY_CRITERION,
    NO_DEPTH,
    NO_LIMIT,
    OTHER_DEPTH,
    OTHER_OPTION,
    OTHER_TREE,
    RESCALED,
    TREE_CLUES,
    overlapping_classes,
    unless_tied,
)
from otter.test_files import test_case
from sklearn.datasets import load_iris
from sklearn.metrics import get_scorer
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import scale
from sklearn.tree import DecisionTreeClassifier

from tarealab.checks import Mistake, Text, close, is_close, numbers, parts, require

OK_FORMAT = False
name = "fit_tree"
points = 4

SWAPPED = Mistake(
    "swapped",
    es=(
        "Resultados en otro orden",
        "Devuelve la exactitud en entrenamiento, después la de prueba y por último las "
        "importancias.",
    ),
    en=(
        "Results in another order",
        "Return the training accuracy, then the test accuracy, and the importances last.",
    ),
    credit="slip",
)
PERCENT = Mistake(
    "percent",
    es=("Porcentajes", "Devuelve las exactitudes y las importancias como fracciones entre 0 y 1."),
    en=("Percentages", "Return the accuracies and the importances as fractions from 0 to 1."),
    credit="slip",
)
FIXED_DEPTH = Mistake(
    "fixed_depth",
    es=("Siempre profundidad 2", "Usa el `max_depth` que recibes, no el del ejemplo."),
    en=("Always depth 2", "Use the `max_depth` that you receive, not the example's."),
)
SAW_TEST = Mistake(
    "saw_test",
    es=("El árbol ha visto la prueba", "Ajusta un solo árbol, y solo con `X_train` e `y_train`."),
    en=("The tree has seen the test set", "Fit one tree, to `X_train` and `y_train` alone."),
)
ACCURACIES = Mistake(
    "accuracies",
    es=(
        "Exactitudes incorrectas",
        "Cada una es la fracción de filas bien clasificadas, sin redondear, por un mismo árbol: el "
        "del enunciado, ajustado con los datos de entrenamiento.",
    ),
    en=(
        "Wrong accuracies",
        "Each is the fraction of rows classified correctly, unrounded, by one and the same tree: "
        "the question's, fitted to the training data.",
    ),
    vague=True,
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
    vague=True,
)
SAME_ACCURACY = Mistake(
    "same_accuracy",
    es=(
        "La misma exactitud dos veces",
        "La primera se mide con `X_train, y_train`, y la segunda, con `X_test, y_test`.",
    ),
    en=(
        "The same accuracy twice",
        "The first is measured on `X_train, y_train`, and the second on `X_test, y_test`.",
    ),
)
NOT_ACCURACY = Mistake(
    "not_accuracy",
    es=(
        "Errores o recuentos en vez de exactitudes",
        "Devuelve la fracción de filas bien clasificadas, que es lo que da `score`.",
    ),
    en=(
        "Errors or counts in place of accuracies",
        "Return the fraction of rows classified correctly, which is what `score` gives.",
    ),
    credit="slip",
)
OTHER_METRIC = Mistake(
    "other_metric",
    es=(
        "Otra medida",
        "Se pide la exactitud, que es lo que da `score`: no F1 ni la exactitud equilibrada.",
    ),
    en=(
        "Another measure",
        "The accuracy is asked for, which is what `score` gives: not F1 or balanced accuracy.",
    ),
)
IMPORTANCES_SORTED = Mistake(
    "importances_sorted",
    es=(
        "Importancias ordenadas",
        "Devuélvelas en el orden de las columnas, tal como están en `feature_importances_`.",
    ),
    en=(
        "Importances sorted",
        "Return them in column order, just as they are in `feature_importances_`.",
    ),
    credit="slip",
)
RANKING = Mistake(
    "ranking",
    es=(
        "Índices en vez de importancias",
        "Devuelve `feature_importances_` entero, no qué columnas son las más importantes.",
    ),
    en=(
        "Indices in place of importances",
        "Return the whole of `feature_importances_`, and not which columns matter most.",
    ),
)


def fitted(fit_tree, data, max_depth):
    names = "train_accuracy", "test_accuracy", "importances"
    train, test, importances = parts(fit_tree(*data, max_depth), *names)
    require(numbers(train).size == numbers(test).size or numbers(importances).size > 1, SWAPPED)
    accuracies = [numbers(train, (), what=names[0]), numbers(test, (), what=names[1])]
    require(max(accuracies) <= 1 + 1e-6, PERCENT)
    return accuracies, numbers(importances, data[0].shape[1:], what=names[2])


@cache
def iris():
    X, y = load_iris(return_X_y=True)
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.33, random_state=42)
    return X_train, y_train, X_test, y_test


@cache
def expected(depth):
    return solution.fit_tree(*problem(depth), depth)


@test_case(name=Text(es="Iris, con profundidad 2", en="Iris, at depth 2"), points=1)
def test_iris(fit_tree):
    # A tie can leave one column with all the importance, and then any criterion gives the same.
    for _ in range(12):
        accuracies, importances = fitted(fit_tree, iris(), 2)
        if importances.max() < 1 - 1e-6:
            break
    require(accuracies[0] < 1, NO_DEPTH)
    mistakes = {SWAPPED: [0.98, 0.95]}
    what = "train_accuracy, test_accuracy"
    close(accuracies, [0.95, 0.98], what=what, mistakes=mistakes, otherwise=ACCURACIES)
    # Two splits tie at the root, and either is right.
    expected = [0, 0, 0.55816894, 0.44183106] if importances[2] > 1e-6 else [0, 0, 0, 1]
    mistakes = {ENTROPY_CRITERION: [0, 0, 0.66911389, 0.33088611]}
    mistakes[IMPORTANCES_SORTED] = sorted(expected)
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
    train, test, shares = expected(depth)
    require(accuracies[0] < 1, NO_DEPTH)
    if is_close(importances, shares):
        otherwise = ACCURACIES
    else:
        otherwise = IMPORTANCES if is_close(accuracies, [train, test]) else OTHER_TREE
    close([*accuracies, *importances], [train, test, *shares], otherwise=otherwise)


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
        close(accuracies[0], 1, otherwise=OTHER_TREE if accuracies[0] > 0.9 else NO_LIMIT)


def is_iris(X_train):
    """Its two petal measurements tie for the first split."""
    return len(X_train) == 100


def comparable(result, X_train, y_train, X_test, y_test, max_depth):
    """Without what hangs on a tie: which petal measurement is used, and all of a deep tree."""
    train, test, importances = map(numbers, parts(result, "train", "test", "importances"))
    if max_depth not in range(10):
        return train, 0, 0
    if is_iris(X_train) and importances.size == 4:
        return train, test, importances.sum()
    return train, test, importances


def mistaken(X_train, y_train, X_test, y_test, max_depth):
    train, test = (X_train, y_train), (X_test, y_test)

    def outcome(fit=train, on=(train, test), metric="accuracy", **changes):
        tree = DecisionTreeClassifier(**{"max_depth": max_depth, "random_state": 0, **changes})
        tree.fit(*fit)
        return *(get_scorer(metric)(tree, *each) for each in on), tree.feature_importances_

    def other(*args, **changes):
        return unless_tied(partial(outcome, *args, **changes), max_depth)

    first, second, shares = outcome()
    # A deep tree's test accuracy hangs on its ties.
    yield SWAPPED, (second, first, shares) if max_depth in range(10) else ...
    for factor in (1, 100):
        yield PERCENT, (100 * first, 100 * second, factor * shares)
    yield PERCENT, (first, second, 100 * shares)
    yield NOT_ACCURACY, (1 - first, 1 - second, shares)
    yield NOT_ACCURACY, (first * len(y_train), second * len(y_test), shares)
    yield SAME_ACCURACY, (first, first, shares)
    yield SAME_ACCURACY, (second, second, shares)
    for step in (1, -1):
        ordered = first, second, np.sort(shares)[::step]
        yield IMPORTANCES_SORTED, ... if is_iris(X_train) else ordered
        yield RANKING, (first, second, np.argsort(step * shares, kind="stable"))
    yield RANKING, (first, second, shares.argmax())
    yield ENTROPY_CRITERION, other(criterion="entropy")
    yield FIXED_DEPTH, other(max_depth=2)
    for step in (1, -1):
        yield OTHER_DEPTH, other(max_depth=max_depth and max_depth + step)
    yield OTHER_DEPTH, other(max_depth=3)
    yield OTHER_OPTION, other(max_depth=None, max_leaf_nodes=max_depth)
    yield SAW_TEST, other((np.vstack([X_train, X_test]), np.r_[y_train, y_test]))
    yield SAW_TEST, other(test)
    for last in (lambda: shares, lambda: outcome(test)[2]):
        yield SAW_TEST, unless_tied(lambda last=last: (first, outcome(test)[1], last()), max_depth)
    for metric in ("balanced_accuracy", "f1_macro", "f1_weighted"):
        yield OTHER_METRIC, partial(outcome, metric=metric)
    for centre in (scale, partial(scale, with_std=False)):
        each = [(centre(X), y) for X, y in (train, test)]
        yield RESCALED, partial(outcome, each[0], each)
        yield RESCALED, partial(outcome, each[0], (each[0], test))


CLUES = {**TREE_CLUES, SAW_TEST: r"fit\(.*(X_test|X_iris)"}
