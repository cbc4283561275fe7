from functools import cache
from types import SimpleNamespace

import numpy as np
from common import (
    CLASSES,
    M_IN_TOTAL,
    MEAN_FOR_DEVIATION,
    NOT_LABELS,
    ROOT,
    VARIANCE,
    are_labels,
    of_size,
    show_on_densities,
)
from otter.test_files import test_case
from scipy import special, stats
from scipy.stats import norm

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

OK_FORMAT = False
name = "train_values"
points = 4

SWAPPED = Mistake(
    "swapped",
    es=("Clases intercambiadas", "Los valores de `f1` llevan la etiqueta 0, y los de `f2`, la 1."),
    en=("Classes swapped", "The draws from `f1` take label 0, and those from `f2` label 1."),
    credit="slip",
)
MISALIGNED = Mistake(
    "misaligned",
    es=(
        "Las etiquetas no acompañan a sus valores",
        "Si barajas u ordenas `X`, aplica a `y` la misma permutación.",
    ),
    en=(
        "The labels do not follow their values",
        "If you shuffle or sort `X`, apply the same permutation to `y`.",
    ),
)
ONE_DEVIATION = Mistake(
    "one_deviation",
    es=("La desviación de la otra clase", "La clase 0 usa `desv1` y la clase 1, `desv2`."),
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
TOO_REGULAR = Mistake(
    "too_regular",
    es=(
        "Una muestra demasiado perfecta",
        "La media de una muestra al azar fluctúa de una llamada a otra. No uses cuantiles ni "
        "pares simétricos, y no corrijas la muestra después de sortearla.",
    ),
    en=(
        "A sample that is too perfect",
        "The mean of a random sample varies from call to call. Do not use quantiles or mirrored "
        "pairs, and do not adjust the sample after drawing it.",
    ),
)
DEPENDENT = Mistake(
    "dependent",
    es=("Valores que dependen unos de otros", "Sortea cada valor sin usar nada de los demás."),
    en=(
        "Values that depend on each other",
        "Draw each value without using any part of the others.",
    ),
)
SHARED_NOISE = Mistake(
    "shared_noise",
    es=("El mismo ruido en las dos clases", "Haz un sorteo distinto para cada clase."),
    en=("The same noise in both classes", "Make a separate draw for each class."),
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
    es=("Devuelve `y, X`", "Van primero los valores, `X`, y después las etiquetas, `y`."),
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
SUSPICIOUS = 0.02

LARGE = 10_000

# The results are random.
comparable = None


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


def check_distinct(values):
    # In float32, about 13 of 10,000 values repeat by chance.
    require(values.size - len(np.unique(values)) <= 10 + values.size / 100, REPEATED)


def signs_of_dependence(samples):
    """Exact p-values for `samples[call, class, point]`, from statistics that ignore the order."""
    calls, _, m = samples.shape
    means = samples.mean(axis=2)
    # Analysis of variance: a class's mean varies between calls as its own spread predicts.
    ratios = m * means.var(axis=0, ddof=1) / samples.var(axis=2, ddof=1).mean(axis=0)
    yield TOO_REGULAR, special.fdtr(calls - 1, calls * (m - 1), ratios).min()
    yield DEPENDENT, special.fdtrc(calls - 1, calls * (m - 1), ratios).min()
    correlation = np.corrcoef(means.T)[0, 1]
    p_value = special.betainc(calls / 2 - 1, 0.5, max(1 - correlation**2, 0))
    yield SHARED_NOISE if correlation > 0 else DEPENDENT, p_value


def patterned(samples):
    """Whether neighbours or partners move together. Any order is allowed, so this is no proof."""
    steps = np.diff(samples)
    if ((steps >= 0).all(axis=2) | (steps <= 0).all(axis=2)).any():
        return False
    z = (samples - samples.mean(axis=(0, 2), keepdims=True)) / samples.std(axis=(0, 2))[:, None]
    products = (z[..., 1:] * z[..., :-1], z[:, 0] * z[:, 1])
    return any(abs(product.mean()) * np.sqrt(product.size) > 4 for product in products)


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


@test_case(name=Text(es="Otros tamaños", en="Other sizes"), points=0.5, hidden=True)
def test_other_sizes(train_values):
    for m in (8, 333, 1, 250, 450, 650):
        check_layout(train_values, m)


@test_case(name=Text(es="Una muestra grande", en="A large sample"), points=1.5, hidden=True)
def test_large_sample(train_values):
    classes = drawn(train_values, LARGE)
    check_distributions(train_values, classes)
    for values in classes:
        check_distinct(values)


@test_case(name=Text(es="Valores independientes", en="Independent draws"), points=1, hidden=True)
def test_independence(train_values):
    m = 50
    samples = [drawn(train_values, m) for _ in range(24)]
    # Two mixtures of both classes would look too regular.
    require(not is_close(np.mean(samples, axis=(0, 2)), [14.5, 14.5], 0.5), MISALIGNED)
    for values in np.swapaxes(samples, 0, 1):
        check_fresh(values[-1], values[-2])
        check_distinct(values)
    # Most answers are cleared at once. A doubtful one is called more, and fails only on proof.
    for calls in (24, 48, 96, 192, 384):
        samples += [drawn(train_values, m) for _ in range(calls - len(samples))]
        doubtful = patterned(np.array(samples))
        for mistake, p_value in signs_of_dependence(np.array(samples)):
            require(p_value > FALSE_ALARM, mistake)
            doubtful |= p_value < SUSPICIOUS
        if not doubtful:
            return
