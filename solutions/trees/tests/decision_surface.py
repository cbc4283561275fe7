from functools import cache

import numpy as np
import solution
from common import (
    CONSECUTIVE_LABELS,
    ENTROPY_CRITERION,
    NO_DEPTH,
    NO_LIMIT,
    OTHER_DEPTH,
    OTHER_MODEL,
    OTHER_TREE,
    RESCALED,
    TREE_CLUES,
    overlapping_classes,
    unless_tied,
)
from otter.test_files import test_case
from sklearn.preprocessing import scale
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tarealab.checks import Mistake, Text, layer, numbers, require, same_labels, show

OK_FORMAT = False
name = "decision_surface"
points = 4

FLAT = Mistake(
    "flat",
    es=("Predicciones sin la forma de la rejilla", "Dales la forma de `xx` antes de devolverlas."),
    en=("Predictions not shaped like the grid", "Give them the shape of `xx` before you return."),
    credit="slip",
)
AXES_SWAPPED = Mistake(
    "axes_swapped",
    es=("Ejes intercambiados", "`xx` va con `pair[0]` e `yy` con `pair[1]`; no reordenes `pair`."),
    en=("Axes swapped", "`xx` goes with `pair[0]` and `yy` with `pair[1]`; do not sort `pair`."),
    credit="slip",
)
PAIR_IGNORED = Mistake(
    "pair_ignored",
    es=("Usa las dos primeras columnas", "Ajusta el árbol con las columnas que indica `pair`."),
    en=("Uses the first two columns", "Fit the tree to the columns that `pair` names."),
)
SCRAMBLED = Mistake(
    "scrambled",
    es=("Predicciones desordenadas", "Aplana la rejilla y recupera su forma en el mismo orden."),
    en=("Predictions out of order", "Flatten the grid and restore its shape in the same order."),
    credit="slip",
)
TRANSPOSED = Mistake(
    "transposed",
    es=(
        "Superficie traspuesta",
        "El elemento `[i, j]` es la predicción en `(xx[i, j], yy[i, j])`: usa "
        "`reshape(xx.shape)`, sin trasponer.",
    ),
    en=(
        "Surface transposed",
        "Entry `[i, j]` is the prediction at `(xx[i, j], yy[i, j])`: use `reshape(xx.shape)`, "
        "with no transposing.",
    ),
    credit="slip",
)
ALL_COLUMNS = Mistake(
    "all_columns",
    es=(
        "Ajusta con todas las columnas",
        "El árbol solo debe ver las dos de `pair`: ajústalo con `X[:, pair]`.",
    ),
    en=(
        "Fitted to all the columns",
        "The tree must see only the two in `pair`: fit it to `X[:, pair]`.",
    ),
)
PROBABILITIES = Mistake(
    "probabilities",
    es=("Probabilidades en vez de etiquetas", "Usa `predict`, con un árbol clasificador."),
    en=("Probabilities in place of labels", "Use `predict`, with a classifier tree."),
)
NOT_NODES = Mistake(
    "not_nodes",
    es=(
        "Los puntos no son los nodos de la rejilla",
        "Cada fila debe ser `(xx[i, j], yy[i, j])`: usa `np.column_stack([xx.ravel(), "
        "yy.ravel()])`.",
    ),
    en=(
        "The points are not the grid's nodes",
        "Each row must be `(xx[i, j], yy[i, j])`: use `np.column_stack([xx.ravel(), yy.ravel()])`.",
    ),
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
        Text(es="Tus predicciones en la rejilla", en="Your predictions on the grid"),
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
def outcome(depth):
    return solution.decision_surface(*problem(depth), depth)


def check(decision_surface, depth):
    surface = surface_of(decision_surface, *problem(depth), depth)
    same_labels(surface, outcome(depth), otherwise=OTHER_TREE)


@test_case(
    name=Text(es="Otros pares y rejillas", en="Other pairs and grids"), points=1.5, hidden=True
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
        same_labels(
            surface, labels, otherwise=NO_LIMIT if np.mean(surface == labels) < 0.7 else OTHER_TREE
        )


def mistaken(X, y, pair, xx, yy, max_depth):
    nodes = np.c_[xx.ravel(), yy.ravel()]

    def fitted(columns=X[:, pair], model=DecisionTreeClassifier, **changes):
        return model(**{"max_depth": max_depth, "random_state": 0, **changes}).fit(columns, y)

    def surface(*args, at=nodes, **changes):
        return lambda: fitted(*args, **changes).predict(at).reshape(xx.shape)

    right = surface()()
    yield FLAT, right.ravel()
    yield TRANSPOSED, right.T
    yield TRANSPOSED, right.reshape(xx.shape[::-1])
    yield SCRAMBLED, right.ravel().reshape(xx.shape, order="F")
    yield SCRAMBLED, right.T.reshape(xx.shape)
    yield SCRAMBLED, right[::-1]
    yield AXES_SWAPPED, surface(at=nodes[:, ::-1])
    yield AXES_SWAPPED, surface(X[:, sorted(pair)])
    yield PAIR_IGNORED, surface(X[:, :2])
    for at in (nodes[:, [0, 0]], nodes[:, [1, 1]], nodes.T.reshape(-1, 2)):
        yield NOT_NODES, surface(at=at)
    for rest in (0 * X[0], X.mean(axis=0)):
        padded = np.tile(rest, (len(nodes), 1))
        padded[:, pair] = nodes
        yield ALL_COLUMNS, surface(X, at=padded)
    yield ENTROPY_CRITERION, unless_tied(surface(criterion="entropy"), max_depth)
    for depth in (2, 3, max_depth and max_depth + 1, max_depth and max_depth - 1):
        yield OTHER_DEPTH, unless_tied(surface(max_depth=depth), max_depth)
    yield NO_DEPTH, surface(max_depth=None)
    yield CONSECUTIVE_LABELS, np.searchsorted(np.unique(y), right)
    yield RESCALED, surface(scale(X[:, pair]))
    yield OTHER_MODEL, surface(model=DecisionTreeRegressor)
    for column in (0, 1):
        yield PROBABILITIES, lambda k=column: fitted().predict_proba(nodes)[:, k].reshape(xx.shape)


CLUES = {**TREE_CLUES, PROBABILITIES: r"predict_proba\(.*\)\[:, \d\]"}
