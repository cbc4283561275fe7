"""The supplied plots of the lesson on support vector machines."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray
from sklearn.svm import SVC

from tarealab.checks import numbers, parts
from tarealab.plotting import COLOURS, MARKERS, result_of, supplied_plot, tr

Array = NDArray[Any]
Answer = Callable[..., Any]


@supplied_plot
def data_sets(separable: Array, overlapping: Array, y: Array) -> None:
    """The two samples, side by side."""
    figure, panels = _panels(1, 2, width=4.6, height=4.6)
    titles = tr(es="Separables", en="Separable"), tr(es="Solapadas", en="Overlapping")
    for axes, X, title in zip(panels, (separable, overlapping), titles, strict=True):
        _points(axes, X, y)
        axes.set_title(title)
    _legend(figure, panels[0])


@supplied_plot
def margin_histogram(margins: Answer, X: Array, y: Array, w: ArrayLike, w0: float) -> None:
    """A line with its band, beside the margins that it gives."""
    weights = np.asarray(w, dtype=float)
    values = numbers(result_of(margins, X, y, weights, w0), y.shape)
    figure, (plane, axes) = _panels(1, 2, width=4.8, height=4.6)
    _points(plane, X, y)
    _band(plane, weights, w0)
    axes.hist(values, bins=40, color="#999999")
    axes.axvline(0, color="black")
    axes.axvline(1, color="black", linestyle="--")
    wrong, close = np.sum(values < 0), np.sum((values >= 0) & (values < 1))
    axes.set(xlabel=tr(es="margen $M_i$", en="margin $M_i$"), ylabel=tr(es="puntos", en="points"))
    axes.set_title(
        tr(
            es=f"{wrong} errores y {close} aciertos con $M_i < 1$",
            en=f"{wrong} wrong, and {close} right with $M_i < 1$",
        )
    )
    _legend(figure, plane)


@supplied_plot
def objective_curves(
    svm_objective: Answer, X: Array, y: Array, w: ArrayLike, w0: float, Cs: Sequence[float]
) -> None:
    """The objective as w and w0 are scaled together, with its minimum for each C."""
    factors = np.linspace(0, 2.5, 101)
    curves = [
        [numbers(result_of(svm_objective, X, y, k * np.array(w), k * w0, C), ()) for k in factors]
        for C in Cs
    ]
    _, (axes,) = _panels(1, 1, width=6.5)
    for index, (C, curve) in enumerate(zip(Cs, curves, strict=True)):
        style = {"color": COLOURS[index % 6], "marker": MARKERS[index % 6]}
        axes.plot(factors, curve, markevery=[int(np.argmin(curve))], label=f"C = {C:g}", **style)
    axes.set(xlabel=tr(es="factor que multiplica a $w$ y $w_0$", en="factor on $w$ and $w_0$"))
    axes.set(ylabel="$Q$", ylim=(0, 1.3 * len(y)))
    axes.legend(title=tr(es="mínimo para", en="minimum for"))


@supplied_plot
def linear_fits(fit_linear_svm: Answer, X: Array, y: Array, Cs: Sequence[float]) -> None:
    """The boundary, the margin lines and the support vectors for each C."""
    fits = [parts(result_of(fit_linear_svm, X, y, C), "w", "w0", "support") for C in Cs]
    figure, panels = _panels(1, len(Cs), height=4.4)
    for axes, C, (w, w0, support) in zip(panels, Cs, fits, strict=True):
        weights, rows = numbers(w, (2,)), numbers(support, (None,)).astype(int)
        _points(axes, X, y)
        _band(axes, weights, float(numbers(w0, ())))
        _circles(axes, X[rows])
        width = 2 / np.linalg.norm(weights)
        axes.set_title(
            tr(
                es=f"C = {C:g}: anchura {width:.2f}\n{len(rows)} vectores de soporte",
                en=f"C = {C:g}: width {width:.2f}\n{len(rows)} support vectors",
            )
        )
    _legend(figure, panels[0])


@supplied_plot
def kernel_shapes(
    kernel_matrix: Answer, point: ArrayLike, gamma: float, degree: int, r: float
) -> None:
    """Each kernel between `point` and the rest of the plane."""
    xx, yy, nodes = _grid(np.array([[-2.5, -2.5], [2.5, 2.5]]))
    star = np.array([point], dtype=float)
    shapes = {
        kind: numbers(result_of(kernel_matrix, nodes, star, kind, gamma, degree, r), (len(nodes),))
        for kind in ("linear", "poly", "sigmoid", "rbf")
    }
    figure, panels = _panels(1, 4, width=2.8, height=3.5)
    for axes, (kind, values) in zip(panels, shapes.items(), strict=True):
        shading = axes.contourf(xx, yy, values.reshape(xx.shape), levels=12)
        figure.colorbar(shading, location="bottom").ax.locator_params(nbins=4)
        axes.scatter(*star.T, s=160, marker="*", color="white", edgecolor="black")
        axes.set(title=kind, aspect="equal")


@supplied_plot
def dual_fits(
    kernel_matrix: Answer,
    dual_decision: Answer,
    X: Array,
    y: Array,
    gamma: float,
    degree: int,
    r: float,
    C: float = 1.0,
) -> None:
    """The decision function of three kernels, computed by the student's two functions."""
    xx, yy, nodes = _grid(X)

    def kernel(A: Array, B: Array, kind: str) -> Array:
        return numbers(result_of(kernel_matrix, A, B, kind, gamma, degree, r), (len(A), len(B)))

    def decide(K: Array, lambdas: Array, signs: Array, w0: float) -> Array:
        return numbers(result_of(dual_decision, K, lambdas, signs, w0), (len(K),))

    fits = {}
    for kind in ("linear", "poly", "rbf"):
        # A wrong kernel may never converge.
        model = SVC(kernel="precomputed", C=C, max_iter=1_000_000).fit(kernel(X, X, kind), y)
        lambdas = np.abs(model.dual_coef_[0])
        vectors, signs = X[model.support_], y[model.support_]
        on_edge = np.argmin(np.abs(lambdas - C / 2))
        w0 = decide(kernel(vectors, vectors, kind), lambdas, signs, 0.0)[on_edge] - signs[on_edge]
        fits[kind] = vectors, decide(kernel(nodes, vectors, kind), lambdas, signs, w0)
    figure, panels = _panels(1, 3, height=4.2)
    for axes, (kind, (vectors, values)) in zip(panels, fits.items(), strict=True):
        _regions(axes, xx, yy, values)
        axes.contour(
            xx, yy, values.reshape(xx.shape), [-1, 1], colors="black", linestyles="--", linewidths=1
        )
        _points(axes, X, y)
        _circles(axes, vectors)
        axes.set_title(kind)
        axes.plot([], [], "k-", label="$f = 0$")
        axes.plot([], [], "k--", linewidth=1, label=r"$f = \pm 1$")
    _legend(figure, panels[0])


@supplied_plot
def rbf_grid(X: Array, y: Array, Cs: Sequence[float], gammas: Sequence[float]) -> None:
    """The decision regions of an RBF machine: a row for each C, a column for each gamma."""
    xx, yy, nodes = _grid(X)
    figure, panels = _panels(len(Cs), len(gammas), width=3.4, height=3.6)
    for axes, (C, gamma) in zip(panels, product(Cs, gammas), strict=True):
        model = SVC(C=C, gamma=gamma).fit(X, y)
        _regions(axes, xx, yy, model.decision_function(nodes))
        _points(axes, X, y)
        accuracy = tr(es="exactitud en entrenamiento", en="training accuracy")
        axes.set_title(f"C = {C:g}, γ = {gamma:g}\n{accuracy}: {model.score(X, y):.4f}", size=10)
        axes.label_outer()
    _legend(figure, panels[0])


@supplied_plot
def grid_scores(
    rbf_grid_scores: Answer, X: Array, y: Array, Cs: Sequence[float], gammas: Sequence[float]
) -> None:
    """The cross-validated accuracies, laid out like `rbf_grid`."""
    result = result_of(rbf_grid_scores, X, y, np.array(Cs), np.array(gammas))
    scores = numbers(result, (len(Cs), len(gammas)))
    _, (axes,) = _panels(1, 1, width=4.6)
    axes.imshow(scores, cmap="Blues", vmax=scores.max() + np.ptp(scores))
    for (row, column), score in np.ndenumerate(scores):
        axes.text(column, row, f"{score:.4f}", ha="center", va="center")
    axes.set_xticks(range(len(gammas)), [f"γ = {gamma:g}" for gamma in gammas])
    axes.set_yticks(range(len(Cs)), [f"C = {C:g}" for C in Cs])
    axes.set_title(tr(es="Exactitud en validación cruzada", en="Cross-validated accuracy"))


def _grid(X: Array) -> tuple[Array, Array, Array]:
    xx, yy = np.meshgrid(*(np.linspace(x.min() - 0.5, x.max() + 0.5, 110) for x in X.T))
    return xx, yy, np.column_stack([xx.ravel(), yy.ravel()])


def _regions(axes: Axes, xx: Array, yy: Array, values: Array) -> None:
    heights = values.reshape(xx.shape)
    axes.contourf(xx, yy, heights, [-1e12, 0, 1e12], colors=COLOURS[:2], alpha=0.18)
    axes.contour(xx, yy, heights, [0], colors="black", linewidths=1.3)


def _band(axes: Axes, w: Array, w0: float) -> None:
    formula = r"$\langle x, w\rangle - w_0 = {}$"
    for level, label in ((0, formula.format(0)), (1, formula.format(r"\pm 1")), (-1, None)):
        foot = w * (w0 + level) / np.sum(w**2)
        style = {"color": "black", "linestyle": "--" if level else "-", "linewidth": 1.2}
        axes.axline(tuple(foot), tuple(foot + [-w[1], w[0]]), label=label, **style)


def _circles(axes: Axes, X: Array) -> None:
    label = tr(es="vector de soporte", en="support vector")
    axes.scatter(*X.T, s=42, facecolor="none", edgecolor="#555555", linewidth=0.4, label=label)


def _points(axes: Axes, X: Array, y: Array) -> None:
    for index, sign in enumerate((-1, 1)):
        label = tr(es=f"clase ${sign:+}$", en=f"class ${sign:+}$")
        axes.scatter(
            *X[y == sign].T, s=10, color=COLOURS[index], marker=MARKERS[index], label=label
        )
    low, high = X.min(axis=0) - 0.5, X.max(axis=0) + 0.5
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    axes.set(xlabel="X[:, 0]", ylabel="X[:, 1]")


def _panels(
    rows: int, columns: int, width: float = 3.7, height: float = 3.9
) -> tuple[Figure, list[Axes]]:
    size = columns * width, rows * height
    figure, grid = plt.subplots(rows, columns, figsize=size, layout="constrained")
    return figure, list(np.ravel(grid))


def _legend(figure: Figure, axes: Axes) -> None:
    handles, labels = axes.get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=5, frameon=False)
