import itertools
from functools import partial

import numpy as np
import solution
from common import LESSON_CLASSES, MEAN_FOR_DEVIATION, ROOT, VARIANCE
from otter.test_files import test_case
from scipy.stats import norm

from tarealab.checks import Mistake, Text, close, is_close, parts

OK_FORMAT = False
name = "error_rates"
points = 3

PERCENTAGES = Mistake(
    "percentages",
    es=(
        "Porcentajes en vez de fracciones",
        "Devuelve valores entre 0 y 1: no multipliques por 100.",
    ),
    en=("Percentages for fractions", "Return values between 0 and 1: do not multiply by 100."),
    credit="slip",
)
SWAPPED = Mistake(
    "swapped",
    es=("Errores intercambiados", "Primero va `e1`, el error de la clase 0, y después `e2`."),
    en=("Errors swapped", "`e1`, the error of class 0, comes first, and then `e2`."),
    credit="slip",
)
WRONG_SIDE = Mistake(
    "wrong_side",
    es=(
        "El otro lado del umbral",
        "`e1` es siempre la masa de la clase 0 por encima del umbral, y `e2`, la de la clase 1 por "
        "debajo. `cdf` da la masa que queda por debajo.",
    ),
    en=(
        "The other side of the threshold",
        "`e1` is always class 0's mass above the threshold, and `e2` class 1's mass below it. "
        "`cdf` gives the mass below.",
    ),
    credit="slip",
)
HALVED = Mistake(
    "halved",
    es=("Errores divididos por 2", "Cada error es una fracción de su propia clase, no del total."),
    en=("Errors halved", "Each error is a fraction of its own class, not of the total."),
    credit="slip",
)
DENSITY = Mistake(
    "density",
    es=("Densidad en vez de área", "Un error es un área bajo la densidad, no su altura `pdf`."),
    en=("Density for area", "An error is an area under the density, not its height `pdf`."),
)
IMPRECISE = Mistake(
    "imprecise",
    es=("Falta precisión", "Se pide una tolerancia de 1e-6: no redondees ni estimes con muestras."),
    en=("Not precise enough", "The tolerance is 1e-6: do not round, or estimate from samples."),
)
OTHER_CLASS = Mistake(
    "other_class",
    es=(
        "Los parámetros de la otra clase",
        "`e1` usa `mean1` y `desv1`, y `e2` usa `mean2` y `desv2`.",
    ),
    en=(
        "The other class's parameters",
        "`e1` takes `mean1` and `desv1`, and `e2` takes `mean2` and `desv2`.",
    ),
    credit="slip",
)
NOT_STANDARDISED = Mistake(
    "not_standardised",
    es=(
        "Umbral mal estandarizado",
        "La normal estándar se evalúa en `(threshold - media) / desviación`, con esos paréntesis.",
    ),
    en=(
        "Threshold not standardised",
        "The standard normal is evaluated at `(threshold - mean) / deviation`, with those "
        "brackets.",
    ),
)
ERF_SCALE = Mistake(
    "erf_scale",
    es=("Falta el √2 de `erf`", "La función de distribución es `(1 + erf(z / sqrt(2))) / 2`."),
    en=("The √2 of `erf` is missing", "The distribution function is `(1 + erf(z / sqrt(2))) / 2`."),
    credit="slip",
)
TOTAL_ERROR = Mistake(
    "total_error",
    es=("Un solo error en vez de dos", "Devuelve `e1, e2` por separado, no su suma ni su media."),
    en=("One error in place of two", "Return `e1, e2` apart, and not their sum or their mean."),
)
CUT_TAILS = Mistake(
    "cut_tails",
    es=(
        "La integral no cubre toda la cola",
        "Integra hasta el infinito, o usa `cdf`: las clases pueden estar en cualquier lugar.",
    ),
    en=(
        "The integral misses part of the tail",
        "Integrate to infinity, or use `cdf`: the classes may be anywhere.",
    ),
)


def compare(result, expected, mistakes=None):
    errors = parts(result, "e1", "e2")
    e1, e2 = expected
    mistakes = {PERCENTAGES: [100 * e1, 100 * e2], SWAPPED: [e2, e1], **(mistakes or {})}
    hint = {"otherwise": IMPRECISE} if is_close(errors, expected, 0.02) else {}
    close(errors, expected, what="(e1, e2)", mistakes=mistakes, **hint)


def check(error_rates, *arguments):
    compare(error_rates(*arguments), solution.error_rates(*arguments))


@test_case(name=Text(es="Un umbral en 13.5", en="A threshold at 13.5"), points=0.5)
def test_lesson(error_rates):
    e1, e2 = 0.066807201, 0.040059157
    mistakes = {
        WRONG_SIDE: [1 - e1, e2],
        WRONG_SIDE.format(): [e1, 1 - e2],
        HALVED: [e1 / 2, e2 / 2],
        VARIANCE: [e1, 0.190786953],
        ROOT: [e1, 0.006664164],
        DENSITY: [0.129517596, 0.043138659],
    }
    compare(error_rates(13.5, 12, 1, 17, 2), [e1, e2], mistakes)


@test_case(name=Text(es="Otras clases", en="Other classes"), points=1.5, hidden=True)
def test_other_classes(error_rates):
    check(error_rates, 0, -1.3, 0.7, 2.1, 1.6)
    check(error_rates, 6.85, 4.4, 2.5, 7.2, 0.6)


@test_case(
    name=Text(es="Umbral y medias en cualquier orden", en="Threshold and means in any order"),
    points=1,
    hidden=True,
)
def test_any_order(error_rates):
    check(error_rates, 3.1, 5, 2, 1, 3)
    check(error_rates, -4.6, -3.2, 1.4, 0.9, 1.8)
    check(error_rates, 27.3, 20.5, 3.5, 24.1, 2.4)


def mistaken(threshold, mean1, desv1, mean2, desv2):
    rates = partial(solution.error_rates, threshold)
    e1, e2 = rates(mean1, desv1, mean2, desv2)
    yield LESSON_CLASSES, partial(rates, 12, 1, 17, 2)
    yield PERCENTAGES, (100 * e1, 100 * e2)
    yield PERCENTAGES, (round(100 * e1, 2), round(100 * e2, 2))
    yield SWAPPED, (e2, e1)
    yield HALVED, (e1 / 2, e2 / 2)
    for wrong in [(1 - e1, e2), (e1, 1 - e2), (1 - e1, 1 - e2), (min(e1, 1 - e1), min(e2, 1 - e2))]:
        yield WRONG_SIDE, wrong
    yield WRONG_SIDE, (e1, e2) if mean1 < mean2 else (1 - e1, 1 - e2)
    yield OTHER_CLASS, (e1, e2) if mean1 < mean2 else (1 - e2, 1 - e1)
    yield VARIANCE, partial(rates, mean1, desv1**2, mean2, desv2**2)
    yield ROOT, partial(rates, mean1, desv1**0.5, mean2, desv2**0.5)
    yield MEAN_FOR_DEVIATION, partial(rates, desv1, mean1, desv2, mean2)
    yield ERF_SCALE, partial(rates, mean1, desv1 / 2**0.5, mean2, desv2 / 2**0.5)
    means, deviations = (itertools.product(pair, pair) for pair in [(mean1, mean2), (desv1, desv2)])
    for (m1, m2), (d1, d2) in itertools.product(means, deviations):
        yield OTHER_CLASS, partial(rates, m1, d1, m2, d2)
    for one, other in [(0, 0), (mean1, mean2), (mean1 / desv1, mean2 / desv2)]:
        yield NOT_STANDARDISED, partial(rates, one, 1, other, 1)
    heights = norm.pdf(threshold, [mean1, mean2], [desv1, desv2])
    yield DENSITY, tuple(heights)
    yield DENSITY, (1 - heights[0], heights[1])
    yield TOTAL_ERROR, e1 + e2
    yield TOTAL_ERROR, (e1 + e2) / 2
    for low, high in [(5, 25), (0, 30), (0, np.inf), (0, 100)]:
        yield CUT_TAILS, (e1 - norm.sf(high, mean1, desv1), e2 - norm.cdf(low, mean2, desv2))
