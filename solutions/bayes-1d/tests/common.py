"""What the tests of several questions share."""

import functools

import numpy as np
from scipy.stats import norm

from tarealab.checks import Mistake, Text, layer, numbers, parts, require, show

CLASSES = (norm(12, 1), norm(17, 2))
BAYES_BOUNDARY = 13.93326

VARIANCE = Mistake(
    "variance",
    es=(
        "Varianza en vez de desviación",
        "`desv1` y `desv2` ya son desviaciones típicas, que es lo que esperan `norm` y "
        "`np.random.normal`. No les pases su cuadrado.",
    ),
    en=(
        "Variance for deviation",
        "`desv1` and `desv2` are already standard deviations, which is what `norm` and "
        "`np.random.normal` expect. Do not pass their squares.",
    ),
    credit="slip",
)
ROOT = Mistake(
    "root_of_deviation",
    es=(
        "Desviación tratada como varianza",
        "`desv1` y `desv2` son σ, no σ². No les saques la raíz, y elévalas al cuadrado donde la "
        "fórmula lleve σ².",
    ),
    en=(
        "Deviation treated as a variance",
        "`desv1` and `desv2` are σ, not σ². Do not take their roots, and square them where the "
        "formula has σ².",
    ),
    credit="slip",
)
LESSON_CLASSES = Mistake(
    "lesson_classes",
    es=(
        "No usa los parámetros",
        "El resultado es el de las clases de la lección. Usa las medias y desviaciones que recibe "
        "la función, no `f1`, `f2` ni números fijos.",
    ),
    en=(
        "The parameters are not used",
        "The result is the one for the lesson's classes. Use the means and deviations that the "
        "function receives, not `f1`, `f2` or fixed numbers.",
    ),
)
M_IN_TOTAL = Mistake(
    "m_in_total",
    es=("`m` puntos en total", "Se piden `m` puntos de cada clase: `2 * m` en total."),
    en=("`m` points in total", "Each class needs `m` points: `2 * m` in total."),
    credit="slip",
)
CLASS_SIZES = Mistake(
    "class_sizes",
    es=("Clases de otro tamaño", "Cada clase debe tener exactamente `m` puntos, para todo `m`."),
    en=("Classes of another size", "Each class must have exactly `m` points, for every `m`."),
)
NOT_LABELS = Mistake(
    "not_labels",
    es=("`y` no son ceros y unos", "Devuelve primero los valores y luego sus etiquetas, 0 o 1."),
    en=("`y` is not zeros and ones", "Return the values first and then their labels, 0 or 1."),
)
MEAN_FOR_DEVIATION = Mistake(
    "mean_for_deviation",
    es=(
        "Media y desviación intercambiadas",
        "El orden es `norm(media, desviación)`. A mano: `media + desviación * z`.",
    ),
    en=(
        "Mean and deviation swapped",
        "The order is `norm(mean, deviation)`. By hand: `mean + deviation * z`.",
    ),
    credit="slip",
)
SIZES = Text(
    es="Con m = {m}, la clase 0 tiene tamaño {zeros} y la clase 1, {ones}.",
    en="With m = {m}, class 0 has size {zeros} and class 1 has size {ones}.",
)


def are_labels(values):
    return ((values == 0) | (values == 1)).all()


def by_class(sample, m):
    """The values of each class in what `train_values(m)` returned."""
    X, y = parts(sample, "X", "y")
    y = numbers(y, (None,), what="y")
    require(are_labels(y), NOT_LABELS)
    return of_size(numbers(X, y.shape, what="X"), y, m)


@functools.cache
def density_layers():
    x = np.linspace(5, 25, 101)
    label = Text(es="densidades verdaderas", en="true densities")
    return [layer("line", "truth", "" if k else label, x, f.pdf(x)) for k, f in enumerate(CLASSES)]


def show_on_densities(title, *layers):
    show(title, (5, 25, 0, 0.5), *density_layers(), *layers)


def bayes_rule():
    return layer(
        "rule", "context", Text(es="frontera de Bayes", en="Bayes boundary"), BAYES_BOUNDARY
    )


def of_size(X, y, m):
    zeros, ones = X[y == 0], X[y == 1]
    require(
        len(zeros) == len(ones) == m,
        M_IN_TOTAL if len(y) < 2 * m and abs(len(y) - m) <= 1 else CLASS_SIZES,
        SIZES.format(m=m, zeros=len(zeros), ones=len(ones)),
    )
    return zeros, ones
