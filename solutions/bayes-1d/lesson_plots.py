"""The supplied plots of the lesson on the Bayes boundary in one dimension."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from tarealab.checks import numbers, parts
from tarealab.plotting import COLOURS, MARKERS, result_of, supplied_plot, tr

Answer = Callable[..., Any]
# A frozen SciPy distribution.
Normal = Any

_X = np.linspace(5, 25, 401)
_DASHES = ("-", "--")
_INK = "#222222"


@supplied_plot
def densities(f1: Normal, f2: Normal) -> None:
    left, right = _panels(2)
    _class_curves(left, f1.pdf(_X), f2.pdf(_X))
    left.set(title=tr(es="Las dos densidades", en="The two densities"), ylabel=_density())
    left.legend()

    gap = f1.pdf(_X) - f2.pdf(_X)
    right.plot(_X, gap, color=_INK)
    for k, wins in enumerate([gap > 0, gap < 0]):
        label = tr(es=f"gana la clase {k}", en=f"class {k} wins")
        right.fill_between(_X, gap, where=wins, label=label, **_shading(k))
    right.set(title=tr(es="Su diferencia", en="Their difference"), ylabel="$f_1 - f_2$")
    right.legend()


@supplied_plot
def histograms(f1: Normal, f2: Normal, sizes: Sequence[int]) -> None:
    panels = _panels(len(sizes), sharey=True)
    for axes, m in zip(panels, sizes, strict=True):
        for k, normal in enumerate([f1, f2]):
            axes.hist(normal.rvs(m), np.linspace(5, 25, 31), density=True, **_shading(k))
        _class_curves(axes, f1.pdf(_X), f2.pdf(_X))
        axes.set_title(tr(es=f"{m} puntos por clase", en=f"{m} points per class"))
    panels[0].set_ylabel(_density())
    panels[-1].legend()


@supplied_plot
def crossings(bayes_boundary_1d: Answer, f1: Normal, f2: Normal) -> None:
    found = _crossings(bayes_boundary_1d, f1, f2)
    label = tr(es="tus cruces: ", en="your crossings: ") + ", ".join(f"{x:.2f}" for x in found[:4])
    linear, logarithmic = _panels(2)
    for axes in (linear, logarithmic):
        _class_curves(axes, f1.pdf(_X), f2.pdf(_X))
        axes.vlines(found, 0, 1, _INK, ":", label=label, transform=axes.get_xaxis_transform())
    linear.set(title=tr(es="Escala lineal", en="Linear scale"), ylabel=_density())
    logarithmic.set(
        title=tr(es="Escala logarítmica", en="Logarithmic scale"), yscale="log", ylim=(1e-10, 1)
    )
    _legend_below(linear)


@supplied_plot
def tails(f1: Normal, f2: Normal, threshold: float) -> None:
    left, right = _panels(2)
    _class_curves(left, f1.pdf(_X), f2.pdf(_X))
    left.fill_between(_X, f1.pdf(_X), where=threshold <= _X, label="$e_1$", **_shading(0))
    left.fill_between(_X, f2.pdf(_X), where=threshold >= _X, label="$e_2$", **_shading(1))
    left.set(title=tr(es="Los dos errores", en="The two errors"), ylabel=_density())
    _class_curves(right, f1.cdf(_X), f2.cdf(_X))
    right.set(title=tr(es="Distribuciones acumuladas", en="Cumulative distributions"), ylabel="$F$")
    for k, (start, end) in enumerate([(f1.cdf(threshold), 1), (0, f2.cdf(threshold))]):
        right.vlines(threshold, start, end, COLOURS[k], linewidth=7, label=f"$e_{k + 1}$")
    for axes in (left, right):
        axes.axvline(threshold, color=_INK, linestyle=":", label=f"$t = {threshold}$")
        axes.set_xlim(8, 23)
        axes.legend()


@supplied_plot
def error_curve(error_rates: Answer, bayes_boundary_1d: Answer, f1: Normal, f2: Normal) -> None:
    thresholds = np.linspace(12, 16, 81)
    errors = _percent_errors(error_rates, thresholds, f1, f2)
    bayes = _bayes(bayes_boundary_1d, f1, f2)
    least = _percent_errors(error_rates, [bayes], f1, f2).mean()
    (axes,) = _panels(1)
    for k in (0, 1):
        axes.plot(thresholds, errors[:, k], _DASHES[k], color=COLOURS[k], label=f"$e_{k + 1}$")
    axes.plot(thresholds, errors.mean(axis=1), color=_INK, linewidth=3, label="$(e_1 + e_2)/2$")
    axes.axvline(bayes, **_bayes_line(bayes))
    axes.set(
        title=tr(
            es=f"En tu frontera de Bayes, el error total es del {least:.2f} %",
            en=f"At your Bayes boundary, the total error is {least:.2f} %",
        ),
        xlabel=tr(es="umbral $t$", en="threshold $t$"),
        ylabel="error (%)",
    )
    axes.legend()


@supplied_plot
def predictions(train_values: Answer, main: Answer, Xr: Any, m: int) -> None:
    X, y = map(np.asarray, parts(result_of(train_values, m), "X", "y"))
    yr = numbers(result_of(main, X, y, Xr, m), (len(Xr),))
    (axes,) = _panels(1)
    for k in (0, 1):
        points = X.ravel()[y.ravel() == k]
        heights = np.full(len(points), k)
        axes.scatter(points, heights, 60, COLOURS[k], MARKERS[k], alpha=0.6, label=_class(k))
    label = tr(es="tu predicción", en="your prediction")
    axes.step(np.ravel(Xr), yr, where="mid", color=_INK, linewidth=1, label=label)
    axes.set(
        title=tr(
            es=f"Tu árbol, con {m} puntos por clase", en=f"Your tree, on {m} points per class"
        ),
        ylabel=tr(es="etiqueta", en="label"),
        yticks=[0, 1],
    )
    axes.legend(loc="center right")


@supplied_plot
def by_sample_size(
    boundary_experiment: Answer,
    bayes_boundary_1d: Answer,
    f1: Normal,
    f2: Normal,
    sizes: Sequence[int],
    count: int = 50,
) -> None:
    bayes = _bayes(bayes_boundary_1d, f1, f2)
    estimates = np.array([_estimates(boundary_experiment, m, count) for m in sizes])
    left, right = _panels(2)
    # Side by side, because estimates on a grid often coincide.
    columns = np.add.outer(sizes, np.linspace(-2.5, 2.5, count))
    left.scatter(columns, estimates, 8, COLOURS[0], alpha=0.5, label=_one_experiment())
    label = tr(es="media", en="mean")
    left.plot(sizes, estimates.mean(axis=1), "s-", color=COLOURS[4], label=label)
    left.axhline(bayes, **_bayes_line(bayes))
    left.set(title=tr(es="Las estimaciones", en="The estimates"), xlabel="$m$", ylabel=_boundary())
    right.plot(sizes, estimates.std(axis=1, ddof=1), "o-", color=COLOURS[0])
    right.set(
        title=tr(es="Su dispersión", en="Their spread"),
        xlabel="$m$",
        ylabel=tr(es="desviación típica", en="standard deviation"),
        ylim=(0, None),
    )
    right.grid(alpha=0.3)
    _legend_below(left)


@supplied_plot
def repetitions(
    boundary_experiment: Answer,
    bayes_boundary_1d: Answer,
    error_rates: Answer,
    f1: Normal,
    f2: Normal,
    m: int,
    count: int,
) -> None:
    estimates = _estimates(boundary_experiment, m, count)
    bayes = _bayes(bayes_boundary_1d, f1, f2)
    least, *errors = _percent_errors(error_rates, [bayes, *estimates], f1, f2).mean(axis=1)
    runs = np.arange(1, count + 1)
    left, right = _panels(2)
    left.plot(runs, estimates, "o", color=COLOURS[0], label=_one_experiment())
    label = tr(es="media", en="mean") + f": {estimates.mean():.2f}"
    left.axhline(estimates.mean(), color=COLOURS[4], label=label)
    left.axhline(bayes, **_bayes_line(bayes))
    left.set(
        title=tr(es=f"Las estimaciones con $m = {m}$", en=f"The estimates at $m = {m}$"),
        ylabel=_boundary(),
    )
    right.plot(runs, errors, "o", color=COLOURS[0])
    right.axhline(least, color="#888888", linestyle="--")
    right.set(
        title=tr(
            es=f"Su error total (el de Bayes es {least:.2f} %)",
            en=f"Their total error (the Bayes error is {least:.2f} %)",
        ),
        ylabel="error (%)",
    )
    for axes in (left, right):
        axes.set(xlabel=tr(es="experimento", en="experiment"), xticks=runs)
    _legend_below(left)


def _parameters(f1: Normal, f2: Normal) -> list[float]:
    return [float(value) for value in (f1.mean(), f1.std(), f2.mean(), f2.std())]


def _crossings(bayes_boundary_1d: Answer, f1: Normal, f2: Normal) -> Any:
    return numbers(result_of(bayes_boundary_1d, *_parameters(f1, f2)), (None,))


def _bayes(bayes_boundary_1d: Answer, f1: Normal, f2: Normal) -> float:
    """The student's crossing that matters: the one nearest to the data."""
    found = _crossings(bayes_boundary_1d, f1, f2)
    return float(found[np.abs(found - f1.mean()).argmin()])


def _percent_errors(error_rates: Answer, thresholds: Any, f1: Normal, f2: Normal) -> Any:
    parameters = _parameters(f1, f2)
    results = [result_of(error_rates, float(t), *parameters) for t in thresholds]
    return 100 * np.array([numbers(parts(pair, "e1", "e2"), (2,)) for pair in results])


def _estimates(boundary_experiment: Answer, m: int, count: int) -> Any:
    return numbers(result_of(boundary_experiment, m, count), (count,))


def _panels(count: int, sharey: bool = False) -> list[Axes]:
    size = (7 if count == 1 else 10, 3.8)
    _, grid = plt.subplots(
        1, count, figsize=size, sharey=sharey, squeeze=False, layout="constrained"
    )
    for axes in grid[0]:
        axes.set_xlabel("$x$")
        axes.spines[["top", "right"]].set_visible(False)
    return list(grid[0])


def _class_curves(axes: Axes, *heights: Any) -> None:
    for k, curve in enumerate(heights):
        axes.plot(_X, curve, _DASHES[k], color=COLOURS[k], linewidth=2, label=_class(k))


def _legend_below(axes: Axes) -> None:
    handles, labels = axes.get_legend_handles_labels()
    axes.figure.legend(handles, labels, loc="outside lower center", ncols=3, frameon=False)


def _shading(k: int) -> dict[str, Any]:
    hatch = ("", "///")[k]
    return {"facecolor": (COLOURS[k], 0.3), "edgecolor": COLOURS[k], "linewidth": 0, "hatch": hatch}


def _bayes_line(x: float) -> dict[str, Any]:
    label = tr(es=f"tu frontera de Bayes: {x:.2f}", en=f"your Bayes boundary: {x:.2f}")
    return {"color": _INK, "linestyle": ":", "label": label}


def _class(k: int) -> str:
    return tr(es=f"clase {k}", en=f"class {k}")


def _density() -> str:
    return tr(es="densidad", en="density")


def _boundary() -> str:
    return tr(es="frontera estimada", en="estimated boundary")


def _one_experiment() -> str:
    return tr(es="un experimento", en="one experiment")
