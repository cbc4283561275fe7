import functools
import numpy as np
from scipy.stats import norm
from tarealab.checks import Mistake, Text, layer, numbers, parts, require, show
from functools import cache
from types import SimpleNamespace
from otter.test_files import test_case
from scipy import special, stats
from tarealab.checks import (
    Failure,
    Mistake,
    Text,
    drawn_from,
    fresh,
    histogram,
    is_close,
    numbers,
    parts,
    require,
)
import tarealab.runtime.scripts
import tarealab.testing.cases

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
    credit="slip",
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
    credit="slip",
)


M_IN_TOTAL = Mistake(
    "m_in_total",
    es=("`m` puntos en total", "Se piden `m` puntos de cada clase: `2 * m` en total."),
    en=("`m` points in total", "Each class needs `m` points: `2 * m` in total."),
    credit="slip",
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


MEAN_FOR_DEVIATION = Mistake(
    "mean_for_deviation",
    es=(
        "Media y desviaci\xf3n intercambiadas",
        "El orden es `norm(media, desviaci\xf3n)`. A mano: `media + desviaci\xf3n * z`.",
    ),
    en=(
        "Mean and deviation swapped",
        "The order is `norm(mean, deviation)`. By hand: `mean + deviation * z`.",
    ),
    credit="slip",
)


SIZES = Text(
    es="Con m = {m}, la clase 0 tiene tama\xf1o {zeros} y la clase 1, {ones}.",
    en="With m = {m}, class 0 has size {zeros} and class 1 has size {ones}.",
)


def are_labels(values):
    return ((values == 0) | (values == 1)).all()


@functools.cache
def density_layers():
    x = np.linspace(5, 25, 101)
    label = Text(es="densidades verdaderas", en="true densities")
    return [layer("line", "truth", "" if k else label, x, f.pdf(x)) for k, f in enumerate(CLASSES)]


def show_on_densities(title, *layers):
    show(title, (5, 25, 0, 0.5), *density_layers(), *layers)


def of_size(X, y, m):
    zeros, ones = X[y == 0], X[y == 1]
    require(
        len(zeros) == len(ones) == m,
        M_IN_TOTAL if len(y) < 2 * m and abs(len(y) - m) <= 1 else CLASS_SIZES,
        SIZES.format(m=m, zeros=len(zeros), ones=len(ones)),
    )
    return zeros, ones


SWAPPED = Mistake(
    "swapped",
    es=("Clases intercambiadas", "Los valores de `f1` llevan la etiqueta 0, y los de `f2`, la 1."),
    en=("Classes swapped", "The draws from `f1` take label 0, and those from `f2` label 1."),
    credit="slip",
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
    credit="slip",
)


REPEATED = Mistake(
    "repeated_values",
    es=(
        "Valores repetidos",
        "Sortea cada valor de nuevo: no los copies, remuestrees ni redondees.",
    ),
    en=("Repeated values", "Draw every value anew: do not copy, resample or round them."),
)


TAILS = Mistake(
    "tails",
    es=(
        "Las colas no son las de una normal",
        "No descartes los valores extremos, ni los recortes dentro del intervalo de 5 a 25.",
    ),
    en=(
        "The tails are not a normal's",
        "Do not discard the extreme values, or clip them inside the interval from 5 to 25.",
    ),
)


ONE_CLASS = Mistake(
    "one_class",
    es=(
        "Las dos clases salen de la misma normal",
        "La clase 0 se sortea de `f1`, y la clase 1, de `f2`.",
    ),
    en=("Both classes come from one normal", "Class 0 is drawn from `f1`, and class 1 from `f2`."),
)


DENSITIES = Mistake(
    "densities",
    es=(
        "Densidades en vez de sorteos",
        "`pdf` y `cdf` dan la altura de una curva. Para sortear valores, usa `rvs`.",
    ),
    en=(
        "Densities for draws",
        "`pdf` and `cdf` give the height of a curve. To draw values, use `rvs`.",
    ),
    credit="made_up",
)


NOT_DRAWN = Mistake(
    "not_drawn",
    es=(
        "Valores calculados, no sorteados",
        "Son los cuantiles de la normal. Una muestra al azar es irregular: usa `rvs`.",
    ),
    en=(
        "Values worked out, and not drawn",
        "They are the normal's quantiles. A random sample is irregular: use `rvs`.",
    ),
    credit="made_up",
)


Y_FIRST = Mistake(
    "y_first",
    es=("Devuelve `y, X`", "Van primero los valores, `X`, y despu\xe9s las etiquetas, `y`."),
    en=("Returns `y, X`", "The values, `X`, come first, and then the labels, `y`."),
    credit="slip",
)


OTHER_LABELS = Mistake(
    "other_labels",
    es=(
        "Etiquetas que no son 0 y 1",
        "Los valores de `f1` llevan la etiqueta 0, y los de `f2`, la 1.",
    ),
    en=(
        "Labels other than 0 and 1",
        "The draws from `f1` take label 0, and those from `f2` label 1.",
    ),
    credit="slip",
)


STACKED = Mistake(
    "stacked",
    es=(
        "Las clases, una al lado de otra",
        "Ponlas una tras otra, con `np.concatenate`: `X` e `y` tienen `2 * m` filas.",
    ),
    en=(
        "The classes side by side",
        "Put them one after the other, with `np.concatenate`: `X` and `y` have `2 * m` rows.",
    ),
    credit="slip",
)


UNEQUAL_LENGTHS = Mistake(
    "unequal_lengths",
    es=(
        "`X` e `y` de distinta longitud",
        "Cada uno lleva `2 * m` valores. Ojo: `+` entre arrays los suma; para unirlos, usa "
        "`np.concatenate`.",
    ),
    en=(
        "`X` and `y` of different lengths",
        "Each holds `2 * m` values. Note that `+` adds arrays up; to join them, use "
        "`np.concatenate`.",
    ),
)


CLASS = Text(es="la clase {k}", en="class {k}")


MIXTURE = SimpleNamespace(cdf=lambda x: (CLASSES[0].cdf(x) + CLASSES[1].cdf(x)) / 2)


MISTAKEN = (
    {
        MISALIGNED: MIXTURE,
        ONE_DEVIATION: norm(12, 2),
        MEAN_FOR_DEVIATION: norm(1, 12),
    },
    {
        VARIANCE: norm(17, 4),
        ROOT: norm(17, 2**0.5),
        ONE_DEVIATION: norm(17, 1),
        ONE_CLASS: CLASSES[0],
    },
)


FALSE_ALARM = 1e-9


LARGE = 10_000


@cache
def in_the_tails(size):
    """The least and the most values that a right sample has beyond 3 deviations."""
    return stats.binom.interval(1 - FALSE_ALARM, size, 2 * norm.sf(3.01))


def check_distributions(train_values, classes):
    require(not all(values.min() >= 0 and values.max() <= 1 for values in classes), DENSITIES)
    # Sorting X alone leaves two classes that meet and never overlap.
    require(
        not 0 <= classes[1].min() - classes[0].max() < 0.1 or np.ptp(classes[0]) < 4, MISALIGNED
    )
    means = [values.mean() for values in classes]
    require(not is_close(means, [17, 12], 0.2), SWAPPED)
    z = np.concatenate([(classes[0] - 12) / 1, (classes[1] - 17) / 2])
    least, most = in_the_tails(len(z))
    beyond = np.count_nonzero(np.abs(z) > 3.01)
    # Clipping changes the spread too, but it is the clipping that should be named.
    require(beyond >= least or not (0.85 < z.std() < 1.1 and 1.9 < np.abs(z).max() <= 3.01), TAILS)
    for k, values in enumerate(classes):
        require(np.ptp(values) > 0, REPEATED)
        ranks = (np.arange(len(values)) + 0.5) / len(values)
        # A random sample is this near to its distribution with probability under 1e-12.
        gap = np.abs(CLASSES[k].cdf(np.sort(values)) - ranks).max() * np.sqrt(len(values))
        require(gap > 0.19, NOT_DRAWN)
        if len(np.unique(values)) < len(values) / 2 and np.ptp(values) > 5 * CLASSES[k].std():
            raise Failure(REPEATED)

        def more(k=k):
            return drawn(train_values, LARGE)[k]

        drawn_from(values, CLASSES[k], more=more, what=CLASS.format(k=k), mistakes=MISTAKEN[k])
    require(least <= beyond <= most, TAILS)


def read(train_values, m):
    """Each class's values, and the slip in how they were laid out, if there is one."""
    X, y = (
        numbers(part, what=name)
        for part, name in zip(parts(train_values(m), "X", "y"), "Xy", strict=True)
    )
    slip = None
    if are_labels(X) and not are_labels(y):
        X, y, slip = y, X, Y_FIRST
    require(X.size == y.size, UNEQUAL_LENGTHS)
    if X.squeeze().ndim > 1 or y.squeeze().ndim > 1:
        X, y = (part.T if part.shape[-1] == 2 else part for part in (X, y))
        slip = STACKED
    X, y = X.ravel(), y.ravel()
    if not are_labels(y):
        labels = np.unique(y)
        require(len(labels) == 2 and (labels == labels.round()).all(), NOT_LABELS)
        y, slip = y == labels[1], OTHER_LABELS
    if m > 2 and np.count_nonzero(y) == np.count_nonzero(y == 0) == m // 2:
        return (X[y == 0], X[y == 1]), M_IN_TOTAL
    return of_size(X, y, m), slip


def drawn(train_values, m):
    """A slip of layout costs the cases on sizes, and no other."""
    return read(train_values, m)[0]


def check_layout(train_values, m):
    if slip := read(train_values, m)[1]:
        raise Failure(slip)


def check_fresh(first, second):
    require(np.ptp(first) > 0 and (first != first.round(1)).any(), REPEATED)
    fresh(first, second)


@test_case(name=Text(es="`m` puntos de cada clase", en="`m` points of each class"), points=0.25)
def test_sizes(train_values):
    # Classes of random sizes would come out even in one call, by luck, but not in all.
    for m in (10, 100, 200, 300, 400):
        check_layout(train_values, m)


@test_case(name=Text(es="Las dos distribuciones", en="The two distributions"), points=0.5)
def test_distributions(train_values):
    zeros, ones = drawn(train_values, LARGE)
    edges = np.linspace(5, 25, 41)
    show_on_densities(
        Text(es="Tu muestra y las densidades verdaderas", en="Your sample and the true densities"),
        histogram("student", Text(es="tu clase 0", en="your class 0"), zeros, edges),
        histogram("missing", Text(es="tu clase 1", en="your class 1"), ones, edges),
    )
    check_distributions(train_values, [zeros, ones])


@test_case(name=Text(es="Una muestra nueva cada vez", en="A new sample each time"), points=0.25)
def test_new_sample(train_values):
    first, second = drawn(train_values, 40), drawn(train_values, 40)
    check_fresh(first[0], second[0])
    check_fresh(first[1], second[1])


SIGNATURES = {
    'bayes_boundary_1d': 'bayes_boundary_1d(mean1, desv1, mean2, desv2)',
    'error_rates': 'error_rates(threshold, mean1, desv1, mean2, desv2)',
    'train_values': 'train_values(m)',
    'main': 'main(X, y, Xr, m)',
    'estimate_boundary': 'estimate_boundary(Xr, yr)',
    'boundary_experiment': 'boundary_experiment(m, n_experiments)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
