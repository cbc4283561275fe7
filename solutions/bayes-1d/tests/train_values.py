from types import SimpleNamespace

import numpy as np
from common import CLASSES, ROOT, VARIANCE, by_class, show_on_densities
from otter.test_files import test_case
from scipy import special
from scipy.stats import norm

from tarealab.checks import Mistake, Text, drawn_from, fresh, histogram, require

OK_FORMAT = False
name = "train_values"
points = 4

SWAPPED = Mistake(
    "swapped",
    es=("Clases intercambiadas", "Los valores de `f1` llevan la etiqueta 0, y los de `f2`, la 1."),
    en=("Classes swapped", "The draws from `f1` take label 0, and those from `f2` label 1."),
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
    es=("Las colas no son las de una normal", "No recortes ni descartes los valores extremos."),
    en=("The tails are not a normal's", "Do not clip or discard the extreme values."),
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
CLASS = Text(es="la clase {k}", en="class {k}")

MIXTURE = SimpleNamespace(cdf=lambda x: (CLASSES[0].cdf(x) + CLASSES[1].cdf(x)) / 2)
MISTAKEN = (
    {SWAPPED: CLASSES[1], MISALIGNED: MIXTURE, ONE_DEVIATION: norm(12, 2)},
    {VARIANCE: norm(17, 4), ROOT: norm(17, 2**0.5), ONE_DEVIATION: norm(17, 1)},
)

FALSE_ALARM = 1e-9
SUSPICIOUS = 0.02


def check_distributions(classes):
    # Sorting X alone leaves two classes that meet and never overlap.
    require(not 0 <= classes[1].min() - classes[0].max() < 0.1, MISALIGNED)
    for k, values in enumerate(classes):
        drawn_from(values, CLASSES[k], what=CLASS.format(k=k), mistakes=MISTAKEN[k])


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


@test_case(name=Text(es="Otros tamaños", en="Other sizes"), points=0.5, hidden=True)
def test_other_sizes(train_values):
    for m in (1, 7, 333):
        by_class(train_values(m), m)


@test_case(name=Text(es="Una muestra grande", en="A large sample"), points=1.5, hidden=True)
def test_large_sample(train_values):
    classes = by_class(train_values(10_000), 10_000)
    for values in classes:
        check_distinct(values)
    check_distributions(classes)
    z = np.concatenate([(classes[0] - 12) / 1, (classes[1] - 17) / 2])
    # 52 are expected, and a right sample falls outside these bounds with probability under 1e-9.
    require(14 <= np.count_nonzero(np.abs(z) > 3.01) <= 102, TAILS)


@test_case(name=Text(es="Valores independientes", en="Independent draws"), points=1, hidden=True)
def test_independence(train_values):
    m = 50
    drawn = [by_class(train_values(m), m) for _ in range(24)]
    for values in np.swapaxes(drawn, 0, 1):
        fresh(values[-1], values[-2])
        check_distinct(values)
    # Most answers are cleared at once. A doubtful one is called more, and fails only on proof.
    for calls in (24, 48, 96, 192, 384):
        drawn += [by_class(train_values(m), m) for _ in range(calls - len(drawn))]
        samples = np.array(drawn)
        doubtful = patterned(samples)
        for mistake, p_value in signs_of_dependence(samples):
            require(p_value > FALSE_ALARM, mistake)
            doubtful |= p_value < SUSPICIOUS
        if not doubtful:
            return
