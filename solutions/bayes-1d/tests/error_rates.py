import functools

import numpy as np
import solution
from common import LESSON_CLASSES, ROOT, VARIANCE
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close, is_close, parts, require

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
)
SWAPPED = Mistake(
    "swapped",
    es=("Errores intercambiados", "Primero va `e1`, el error de la clase 0, y después `e2`."),
    en=("Errors swapped", "`e1`, the error of class 0, comes first, and then `e2`."),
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
)
HALVED = Mistake(
    "halved",
    es=("Errores divididos por 2", "Cada error es una fracción de su propia clase, no del total."),
    en=("Errors halved", "Each error is a fraction of its own class, not of the total."),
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


def compare(result, expected, mistakes):
    errors = parts(result, "e1", "e2")
    if is_close(errors, expected):
        return
    e1, e2 = expected
    require(not is_close(errors, [100 * e1, 100 * e2], 0.01), PERCENTAGES)
    for flipped in ([1 - e1, e2], [e1, 1 - e2], [1 - e1, 1 - e2]):
        require(not is_close(errors, flipped), WRONG_SIDE)
    mistakes = {SWAPPED: [e2, e1], HALVED: [e1 / 2, e2 / 2], **mistakes}
    hint = {"otherwise": IMPRECISE} if is_close(errors, expected, 0.005) else {}
    close(errors, expected, what="(e1, e2)", mistakes=mistakes, **hint)


@functools.cache
def outcomes(threshold, mean1, desv1, mean2, desv2):
    """The errors, and what each known mistake gives instead."""
    rates = functools.partial(solution.error_rates, threshold)
    return np.array(rates(mean1, desv1, mean2, desv2)), {
        LESSON_CLASSES: rates(12, 1, 17, 2),
        VARIANCE: rates(mean1, desv1**2, mean2, desv2**2),
        ROOT: rates(mean1, desv1**0.5, mean2, desv2**0.5),
    }


def check(error_rates, *arguments):
    compare(error_rates(*arguments), *outcomes(*arguments))


@test_case(name=Text(es="Un umbral en 13.5", en="A threshold at 13.5"), points=0.5)
def test_lesson(error_rates):
    mistakes = {
        VARIANCE: [0.066807201, 0.190786953],
        ROOT: [0.066807201, 0.006664164],
        DENSITY: [0.129517596, 0.043138659],
    }
    compare(error_rates(13.5, 12, 1, 17, 2), [0.066807201, 0.040059157], mistakes)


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
