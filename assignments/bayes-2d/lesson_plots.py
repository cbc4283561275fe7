"""The figures of the lesson on the Bayes boundary in two dimensions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC, LinearSVC

from tarealab.plotting import COLOURS, MARKERS, result_of, supplied_plot, tr

Array = NDArray[Any]
Answer = Callable[..., Any]
# mu0, cov0, mu1, cov1
Problem = Sequence[Array]

WINDOW = (-4, 4, -4, 4)
_NAMES = ("separated", "overlapping")
_COVARIANCES = (np.eye(2), np.array([[1, -0.5], [-0.5, 1]]))
_SEPARATED = (np.array([1.0, 1.0]), _COVARIANCES[0], np.array([-1.0, -1.0]), _COVARIANCES[1])
_OVERLAPPING = (np.array([-1.2, 0.2]), _COVARIANCES[0], np.array([-1.5, 1.5]), _COVARIANCES[1])
_DATA_WINDOW = (-5.5, 2.5, -3, 5)


def example_data() -> tuple[Array, Array, Array, Array]:
    """X_train, y_train, X_test, y_test for the overlapping problem, the same at every call."""
    return (*_clouds(_OVERLAPPING, 200, seed=3), *_clouds(_OVERLAPPING, 5000, seed=7))


@supplied_plot
def density_shapes(correlations: Sequence[float]) -> None:
    figure = plt.figure(figsize=(3.6 * len(correlations), 6.6), layout="constrained")
    xx, yy, _ = _grid((-3, 3, -3, 3), 61)
    for column, rho in enumerate(correlations, 1):
        rest = 1 - rho**2
        heights = np.exp(-(xx**2 - 2 * rho * xx * yy + yy**2) / (2 * rest)) / 2 / np.pi / rest**0.5
        surface: Any = figure.add_subplot(2, len(correlations), column, projection="3d")
        surface.plot_surface(xx, yy, heights, cmap="viridis", vmin=0, vmax=0.27)
        surface.set(title=f"ρ = {rho}", xlabel="$x_1$", ylabel="$x_2$", zlim=(0, 0.27))
        flat = figure.add_subplot(2, len(correlations), len(correlations) + column)
        flat.clabel(flat.contour(xx, yy, heights, [0.01, 0.05, 0.1, 0.15, 0.2], vmax=0.27))
        flat.set(xlabel="$x_1$", ylabel="$x_2$", aspect="equal")


@supplied_plot
def two_problems() -> None:
    for axes, problem in zip(_panels(_NAMES), (_SEPARATED, _OVERLAPPING), strict=True):
        _scatter(axes, *_clouds(problem, 200, seed=3))
    _legend(axes)


@supplied_plot
def histograms(sample: Answer, problem: Problem, sizes: Sequence[int]) -> None:
    samples = [np.asarray(result_of(sample, n, n, *problem)[0], dtype=float) for n in sizes]
    titles = [tr(es=f"{n} puntos por clase", en=f"{n} points per class") for n in sizes]
    for axes, X in zip(_panels(titles, side=3), samples, strict=True):
        axes.hist2d(X[:, 0], X[:, 1], bins=32, range=[WINDOW[:2], WINDOW[2:]])


@supplied_plot
def densities(gaussian_pdf: Answer, *problems: Problem) -> None:
    xx, yy, points = _grid(WINDOW, 70)
    for axes, problem in zip(_panels(_NAMES), problems, strict=True):
        for label, dash in enumerate(["-", "--"]):
            heights = result_of(gaussian_pdf, points, *problem[2 * label : 2 * label + 2])
            style: dict[str, Any] = {"colors": COLOURS[label], "linestyles": dash}
            levels = [0.01, 0.06, 0.13]
            rings = axes.contour(xx, yy, np.reshape(heights, xx.shape), levels, **style)
            # The classes share their levels, and two sets of labels would collide.
            if label == 0:
                axes.clabel(rings)
            axes.plot([], [], dash, color=COLOURS[label], label=_class_name(label))
    _legend(axes)


@supplied_plot
def bayes_regions(bayes_predict: Answer, problem: Problem, priors: Sequence[float]) -> None:
    xx, yy, points = _grid(WINDOW, 150)
    for axes, prior in zip(_panels([f"prior0 = {p:.2f}" for p in priors]), priors, strict=True):
        _regions(axes, xx, yy, result_of(bayes_predict, points, *problem, prior))
        _means(axes, problem)
    _legend(axes)


@supplied_plot
def boundaries(bayes_boundary_2d: Answer, *problems: Problem, priors: Sequence[float]) -> None:
    window = (-5, 5, -5, 5)
    for axes, problem in zip(_panels(_NAMES, window), problems, strict=True):
        _means(axes, problem)
        for index, prior in enumerate(priors):
            points = np.reshape(result_of(bayes_boundary_2d, *problem, prior, window), (-1, 2))
            colour, size = [("black", 4), (COLOURS[3], 2.5), (COLOURS[2], 1.5)][index % 3]
            axes.plot(*points.T, ".", color=colour, ms=size, label=f"prior0 = {prior:.2f}")
    _legend(axes)


@supplied_plot
def error_by_prior(bayes_error: Answer, *problems: Problem) -> None:
    priors = [0.02, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9, 0.98]
    _, axes = plt.subplots(figsize=(6.5, 3.8), layout="constrained")
    for index, (name, problem) in enumerate(zip(_NAMES, problems, strict=True)):
        errors = [np.asarray(result_of(bayes_error, *problem, p)).item() for p in priors]
        axes.plot(priors, errors, color=COLOURS[index + 2], marker=MARKERS[index], label=name)
        axes.annotate(f"{errors[4]:.3f}", (0.5, errors[4] + 0.02), ha="center")
    blind = tr(es="sin mirar $x$", en="ignoring $x$")
    axes.plot([0, 0.5, 1], [0, 0.5, 0], ":", color="grey", label=blind)
    axes.set(xlabel="prior0", ylabel=tr(es="error de Bayes", en="Bayes error"))
    axes.legend()


@supplied_plot
def scaling(plain: Any, scaled: Any) -> None:
    titles = tr(es="SVC sin escalar", en="SVC without scaling"), "StandardScaler + SVC"
    _fitted(dict(zip(titles, (plain, scaled), strict=True)), stretch=100)


@supplied_plot
def accuracies(compare_classifiers: Answer, bayes_error: Answer) -> None:
    scores = result_of(compare_classifiers, *example_data())
    _, axes = plt.subplots(figsize=(6.5, 2.6), layout="constrained")
    values = [np.asarray(score).item() for score in scores.values()]
    bars = axes.barh(list(scores), values, color=COLOURS[0])
    axes.bar_label(bars, fmt="%.3f", padding=-38, color="white")
    # Close in on the right scores, but keep a wrong one in view.
    span = min(0.5, min(values) - 0.1), max(0.85, *values)
    axes.set(xlim=span, xlabel=tr(es="exactitud en prueba", en="test accuracy"))
    axes.invert_yaxis()
    error = _if_ready(bayes_error, *_OVERLAPPING)
    if error is not None:
        axes.axvline(
            1 - error.item(), color="black", ls="--", label=f"Bayes: {1 - error.item():.3f}"
        )
        axes.legend(loc="lower right")


@supplied_plot
def three_classifiers(bayes_boundary_2d: Answer) -> None:
    models = {
        "svc": SVC(gamma=0.2),
        "logistic": LogisticRegression(),
        "forest": RandomForestClassifier(random_state=0),
    }
    _fitted(models, bayes_boundary_2d)


@supplied_plot
def four_svms(bayes_boundary_2d: Answer) -> None:
    models = {
        tr(es="SVC, kernel lineal", en="SVC, linear kernel"): SVC(kernel="linear"),
        "LinearSVC": LinearSVC(),
        tr(es="SVC, kernel RBF", en="SVC, RBF kernel"): SVC(gamma=0.7),
        tr(es="SVC, kernel cúbico", en="SVC, cubic kernel"): SVC(kernel="poly", degree=3),
    }
    _fitted(models, bayes_boundary_2d, rows=2)


def _fitted(
    models: dict[str, Any], boundary: Answer | None = None, rows: int = 1, stretch: float = 1
) -> None:
    """Each model's regions on the example data, with the second column times `stretch`."""
    X, y, X_new, y_new = example_data()
    X, X_new = X * [1, stretch], X_new * [1, stretch]
    window = np.multiply(_DATA_WINDOW, [1, 1, stretch, stretch]).tolist()
    xx, yy, points = _grid(window, 200)
    curve = _if_ready(boundary, *_OVERLAPPING, 0.5, _DATA_WINDOW) if boundary else None
    for axes, (name, model) in zip(
        _panels(list(models), window, rows=rows), models.items(), strict=True
    ):
        _regions(axes, xx, yy, model.fit(X, y).predict(points))
        _scatter(axes, X, y)
        seen, new = np.mean(model.predict(X) == y), np.mean(model.predict(X_new) == y_new)
        scores = tr(
            es=f"entrenamiento {seen:.3f} · prueba {new:.3f}",
            en=f"training {seen:.3f} · test {new:.3f}",
        )
        axes.set_title(f"{name}\n{scores}", fontsize=10)
        if curve is not None:
            label = tr(es="tu frontera de Bayes", en="your Bayes boundary")
            axes.plot(*curve.reshape(-1, 2).T, "k.", ms=3, label=label)
    _legend(axes)


def _if_ready(answer: Answer, *args: Any) -> Array | None:
    """An answer's result, for a figure that is still worth seeing without it."""
    try:
        return np.asarray(result_of(answer, *args), dtype=float)
    except Exception:
        name = getattr(answer, "__name__", "?")
        print(
            tr(
                es=f"La figura se completará cuando `{name}` devuelva su resultado.",
                en=f"The figure will be complete once `{name}` returns its result.",
            )
        )
        return None


def _clouds(problem: Problem, size: int, seed: int) -> tuple[Array, Array]:
    """Fixed points for one of the lesson's two problems, whose variances are all 1."""
    X = np.random.RandomState(seed).standard_normal((2 * size, 2))
    X[size:, 1] = 0.75**0.5 * X[size:, 1] - 0.5 * X[size:, 0]
    y = np.arange(2 * size) // size
    return X + np.array(problem[::2])[y], y


def _grid(window: Sequence[float], steps: int) -> tuple[Array, Array, Array]:
    xmin, xmax, ymin, ymax = window
    xx, yy = np.meshgrid(np.linspace(xmin, xmax, steps), np.linspace(ymin, ymax, steps))
    return xx, yy, np.column_stack([xx.ravel(), yy.ravel()])


def _panels(
    titles: Sequence[str], window: Sequence[float] = WINDOW, side: float = 3.8, rows: int = 1
) -> list[Axes]:
    columns = len(titles) // rows
    size = (side * columns, side * rows + 0.5)
    _, grid = plt.subplots(rows, columns, figsize=size, layout="constrained", squeeze=False)
    for axes, title in zip(grid.flat, titles, strict=True):
        axes.set(title=title, xlabel="$x_1$", ylabel="$x_2$", xlim=window[:2], ylim=window[2:])
        axes.set_box_aspect(1)
    return list(grid.flat)


def _regions(axes: Axes, xx: Array, yy: Array, labels: Any) -> None:
    classes = np.asarray(labels, dtype=float).reshape(xx.shape)
    axes.contourf(xx, yy, classes, [-0.5, 0.5, 1.5], colors=COLOURS[:2], alpha=0.25)


def _scatter(axes: Axes, X: Array, y: Array) -> None:
    for label in (0, 1):
        style: dict[str, Any] = {"color": COLOURS[label], "marker": MARKERS[label], "lw": 0}
        axes.scatter(*X[y == label].T, s=14, alpha=0.85, label=_class_name(label), **style)


def _means(axes: Axes, problem: Problem) -> None:
    for label, mean in enumerate(problem[::2]):
        name = tr(es=f"media de la clase {label}", en=f"mean of class {label}")
        axes.plot(*mean, MARKERS[label], color=COLOURS[label], mec="black", ms=8, label=name)


def _class_name(label: int) -> str:
    return tr(es=f"clase {label}", en=f"class {label}")


def _legend(axes: Axes) -> None:
    handles, labels = axes.get_legend_handles_labels()
    plt.gcf().legend(
        handles, labels, loc="outside lower center", ncols=4, frameon=False, markerscale=3
    )
