import functools
import numpy as np
from scipy.stats import norm
from tarealab.checks import Mistake, Text, layer, numbers, parts, require, show
from types import SimpleNamespace
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, drawn_from, fresh, histogram, require
import tarealab.cases
import tarealab.scripts

OK_FORMAT = False
name = "train_values"


CLASSES = (norm(12, 1), norm(17, 2))


VARIANCE = Mistake(
    "variance",
    es=(
        "Varianza en vez de desviaci\xf3n",
        "`desv1` y `desv2` ya son desviaciones t\xedpicas, que es lo que esperan `norm` y "
        "`np.random.normal`. No les pases su cuadrado.",
    ),
    en=(
        "Variance for deviation",
        "`desv1` and `desv2` are already standard deviations, which is what `norm` and "
        "`np.random.normal` expect. Do not pass their squares.",
    ),
)


ROOT = Mistake(
    "root_of_deviation",
    es=(
        "Desviaci\xf3n tratada como varianza",
        "`desv1` y `desv2` son \u03c3, no \u03c3\xb2. No les saques la ra\xedz, y el\xe9valas al cuadrado donde la "
        "f\xf3rmula lleve \u03c3\xb2.",
    ),
    en=(
        "Deviation treated as a variance",
        "`desv1` and `desv2` are \u03c3, not \u03c3\xb2. Do not take their roots, and square them where the "
        "formula has \u03c3\xb2.",
    ),
)


M_IN_TOTAL = Mistake(
    "m_in_total",
    es=("`m` puntos en total", "Se piden `m` puntos de cada clase: `2 * m` en total."),
    en=("`m` points in total", "Each class needs `m` points: `2 * m` in total."),
)


CLASS_SIZES = Mistake(
    "class_sizes",
    es=("Clases de otro tama\xf1o", "Cada clase debe tener exactamente `m` puntos, para todo `m`."),
    en=("Classes of another size", "Each class must have exactly `m` points, for every `m`."),
)


NOT_LABELS = Mistake(
    "not_labels",
    es=("`y` no son ceros y unos", "Devuelve primero los valores y luego sus etiquetas, 0 o 1."),
    en=("`y` is not zeros and ones", "Return the values first and then their labels, 0 or 1."),
)


SIZES = Text(
    es="Con m = {m}, la clase 0 tiene tama\xf1o {zeros} y la clase 1, {ones}.",
    en="With m = {m}, class 0 has size {zeros} and class 1 has size {ones}.",
)


def by_class(sample, m):
    """The values of each class in what `train_values(m)` returned."""
    X, y = parts(sample, "X", "y")
    y = numbers(y, (None,), what="y")
    require(((y == 0) | (y == 1)).all(), NOT_LABELS)
    X = numbers(X, y.shape, what="X")
    zeros, ones = X[y == 0], X[y == 1]
    require(
        len(zeros) == len(ones) == m,
        M_IN_TOTAL if len(y) < 2 * m and abs(len(y) - m) <= 1 else CLASS_SIZES,
        SIZES.format(m=m, zeros=len(zeros), ones=len(ones)),
    )
    return zeros, ones


@functools.cache
def density_layers():
    x = np.linspace(5, 25, 101)
    label = Text(es="densidades verdaderas", en="true densities")
    return [layer("line", "truth", "" if k else label, x, f.pdf(x)) for k, f in enumerate(CLASSES)]


def show_on_densities(title, *layers):
    show(title, (5, 25, 0, 0.5), *density_layers(), *layers)


SWAPPED = Mistake(
    "swapped",
    es=("Clases intercambiadas", "Los valores de `f1` llevan la etiqueta 0, y los de `f2`, la 1."),
    en=("Classes swapped", "The draws from `f1` take label 0, and those from `f2` label 1."),
)


MISALIGNED = Mistake(
    "misaligned",
    es=(
        "Las etiquetas no acompa\xf1an a sus valores",
        "Si barajas u ordenas `X`, aplica a `y` la misma permutaci\xf3n.",
    ),
    en=(
        "The labels do not follow their values",
        "If you shuffle or sort `X`, apply the same permutation to `y`.",
    ),
)


ONE_DEVIATION = Mistake(
    "one_deviation",
    es=("La desviaci\xf3n de la otra clase", "La clase 0 usa `desv1` y la clase 1, `desv2`."),
    en=("The other class's deviation", "Class 0 takes `desv1` and class 1 takes `desv2`."),
)


CLASS = Text(es="la clase {k}", en="class {k}")


MIXTURE = SimpleNamespace(cdf=lambda x: (CLASSES[0].cdf(x) + CLASSES[1].cdf(x)) / 2)


MISTAKEN = (
    {SWAPPED: CLASSES[1], MISALIGNED: MIXTURE, ONE_DEVIATION: norm(12, 2)},
    {VARIANCE: norm(17, 4), ROOT: norm(17, 2**0.5), ONE_DEVIATION: norm(17, 1)},
)


def check_distributions(classes):
    # Sorting X alone leaves two classes that meet and never overlap.
    require(not 0 <= classes[1].min() - classes[0].max() < 0.1, MISALIGNED)
    for k, values in enumerate(classes):
        drawn_from(values, CLASSES[k], what=CLASS.format(k=k), mistakes=MISTAKEN[k])


@test_case(name=Text(es="`m` puntos de cada clase", en="`m` points of each class"), points=0.25)
def test_sizes(train_values):
    by_class(train_values(10), 10)


@test_case(name=Text(es="Las dos distribuciones", en="The two distributions"), points=0.5)
def test_distributions(train_values):
    zeros, ones = by_class(train_values(1000), 1000)
    edges = np.linspace(5, 25, 41)
    show_on_densities(
        Text(es="Tu muestra y las densidades verdaderas", en="Your sample and the true densities"),
        histogram("student", Text(es="tu clase 0", en="your class 0"), zeros, edges),
        histogram("missing", Text(es="tu clase 1", en="your class 1"), ones, edges),
    )
    check_distributions([zeros, ones])


@test_case(name=Text(es="Una muestra nueva cada vez", en="A new sample each time"), points=0.25)
def test_new_sample(train_values):
    first, second = by_class(train_values(40), 40), by_class(train_values(40), 40)
    fresh(first[0], second[0])
    fresh(first[1], second[1])


SIGNATURES = {
    'bayes_boundary_1d': 'bayes_boundary_1d(mean1, desv1, mean2, desv2)',
    'error_rates': 'error_rates(threshold, mean1, desv1, mean2, desv2)',
    'train_values': 'train_values(m)',
    'main': 'main(X, y, Xr, m)',
    'estimate_boundary': 'estimate_boundary(Xr, yr)',
    'boundary_experiment': 'boundary_experiment(m, n_experiments)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'unlent': [], 'is_choice': False, 'partial': False, 'may_return_none': []}
__tarea_cases__ = tarealab.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
