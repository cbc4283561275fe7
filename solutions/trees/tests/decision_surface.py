from functools import cache

import numpy as np
from common import (
    CONSECUTIVE_LABELS,
    ENTROPY_CRITERION,
    OTHER_DEPTH,
    OTHER_TREE,
    overlapping_classes,
)
from otter.test_files import test_case
from sklearn.tree import DecisionTreeClassifier

from tarealab.checks import Mistake, Text, layer, numbers, require, same_labels, show

OK_FORMAT = False
name = "decision_surface"
points = 4

FLAT = Mistake(
    "flat",
    es=("Predicciones sin la forma de la malla", "Dales la forma de `xx` antes de devolverlas."),
    en=("Predictions not shaped like the grid", "Give them the shape of `xx` before you return."),
)
AXES_SWAPPED = Mistake(
    "axes_swapped",
    es=("Ejes intercambiados", "`xx` va con `pair[0]` e `yy` con `pair[1]`; no reordenes `pair`."),
    en=("Axes swapped", "`xx` goes with `pair[0]` and `yy` with `pair[1]`; do not sort `pair`."),
)
PAIR_IGNORED = Mistake(
    "pair_ignored",
    es=("Usa las dos primeras columnas", "Ajusta el árbol con las columnas que indica `pair`."),
    en=("Uses the first two columns", "Fit the tree to the columns that `pair` names."),
)
SCRAMBLED = Mistake(
    "scrambled",
    es=("Predicciones desordenadas", "Aplana la malla y recupera su forma en el mismo orden."),
    en=("Predictions out of order", "Flatten the grid and restore its shape in the same order."),
)


def surface_of(decision_surface, X, y, pair, xx, yy, max_depth):
    surface = numbers(decision_surface(X, y, pair, xx, yy, max_depth))
    require(surface.squeeze().shape != (xx.size,), FLAT)
    return numbers(surface, xx.shape)


@test_case(name=Text(es="Una esquina", en="A corner"), points=1)
def test_corner(decision_surface):
    X = np.array([[2, 0, 1], [2, 5, 5], [6, 1, 1], [6, 9, 5], [2, 8, 1], [6, 2, 5]], dtype=float)
    y = np.array([0, 0, 0, 1, 0, 1])
    xx, yy = np.meshgrid(np.arange(0.5, 9), np.arange(0.5, 7))
    surface = surface_of(decision_surface, X, y, [0, 2], xx, yy, 2)
    zero = surface == 0
    show(
        Text(es="Tus predicciones en la malla", en="Your predictions on the grid"),
        (0, 9, 0, 7),
        layer("dots", "context", Text(es="predices 0", en="you predict 0"), xx[zero], yy[zero]),
        layer("dots", "student", Text(es="predices 1", en="you predict 1"), xx[~zero], yy[~zero]),
        layer(
            "line", "truth", Text(es="frontera correcta", en="right boundary"), [4, 4, 9], [7, 3, 3]
        ),
        x_label="xx",
        y_label="yy",
        square=True,
    )
    corner = (xx > 4) & (yy > 3)
    mistakes = {
        AXES_SWAPPED: (yy > 4) & (xx > 3),
        SCRAMBLED: corner.ravel().reshape(xx.shape, order="F"),
    }
    same_labels(surface, corner, mistakes=mistakes, otherwise=OTHER_TREE)


# By depth: the seed, labels, pair and grid size of a tree with no tied split or vote.
PROBLEMS = {
    1: (3, (0, 1), [1, 2], (31, 31)),
    3: (3, (0, 1, 2), [4, 1], (47, 38)),
    5: (3, (7, 2, 5, 11), [0, 3], (43, 59)),
}


@cache
def problem(depth):
    seed, labels, pair, sizes = PROBLEMS[depth]
    X, y = overlapping_classes(seed, 350, 5, labels)
    ticks = [
        np.linspace(*np.percentile(X[:, j], [1, 97]), n) for j, n in zip(pair, sizes, strict=True)
    ]
    return X, y, pair, *np.meshgrid(*ticks)


@cache
def outcome(depth, columns=None, **changes):
    """The surface of the right tree, or of one with other `columns` or `changes`."""
    X, y, pair, xx, yy = problem(depth)
    tree = DecisionTreeClassifier(**{"max_depth": depth, "random_state": 0, **changes})
    tree.fit(X[:, columns or pair], y)
    return tree.predict(np.c_[xx.ravel(), yy.ravel()]).reshape(xx.shape)


def check(decision_surface, depth):
    X, y, pair, xx, yy = problem(depth)
    mistakes = {
        AXES_SWAPPED: lambda: outcome(depth, columns=(pair[1], pair[0])),
        SCRAMBLED: lambda: outcome(depth).ravel().reshape(xx.shape, order="F"),
        PAIR_IGNORED: lambda: outcome(depth, columns=(0, 1)),
        ENTROPY_CRITERION: lambda: outcome(depth, criterion="entropy"),
        OTHER_DEPTH: lambda: outcome(depth, max_depth=depth + 1),
        CONSECUTIVE_LABELS: lambda: np.searchsorted(np.unique(y), outcome(depth)),
    }
    surface = surface_of(decision_surface, X, y, pair, xx, yy, depth)
    same_labels(surface, outcome(depth), mistakes=mistakes, otherwise=OTHER_TREE)


@test_case(
    name=Text(es="Otros pares y mallas", en="Other pairs and grids"), points=1.5, hidden=True
)
def test_other_pairs(decision_surface):
    check(decision_surface, 3)
    check(decision_surface, 1)


@test_case(name=Text(es="Árboles profundos", en="Deep trees"), points=1.5, hidden=True)
def test_deep(decision_surface):
    check(decision_surface, 5)
    # With a training row on each node, a tree that is free to grow returns their labels.
    xx, yy = np.meshgrid(np.arange(17.0), np.arange(13.0) ** 2)
    labels = np.random.default_rng(0).integers(3, size=xx.shape)
    X = np.c_[xx.ravel(), yy.ravel()]
    for max_depth in (60, None):
        surface = surface_of(decision_surface, X, labels.ravel(), [0, 1], xx, yy, max_depth)
        same_labels(surface, labels, otherwise=OTHER_TREE)
