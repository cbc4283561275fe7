"""The figures of the preprocessing lesson. Most of them draw what your own functions return."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from numpy.typing import NDArray
from sklearn.datasets import load_iris, load_wine
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tarealab.checks import numbers, parts
from tarealab.plotting import COLOURS, MARKERS, result_of, supplied_plot, tr

Array = NDArray[Any]
Answer = Callable[..., Any]


@supplied_plot
def kinds_of_learning() -> None:
    random = np.random.default_rng(3)
    _, (line, classes, groups) = plt.subplots(1, 3, figsize=(10, 3.4), layout="constrained")
    x = random.uniform(0, 4, 40)
    names = [tr(es="entrenamiento", en="training"), tr(es="prueba", en="test")]
    noisy = np.column_stack([x, x + random.normal(0, 0.5, 40)])
    line.scatter(*noisy[:30].T, s=16, color=COLOURS[2], marker="s", label=names[0])
    line.scatter(*noisy[30:].T, s=26, color=COLOURS[4], marker="x", label=names[1])
    line.plot([0, 4], [0, 4], color="black")
    line.set(xlabel="$x$", ylabel="$y$", xticks=[], yticks=[])
    line.set_title(tr(es="Supervisado: regresión", en="Supervised: regression"))
    y = np.repeat([0, 1], 30)
    points = random.normal(0, 0.7, (60, 2)) + 2.6 * y[:, None]
    _scatter(classes, points, y, ["$y = 0$", "$y = 1$"])
    classes.axline((1.3, 1.3), slope=-1, color="black")
    classes.set_title(tr(es="Supervisado: clasificación", en="Supervised: classification"))
    groups.scatter(*points.T, s=16, color="#555555")
    groups.set_title(tr(es="No supervisado: sin $y$", en="Unsupervised: no $y$"))
    for axes in (classes, groups):
        axes.set(xlabel="$x_0$", ylabel="$x_1$", xticks=[], yticks=[])
    line.legend()
    classes.legend(loc="upper left", framealpha=1)


@supplied_plot
def holes(path: str) -> None:
    missing = pd.read_csv(path).isna()
    _, axes = plt.subplots(figsize=(8, 3.4), layout="constrained")
    axes.plot(*np.nonzero(missing.to_numpy()), "|", ms=12, mew=1.5, color=COLOURS[4])
    names = [f"{name} ({count})" for name, count in missing.sum().items()]
    axes.set_yticks(range(len(names)), names)
    axes.set(xlim=(0, len(missing)), ylim=(len(names) - 0.5, -0.5), xlabel=tr(es="fila", en="row"))
    axes.set_title(tr(es="Valores que faltan en cada columna", en="Missing values in each column"))
    axes.grid(axis="y", alpha=0.3)


@supplied_plot
def features_by_diagnosis(load_clean: Answer, path: str) -> None:
    X, y = _biopsies(load_clean, path)
    figure, grid = plt.subplots(3, 3, figsize=(9, 6), sharex=True, layout="constrained")
    for axes, column, name in zip(grid.flat, X.T, _features(path), strict=True):
        by_class = [column[y == 0], column[y == 1]]
        axes.hist(by_class, np.arange(0.5, 11), color=COLOURS[:2], label=_diagnoses())
        axes.set_title(name, fontsize=10)
        axes.set_xticks(range(1, 11))
    grid[0, 0].legend(fontsize=9)
    figure.suptitle(
        tr(es=f"Tus {len(X)} biopsias completas", en=f"Your {len(X)} complete biopsies")
    )


@supplied_plot
def imputations(load_clean: Answer, impute: Answer, path: str) -> None:
    X, _ = _biopsies(load_clean, path)
    column = _features(path).index("bare_nuclei")
    covered = np.random.default_rng(0).permutation(len(X)) < 100
    truth = X[covered, column]
    X[covered, column] = np.nan
    guesses = {
        f'"{strategy}"': numbers(result_of(impute, X, strategy), X.shape)[covered, column]
        for strategy in ("mean", "median")
    }
    others = np.delete(X, column, axis=1)
    model = LinearRegression().fit(others[~covered], X[~covered, column])
    guesses[tr(es="regresión", en="regression")] = model.predict(others[covered])
    _, panels = plt.subplots(1, 3, figsize=(10, 3.6), sharey=True, layout="constrained")
    for axes, (name, guess) in zip(panels, guesses.items(), strict=True):
        error = np.mean((guess - truth) ** 2)
        axes.plot([0, 11], [0, 11], color="black", lw=1)
        axes.scatter(truth, guess, s=22, color=COLOURS[0], alpha=0.4)
        measure = tr(es="error cuadrático medio", en="mean squared error")
        axes.set_title(f"{name}\n{measure}: {error:.1f}", fontsize=11)
        axes.set_xlabel(tr(es="valor verdadero", en="true value"))
    panels[0].set_ylabel(tr(es="valor imputado", en="imputed value"))


@supplied_plot
def scaling(standardize: Answer) -> None:
    wines = load_wine()
    X, y, neighbours = wines.data, wines.target, KNeighborsClassifier()
    versions = {
        tr(es="Antes", en="Before"): (X, neighbours),
        tr(es="Después", en="After"): (
            numbers(result_of(standardize, X), X.shape),
            make_pipeline(StandardScaler(), neighbours),
        ),
    }
    names = tr(
        es="alcohol,ácido málico,cenizas,alcalinidad,magnesio,fenoles,flavonoides,no flavonoides,"
        "proantocianidinas,color,tono,OD280/OD315,prolina",
        en="alcohol,malic acid,ash,alkalinity,magnesium,phenols,flavonoids,non-flavonoids,"
        "proanthocyanins,colour,hue,OD280/OD315,proline",
    ).split(",")
    _, panels = plt.subplots(1, 2, figsize=(9, 4.2), sharey=True, layout="constrained")
    for axes, (title, (values, model)) in zip(panels, versions.items(), strict=True):
        bars = axes.barh(names, values.var(axis=0) / values.var(axis=0).sum(), color=COLOURS[5])
        axes.bar_label(bars, fmt="{:.1%}", fontsize=8, padding=3)
        accuracy = tr(es="exactitud de 5 vecinos", en="accuracy of 5 neighbours")
        axes.set_title(f"{title}\n{accuracy}: {cross_val_score(model, X, y).mean():.2f}")
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        share = tr(es="parte de la distancia al cuadrado", en="share of the squared distance")
        axes.set(xlim=(0, 1.15), xlabel=share)
    panels[0].invert_yaxis()


@supplied_plot
def leakage(rows: int, columns: int, kept: int, draws: int = 15) -> None:
    random, y, half = np.random.default_rng(0), np.arange(rows) % 2, rows // 2
    choosers = {
        tr(es="con todas las filas\n(hay fuga)", en="by all the rows\n(a leak)"): rows,
        tr(es="solo con las de\nentrenamiento", en="by the training\nrows alone"): half,
    }
    scores = np.empty((len(choosers), draws))
    for draw in range(draws):
        X = random.normal(size=(rows, columns))
        for at, seen in enumerate(choosers.values()):
            chosen = SelectKBest(k=kept).fit(X[:seen], y[:seen]).transform(X)
            model = KNeighborsClassifier().fit(chosen[:half], y[:half])
            scores[at, draw] = model.score(chosen[half:], y[half:])
    _, axes = plt.subplots(figsize=(8, 2.8), layout="constrained")
    axes.barh(list(choosers), scores.mean(axis=1), color=COLOURS[5])
    for at, values in enumerate(scores):
        axes.text(0.02, at, f"{values.mean():.2f}", va="center")
        label = None if at else tr(es="cada sorteo", en="each draw")
        axes.plot(values, at + np.linspace(-0.3, 0.3, draws), "k.", label=label)
    axes.axvline(0.5, color="#555555", ls=":", label=tr(es="azar", en="chance"))
    axes.set(xlim=(0, 1), xlabel=tr(es="exactitud en prueba", en="test accuracy"))
    axes.set_title(tr(es="Columnas de ruido, elegidas…", en="Columns of noise, chosen…"))
    axes.invert_yaxis()
    axes.legend(loc="lower right", fontsize=9)


@supplied_plot
def directions() -> None:
    spreads, axes_of_cloud = np.array([2, 0.6]), np.array([[0.8, 0.6], [-0.6, 0.8]])
    along = np.random.default_rng(1).normal(size=(200, 2)) * spreads
    _, (before, after) = plt.subplots(1, 2, figsize=(9, 3.9), layout="constrained")
    for axes, basis in [(before, axes_of_cloud), (after, np.eye(2))]:
        axes.scatter(*(along @ basis).T, s=10, color="#aaaaaa")
        for index, tip in enumerate(2 * spreads[:, None] * basis):
            label = rf"$2\sqrt{{\lambda_{index + 1}}}\,v_{index + 1}$"
            style = {"color": COLOURS[4 * index], "label": label}
            axes.arrow(0, 0, *tip, width=0.08, length_includes_head=True, **style)
        axes.set(xlim=(-6, 6), ylim=(-4.5, 4.5), aspect="equal")
        axes.legend(loc="upper left")
    before.set(xlabel="$x_0$", ylabel="$x_1$", title=tr(es="Datos centrados", en="Centred data"))
    after.set(xlabel="$X_c v_1$", ylabel="$X_c v_2$")
    after.set_title(tr(es="Proyectados sobre las componentes", en="Projected onto the components"))


@supplied_plot
def iris_components(encode_labels: Answer, pca: Answer) -> None:
    iris = load_iris()
    species = numbers(result_of(encode_labels, iris.target_names[iris.target]), (len(iris.data),))
    _components(pca, iris.data, species, iris.target_names)


@supplied_plot
def biopsy_components(load_clean: Answer, standardize: Answer, pca: Answer, path: str) -> None:
    X, y = _biopsies(load_clean, path)
    _components(pca, numbers(result_of(standardize, X), X.shape), y, _diagnoses())


@supplied_plot
def iris_scatter_matrix() -> None:
    iris = load_iris()
    names = tr(
        es="largo del sépalo,ancho del sépalo,largo del pétalo,ancho del pétalo",
        en="sepal length,sepal width,petal length,petal width",
    ).split(",")
    figure, grid = plt.subplots(4, 4, figsize=(8, 8), sharex="col", layout="constrained")
    for (row, column), axes in np.ndenumerate(grid):
        if row == column:
            by_species = [iris.data[iris.target == label, row] for label in range(3)]
            axes.hist(by_species, 15, stacked=True, color=COLOURS[:3])
            axes.set_yticks([])
        else:
            _scatter(axes, iris.data[:, [column, row]], iris.target, iris.target_names)
    for index, name in enumerate(names):
        grid[-1, index].set_xlabel(f"{name} (cm)")
        grid[index, 0].set_ylabel(f"{name} (cm)")
    figure.legend(*grid[0, 1].get_legend_handles_labels(), loc="outside upper center", ncols=3)


@supplied_plot
def correlations(load_clean: Answer, correlation: Answer, path: str) -> None:
    names = _features(path)
    matrix = numbers(result_of(correlation, _biopsies(load_clean, path)[0]), (len(names),) * 2)
    figure, axes = plt.subplots(figsize=(8, 6.4), layout="constrained")
    figure.colorbar(axes.imshow(matrix, cmap="RdBu_r", vmin=-1, vmax=1), shrink=0.8)
    for (row, column), value in np.ndenumerate(matrix):
        colour = "white" if abs(value) > 0.62 else "black"
        axes.text(column, row, f"{value:.2f}", ha="center", va="center", color=colour, fontsize=9)
    axes.set_xticks(range(len(names)), names, rotation=40, ha="right")
    axes.set_yticks(range(len(names)), names)
    axes.set_title(tr(es="Correlaciones en las biopsias", en="Correlations in the biopsies"))


def _biopsies(load_clean: Answer, path: str) -> tuple[Array, Array]:
    X, y = parts(result_of(load_clean, path), "X", "y")
    X = numbers(X, (None, 9), what="X")
    return X, numbers(y, (len(X),), what="y")


def _features(path: str) -> list[str]:
    return list(pd.read_csv(path, nrows=0).columns[:-1])


def _diagnoses() -> list[str]:
    return [tr(es="benigno", en="benign"), tr(es="maligno", en="malignant")]


def _scatter(axes: Axes, points: Array, y: Array, names: Sequence[str]) -> None:
    for label, name in enumerate(names):
        style = {"color": COLOURS[label], "marker": MARKERS[label], "label": name}
        axes.scatter(*points[y == label].T, s=16, alpha=0.75, **style)


def _components(pca: Answer, X: Array, y: Array, names: Sequence[str]) -> None:
    count = X.shape[1]
    scores, ratios = parts(result_of(pca, X, count), "scores", "ratios")
    scores, ratios = numbers(scores, X.shape), numbers(ratios, (count,))
    _, (shares, plane) = plt.subplots(1, 2, figsize=(10, 4), layout="constrained")
    order = np.arange(1, count + 1)
    bars = shares.bar(order, ratios, color=COLOURS[5], label=tr(es="cada una", en="each"))
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    shares.bar_label(bars, fmt="{:.1%}", fontsize=8, padding=6, bbox=backing)
    shares.plot(order, ratios.cumsum(), "k.-", label=tr(es="acumulada", en="cumulative"))
    shares.yaxis.set_major_formatter(PercentFormatter(1))
    component = tr(es="componente", en="component")
    shares.set(xticks=order, xlabel=component)
    shares.set_title(tr(es="Varianza explicada", en="Explained variance"))
    shares.legend(loc="center right")
    _scatter(plane, scores[:, :2], y, names)
    plane.set(xlabel=f"{component} 1", ylabel=f"{component} 2")
    plane.set_aspect("equal", adjustable="datalim")
    plane.set_title(tr(es="Proyección en 2D", en="2D projection"))
    plane.legend()
