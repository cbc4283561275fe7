"""The figures of the kernels lesson. Most of them draw what your own functions return."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import NDArray
from sklearn.model_selection import StratifiedKFold
from sklearn.svm import SVC, LinearSVC

from tarealab.checks import numbers, parts
from tarealab.plotting import COLOURS, MARKERS, result_of, supplied_plot, tr

Array = NDArray[Any]
Answer = Callable[..., Any]

RULES = ("linear", "xor")
REACH = 3.2
SHADES = LinearSegmentedColormap.from_list("classes", [COLOURS[0], "white", COLOURS[1]])


@supplied_plot
def cloud(points: Array) -> None:
    _, axes = plt.subplots(figsize=(4.2, 4.2), layout="constrained")
    axes.scatter(*points.T, s=16, color="#555555")
    _plane(axes, tr(es="Los puntos, sin etiquetar", en="The points, unlabelled"))


@supplied_plot
def labelled(points: Array, make_labels: Answer) -> None:
    for axes, rule in _panel_for_each_rule():
        _classes(axes, points, _labels(make_labels, points, rule))
        _plane(axes, f'rule="{rule}"')


@supplied_plot
def linear_decision(points: Array, make_labels: Answer, linear_score: Answer) -> None:
    for axes, rule in _panel_for_each_rule():
        y = _labels(make_labels, points, rule)
        score = float(numbers(result_of(linear_score, points, y), ()))
        _decision(axes, LinearSVC().fit(points, y), points, y)
        _plane(axes, f'rule="{rule}", LinearSVC\n{_accuracy(score)}')


@supplied_plot
def lifted(points: Array, make_labels: Answer) -> None:
    y = _labels(make_labels, points, "xor")
    _, (before, after) = plt.subplots(1, 2, figsize=(9, 4.2), layout="constrained")
    _classes(before, points, y)
    _plane(before, tr(es="Ninguna recta los separa", en="No line separates them"))
    _classes(after, np.column_stack([points[:, 0], points.prod(axis=1)]), y)
    after.get_legend().remove()
    after.axhline(0, color="black")
    after.set(xlabel="$x_0$", ylabel="$x_0 x_1$")
    after.set_title(tr(es="Con la nueva característica, sí", en="With the new feature, one does"))


@supplied_plot
def rbf_decision(
    points: Array, make_labels: Answer, tune_rbf: Answer, Cs: Array, gammas: Array
) -> None:
    for axes, rule in _panel_for_each_rule():
        y = _labels(make_labels, points, rule)
        model, score = _tuned(tune_rbf, points, y, Cs, gammas)
        _decision(axes, model, points, y)
        _plane(axes, f'rule="{rule}", C={model.C:g}, gamma={model.gamma:g}\n{_accuracy(score)}')


@supplied_plot
def nested_scores(
    points: Array,
    make_labels: Answer,
    linear_score: Answer,
    tune_rbf: Answer,
    Cs: Array,
    gammas: Array,
) -> None:
    y = _labels(make_labels, points, "xor")
    linear = float(numbers(result_of(linear_score, points, y), ()))
    _, searched = _tuned(tune_rbf, points, y, Cs, gammas)
    outer = []
    for kept, aside in StratifiedKFold(5).split(points, y):
        model, _ = _tuned(tune_rbf, points[kept], y[kept], Cs, gammas)
        outer.append(model.score(points[aside], y[aside]))
    names = [
        "LinearSVC",
        tr(es="RBF, score de la búsqueda", en="RBF, the search's score"),
        tr(es="RBF, validación anidada", en="RBF, nested"),
    ]
    _, axes = plt.subplots(figsize=(8, 2.8), layout="constrained")
    bars = axes.barh(names, [linear, searched, np.mean(outer)], color=COLOURS[5])
    for row, bar in enumerate(bars):
        axes.text(0.02, row, f"{bar.get_width():.3f}", va="center")
    label = tr(es="pliegues apartados", en="folds set aside")
    axes.plot(outer, np.linspace(1.75, 2.25, 5), "k.", label=label)
    axes.axvline(0.5, color="#555555", ls=":", label=tr(es="azar", en="chance"))
    axes.set(xlim=(0, 1.02), xlabel=tr(es="exactitud en XOR", en="accuracy on XOR"))
    axes.invert_yaxis()
    axes.legend(loc="upper right", fontsize=9)


@supplied_plot
def lucky_scores(
    points: Array, tune_rbf: Answer, Cs: Array, gammas: Array, size: int, draws: int
) -> None:
    random, scores = np.random.default_rng(0), []
    for _ in range(draws):
        y = np.concatenate([random.permutation(n) % 2 for n in (size, len(points) - size)])
        model, searched = _tuned(tune_rbf, points[:size], y[:size], Cs, gammas)
        scores.append([searched, model.score(points[size:], y[size:])])
    names = [
        tr(es="score de la búsqueda", en="the search's score"),
        tr(es="exactitud en puntos nuevos", en="accuracy on new points"),
    ]
    _, axes = plt.subplots(figsize=(8, 3.6), layout="constrained")
    for index, (name, values) in enumerate(zip(names, np.transpose(scores), strict=True)):
        label = f"{name} ({tr(es='media', en='mean')} {values.mean():.2f})"
        style = {"color": COLOURS[index], "marker": MARKERS[index], "label": label}
        axes.scatter(range(1, draws + 1), values, s=45, **style)
    axes.axhline(0.5, color="#555555", ls=":", label=tr(es="azar", en="chance"))
    axes.set(ylim=(0.35, 0.9), xlabel=tr(es="sorteo de etiquetas", en="draw of labels"))
    axes.set_title(tr(es="Cuando no hay nada que aprender", en="When there is nothing to learn"))
    axes.legend(loc="upper center", ncols=3, fontsize=8)


@supplied_plot
def sine(make_sine: Answer, n: int, noise: float) -> None:
    axes = _sine_axes(*_sample(make_sine, n, noise), end=2 * np.pi)
    axes.set_title(f"make_sine({n}, {noise})")
    axes.legend()


@supplied_plot
def svr_fit(make_sine: Answer, svr_predict: Answer, n: int, noise: float) -> None:
    X, y = _sample(make_sine, n, noise)
    fitted = numbers(result_of(svr_predict, X, y, X), (n,))
    axes = _sine_axes(X, y, end=2 * np.pi)
    axes.plot(X, fitted, color=COLOURS[0], lw=2, label="SVR")
    tube = tr(es=r"tubo, $\epsilon = 0.1$", en=r"tube, $\epsilon = 0.1$")
    axes.fill_between(X[:, 0], fitted - 0.1, fitted + 0.1, color=COLOURS[0], alpha=0.2, label=tube)
    axes.set_title(tr(es="Tu SVR y su tubo", en="Your SVR and its tube"))
    axes.legend()


@supplied_plot
def extrapolation(
    make_sine: Answer,
    svr_predict: Answer,
    ridge_predict: Answer,
    n: int,
    noise: float,
    degrees: Sequence[int],
    end: float = 8,
) -> None:
    X, y = _sample(make_sine, n, noise)
    X_new = np.linspace(0, end, 300)[:, None]
    curves = {"SVR": result_of(svr_predict, X, y, X_new)}
    for degree in degrees:
        name = tr(es=f"ridge, grado {degree}", en=f"ridge, degree {degree}")
        curves[name] = result_of(ridge_predict, X, y, X_new, degree)
    axes = _sine_axes(X, y, end)
    for index, (name, curve) in enumerate(curves.items()):
        style = {"color": COLOURS[index % len(COLOURS)], "ls": ("-", "--", "-.", ":")[index % 4]}
        axes.plot(X_new, numbers(curve, (len(X_new),)), lw=2.2, label=name, **style)
    axes.axvspan(2 * np.pi, end, color="#eeeeee", zorder=0, label=tr(es="sin datos", en="no data"))
    axes.set(xlim=(0, end), ylim=(-3, 4))
    axes.set_title(tr(es="Dentro y fuera de los datos", en="Inside and outside the data"))
    axes.legend(loc="upper left", ncols=3, fontsize=9)


def _labels(make_labels: Answer, points: Array, rule: str) -> Array:
    return numbers(result_of(make_labels, points, rule), (len(points),)).astype(int)


def _tuned(tune_rbf: Answer, X: Array, y: Array, Cs: Array, gammas: Array) -> tuple[SVC, float]:
    result = parts(result_of(tune_rbf, X, y, Cs, gammas), "C", "gamma", "score")
    C, gamma, score = (float(numbers(part, ())) for part in result)
    return SVC(C=C, gamma=gamma).fit(X, y), score


def _sample(make_sine: Answer, n: int, noise: float) -> tuple[Array, Array]:
    X, y = parts(result_of(make_sine, n, noise), "X", "y")
    return numbers(X, (n, 1), what="X"), numbers(y, (n,), what="y")


def _accuracy(score: float) -> str:
    return tr(es="validación cruzada", en="cross-validated accuracy") + f": {score:.3f}"


def _panel_for_each_rule() -> list[tuple[Axes, str]]:
    _, panels = plt.subplots(1, 2, figsize=(10, 4.5), layout="constrained")
    return list(zip(panels, RULES, strict=True))


def _plane(axes: Axes, title: str) -> None:
    axes.set(xlim=(-REACH, REACH), ylim=(-REACH, REACH), xlabel="$x_0$", ylabel="$x_1$")
    axes.set(aspect="equal", title=title)


def _classes(axes: Axes, points: Array, y: Array) -> None:
    for label, name in enumerate(
        [tr(es="0 (falso)", en="0 (false)"), tr(es="1 (verdadero)", en="1 (true)")]
    ):
        style = {"color": COLOURS[label], "marker": MARKERS[label], "label": name}
        axes.scatter(*points[y == label].T, s=22, edgecolor="black", linewidth=0.4, **style)
    axes.legend(loc="lower left", fontsize=9)


def _decision(axes: Axes, model: SVC | LinearSVC, points: Array, y: Array) -> None:
    xx, yy = np.meshgrid(*[np.linspace(-REACH, REACH, 150)] * 2)
    heights = model.decision_function(np.column_stack([xx.ravel(), yy.ravel()])).reshape(xx.shape)
    top = np.abs(heights).max()
    shading = axes.contourf(xx, yy, heights, 16, cmap=SHADES, vmin=-top, vmax=top)
    axes.contour(xx, yy, heights, [0], colors="black")
    plt.colorbar(shading, ax=axes, label="$f(x)$", shrink=0.8)
    _classes(axes, points, y)


def _sine_axes(X: Array, y: Array, end: float) -> Axes:
    _, axes = plt.subplots(figsize=(8, 4.2), layout="constrained")
    x = np.linspace(0, end, 300)
    axes.scatter(X, y, s=12, color="#888888", label=tr(es="tus datos", en="your data"))
    axes.plot(x, np.sin(x), color="black", lw=1, label=r"$\sin x$")
    axes.set(xlabel="$x$", ylabel="$y$")
    return axes
