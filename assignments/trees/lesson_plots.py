"""The supplied plots of the lesson on decision trees."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, to_rgb, to_rgba
from matplotlib.figure import Figure
from numpy.typing import NDArray
from sklearn.model_selection import KFold
from sklearn.tree import DecisionTreeClassifier, plot_tree

from tarealab.checks import numbers, parts
from tarealab.plotting import COLOURS, MARKERS, result_of, supplied_plot, tr

Array = NDArray[Any]
Answer = Callable[..., Any]

SPECIES = ("setosa", "versicolor", "virginica")
# The toy points lie in this square: a row of (low, high) for each feature.
TOY_BOX = np.array([[0.0, 10.0], [0.0, 10.0]])


@supplied_plot
def candidate_cuts(X: Array, y: Array, cuts: Sequence[tuple[int, float]]) -> None:
    """Each (feature, threshold) over the points, with the class counts on its two sides."""
    figure, panels = _panels(1, len(cuts))
    for axes, (feature, threshold) in zip(panels, cuts, strict=True):
        _toy_points(axes, X, y)
        (axes.axhline if feature else axes.axvline)(threshold, color="black", linestyle="--")
        left = np.bincount(y[X[:, feature] <= threshold], minlength=2)
        counts = ["{}● {}▲".format(*side) for side in (left, np.bincount(y) - left)]
        sides = tr(es="sí: {}     no: {}", en="yes: {}     no: {}").format(*counts)
        axes.set_title(f"$x_{feature} \\leq {threshold}$\n{sides}")
    _legend(figure, panels[0])


@supplied_plot
def impurities(gini: Answer, entropy: Answer) -> None:
    """Both impurities of a group of two classes, as its mix changes."""
    groups = [np.repeat([0, 1], [50 - ones, ones]) for ones in range(51)]
    curves = [[_number(measure, group) for group in groups] for measure in (gini, entropy)]
    _, (axes,) = _panels(1, 1, width=6.5)
    for curve, name, colour, dash in zip(
        curves, ("gini", "entropy"), COLOURS, ("-", "--"), strict=False
    ):
        axes.plot(np.linspace(0, 1, 51), curve, dash, color=colour, label=name)
    axes.set_xlabel(tr(es="proporción de la clase 1", en="proportion of class 1"))
    axes.set_ylabel(tr(es="impureza", en="impurity"))
    axes.legend()


@supplied_plot
def cost_curves(split_cost: Answer, X: Array, y: Array) -> None:
    """The cost of every threshold on each feature of the toy points."""
    thresholds = [
        np.r_[low, np.unique(x), high] for x, (low, high) in zip(X.T, TOY_BOX, strict=True)
    ]
    costs = [[_number(split_cost, X[:, j], y, t) for t in thresholds[j]] for j in (0, 1)]
    figure, panels = _panels(1, 2, width=5, sharey=True)
    for feature, axes in enumerate(panels):
        axes.step(thresholds[feature], costs[feature], where="post", color="black")
        _points(axes, np.column_stack([X[:, feature], np.zeros(len(y))]), y, _class_names())
        axes.set_xlabel(tr(es="umbral sobre", en="threshold on") + f" $x_{feature}$")
    panels[0].set_ylabel(tr(es="coste $J$", en="cost $J$"))
    _legend(figure, panels[0])


@supplied_plot
def growing_tree(best_split: Answer, X: Array, y: Array) -> None:
    """The boxes that repeated splits make of the toy points, at depths 1 and 2."""
    trees = {depth: list(_leaves(best_split, X, y, TOY_BOX, depth)) for depth in (1, 2)}
    figure, panels = _panels(1, len(trees))
    for axes, (depth, leaves) in zip(panels, trees.items(), strict=True):
        for box, label in leaves:
            axes.fill_between(box[0], *box[1], facecolor=(COLOURS[label], 0.2), edgecolor="black")
        _toy_points(axes, X, y)
        axes.set_title(_depth_name(depth))
    _legend(figure, panels[0])


@supplied_plot
def iris_features(X: Array, y: Array) -> None:
    """A histogram of each measurement, by species."""
    figure, panels = _panels(1, 4, width=2.8, height=3, sharey=True)
    for axes, x, name in zip(panels, X.T, _feature_names(), strict=True):
        # Measurements come in tenths, so the edges fall between them.
        edges = np.arange(x.min() - 0.05, x.max() + 0.2, 0.2)
        for label, dash in enumerate(("-", "--", ":")):
            style = {"edgecolor": COLOURS[label], "color": to_rgba(COLOURS[label], 0.15)}
            style |= {"linestyle": dash, "linewidth": 2, "label": SPECIES[label]}
            axes.hist(x[y == label], edges, histtype="stepfilled", **style)
        axes.set_xlabel(name)
    panels[0].set_ylabel(tr(es="flores", en="flowers"))
    _legend(figure, panels[0])


@supplied_plot
def iris_tree(tree: DecisionTreeClassifier) -> None:
    """The nodes of a tree fitted to the four measurements."""
    _, (axes,) = _panels(1, 1, width=8, height=5)
    nodes = plot_tree(
        tree, feature_names=_feature_names(), class_names=list(SPECIES), rounded=True, ax=axes
    )
    branches = {"True": tr(es="sí", en="yes"), "False": "no"}
    for node in nodes:
        text = node.get_text().strip()
        node.set_text(f"  {branches[text]}  " if text in branches else text)
        for species, colour in zip(SPECIES, COLOURS, strict=False):
            if text.endswith(species):
                node.get_bbox_patch().set_facecolor(_tint(colour))


@supplied_plot
def importances(fit_tree: Answer, *data: Array, max_depth: int | None) -> None:
    """The importances and accuracies of a tree on X_train, y_train, X_test, y_test."""
    train, test, shares = _fitted(fit_tree, data, max_depth)
    _, (axes,) = _panels(1, 1, width=7, height=2.8)
    axes.bar_label(axes.barh(_feature_names(), shares, color=COLOURS[0]), fmt="%.2f", padding=3)
    axes.set(xlim=(0, 1.1), xlabel=tr(es="importancia", en="importance"))
    axes.invert_yaxis()
    axes.set_title(
        tr(
            es=f"Exactitud: {train:.2f} en entrenamiento y {test:.2f} en prueba",
            en=f"Accuracy: {train:.2f} in training and {test:.2f} in test",
        )
    )


@supplied_plot
def pair_surfaces(decision_surface: Answer, X: Array, y: Array, max_depth: int | None) -> None:
    """The decision regions for each pair of measurements."""
    pairs = [list(pair) for pair in combinations(range(4), 2)]
    surfaces = [_surface(decision_surface, X, y, pair, max_depth) for pair in pairs]
    figure, panels = _panels(2, 3, height=3.3)
    for axes, pair, surface in zip(panels, pairs, surfaces, strict=True):
        _regions(axes, surface, X, y, pair)
    figure.suptitle(_depth_name(max_depth))
    _legend(figure, panels[0])


@supplied_plot
def overfitting(fit_tree: Answer, decision_surface: Answer, *data: Array) -> None:
    """Accuracy against depth on two measurements, beside a shallow tree and an unlimited one."""
    X, y = data[:2]
    depths = range(1, 13)
    train, test = np.transpose([_fitted(fit_tree, data, depth)[:2] for depth in depths])
    surfaces = {depth: _surface(decision_surface, X, y, [0, 1], depth) for depth in (3, None)}
    figure, (curves, *panels) = _panels(1, 3)
    curves.plot(depths, train, "o-", color="black", label=tr(es="entrenamiento", en="training"))
    curves.plot(depths, test, "s--", color=COLOURS[4], label=tr(es="prueba", en="test"))
    curves.set(xlabel="max_depth", ylabel=tr(es="exactitud", en="accuracy"), xticks=depths[1::2])
    curves.legend()
    for axes, (depth, surface) in zip(panels, surfaces.items(), strict=True):
        _regions(axes, surface, X, y, [0, 1])
        seen = _fitted(fit_tree, data, depth)[0]
        axes.set_title(f"{_depth_name(depth)}\n{tr(es='entrenamiento', en='training')}: {seen:.2f}")
    clashes = X[[len(set(y[(row == X).all(axis=1)])) > 1 for row in X]]
    label = tr(es="mismas medidas, otra especie", en="same measurements, another species")
    axes.scatter(*clashes.T, s=130, facecolor="none", edgecolor="black", label=label)
    _legend(figure, axes)


@supplied_plot
def validation_folds(X: Array, y: Array, max_depth: int, k: int = 5) -> None:
    """Which training rows each round of cross-validation sets aside, and its accuracy on them."""
    _, axes = plt.subplots(figsize=(8, 3), layout="constrained")
    scores = []
    names = tr(es="ajuste", en="fit"), tr(es="validación", en="validation")
    for turn, (kept, aside) in enumerate(KFold(k).split(X), 1):
        tree = DecisionTreeClassifier(max_depth=max_depth, random_state=0).fit(X[kept], y[kept])
        scores.append(tree.score(X[aside], y[aside]))
        for part, colour, name in zip((kept, aside), ("#cccccc", COLOURS[1]), names, strict=True):
            axes.barh(turn, 1, left=part, color=colour, label=name if turn == 1 else None)
        axes.text(len(y) + 1, turn, f"{scores[-1]:.2f}", va="center")
    mean = tr(es="exactitud media en validación", en="mean validation accuracy")
    axes.set(title=f"{_depth_name(max_depth)}, {mean}: {np.mean(scores):.2f}")
    axes.set(xlabel=tr(es="flor de entrenamiento", en="training flower"), xlim=(0, 1.08 * len(y)))
    axes.set(ylabel=tr(es="pliegue", en="fold"), yticks=range(1, k + 1), ylim=(k + 0.6, 0.4))
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def _number(function: Answer, *args: Any) -> float:
    return float(numbers(result_of(function, *args), ()))


def _fitted(fit_tree: Answer, data: Sequence[Array], depth: int | None) -> tuple[Any, Any, Array]:
    names = "train_accuracy", "test_accuracy", "importances"
    train, test, shares = parts(result_of(fit_tree, *data, depth), *names)
    return numbers(train, ()), numbers(test, ()), numbers(shares, (None,))


def _leaves(
    best_split: Answer, X: Array, y: Array, box: Array, depth: int
) -> Iterator[tuple[Array, int]]:
    """The box and the majority class of each leaf."""
    if depth == 0 or len(set(y)) == 1:
        yield box, int(np.bincount(y).argmax())
        return
    split = parts(result_of(best_split, X, y), "feature", "threshold")
    feature, threshold = int(numbers(split[0], ())), float(numbers(split[1], ()))
    left = X[:, feature] <= threshold
    for side, edge in ((left, 1), (~left, 0)):
        if side.any():
            part = box.copy()
            part[feature, edge] = threshold
            yield from _leaves(best_split, X[side], y[side], part, depth - 1)


def _surface(
    decision_surface: Answer, X: Array, y: Array, pair: list[int], depth: int | None
) -> tuple[Array, Array, Array]:
    xx, yy = np.meshgrid(
        *(np.linspace(X[:, j].min() - 0.4, X[:, j].max() + 0.4, 200) for j in pair)
    )
    return xx, yy, numbers(result_of(decision_surface, X, y, pair, xx, yy, depth), xx.shape)


def _regions(axes: Axes, surface: Sequence[Array], X: Array, y: Array, pair: list[int]) -> None:
    tints = ListedColormap([_tint(colour) for colour in COLOURS[:3]])
    axes.pcolormesh(*surface, cmap=tints, vmin=0, vmax=2)
    _points(axes, X[:, pair], y, SPECIES)
    axes.set(xlabel=_feature_names()[pair[0]], ylabel=_feature_names()[pair[1]])


def _tint(colour: str) -> Array:
    return 0.75 + 0.25 * np.array(to_rgb(colour))


def _toy_points(axes: Axes, X: Array, y: Array) -> None:
    _points(axes, X, y, _class_names())
    axes.set(xlim=TOY_BOX[0], ylim=TOY_BOX[1], xlabel="$x_0$", ylabel="$x_1$")


def _points(axes: Axes, X: Array, y: Array, names: Sequence[str]) -> None:
    for label, name in enumerate(names):
        style = {"color": COLOURS[label], "marker": MARKERS[label], "label": name}
        axes.scatter(*X[y == label].T, s=28, edgecolor="black", linewidth=0.4, **style)


def _panels(
    rows: int, columns: int, width: float = 3.7, height: float = 3.9, sharey: bool = False
) -> tuple[Figure, list[Axes]]:
    size = columns * width, rows * height
    figure, grid = plt.subplots(rows, columns, figsize=size, layout="constrained", sharey=sharey)
    return figure, list(np.ravel(grid))


def _legend(figure: Figure, axes: Axes) -> None:
    handles, labels = axes.get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=4, frameon=False)


def _class_names() -> list[str]:
    return [tr(es=f"clase {label}", en=f"class {label}") for label in (0, 1)]


def _depth_name(depth: int | None) -> str:
    if depth is None:
        return tr(es="Sin límite de profundidad", en="No depth limit")
    return tr(es=f"Profundidad {depth}", en=f"Depth {depth}")


def _feature_names() -> list[str]:
    return [
        tr(es="largo del sépalo (cm)", en="sepal length (cm)"),
        tr(es="ancho del sépalo (cm)", en="sepal width (cm)"),
        tr(es="largo del pétalo (cm)", en="petal length (cm)"),
        tr(es="ancho del pétalo (cm)", en="petal width (cm)"),
    ]
