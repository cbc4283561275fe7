import functools

import solution
from common import LESSON_CLASSES, ROOT, VARIANCE, show_on_densities
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close, is_close, layer, numbers, require

OK_FORMAT = False
name = "bayes_boundary_1d"
points = 4

ONE_CROSSING = Mistake(
    "second_crossing",
    es=(
        "Falta el segundo cruce",
        "Con desviaciones distintas hay dos cruces. Uno puede estar muy lejos, en una cola: "
        "devuelve las dos soluciones de la ecuación.",
    ),
    en=(
        "The second crossing is missed",
        "With unequal deviations there are two crossings. One may be far out in a tail: return "
        "both solutions of the equation.",
    ),
)
EXTRA_CROSSING = Mistake(
    "extra_crossing",
    es=(
        "Sobran cruces",
        "Con desviaciones iguales hay un solo cruce, y si no, dos. Devuelve cada uno una vez. Si "
        "buscas en una rejilla, no cuentes los puntos donde las dos densidades son casi 0.",
    ),
    en=(
        "Too many crossings",
        "With equal deviations there is one crossing, and otherwise two. Return each once. If you "
        "search a grid, do not count points where both densities are nearly 0.",
    ),
)
NO_CROSSING = Mistake(
    "no_crossing",
    es=("Ningún cruce", "Dos normales distintas siempre se cruzan, y puede ser en cualquier `x`."),
    en=("No crossing", "Two different normals always cross, and it may be at any `x`."),
)
DESCENDING = Mistake(
    "descending",
    es=("Cruces sin ordenar", "Ordénalos de menor a mayor, sea cual sea la clase más ancha."),
    en=("Crossings out of order", "Sort them in ascending order, whichever class is the wider."),
)
MIDPOINT = Mistake(
    "midpoint",
    es=("Punto medio de las medias", "Solo es la frontera si las desviaciones son iguales."),
    en=("Midpoint of the means", "That is the boundary only when the deviations are equal."),
)
NO_LOGARITHM = Mistake(
    "no_logarithm",
    es=("Falta el término ln σ", "El factor 1/σ de cada densidad no se cancela si σ₁ ≠ σ₂."),
    en=("The ln σ term is missing", "Each density's factor 1/σ does not cancel when σ₁ ≠ σ₂."),
)
NOT_CROSSINGS = Mistake(
    "not_crossings",
    es=(
        "Ahí no se cruzan las densidades",
        "Evalúa las dos densidades en tus puntos: deben coincidir. Repasa los signos y el "
        "logaritmo natural o, si usas una rejilla, que su paso no supere 0.01.",
    ),
    en=(
        "The densities do not cross there",
        "Evaluate both densities at your points: they must agree. Check the signs and the natural "
        "logarithm or, if you use a grid, that its step is at most 0.01.",
    ),
)
FOUND = Text(es="Cruces devueltos: {count}.", en="Crossings returned: {count}.")

# An answer exactly 0.01 away passes, in float32 too.
TOLERANCE = 0.0101


def compare(result, expected, mistakes):
    found = numbers(result, (None,))
    count = FOUND.format(count=len(found))
    require(len(found), NO_CROSSING)
    if len(found) == 1 and len(expected) == 2:
        require(not any(is_close(found, x, 0.25) for x in expected), ONE_CROSSING, count)
    if not is_close(found, mistakes.get(LESSON_CLASSES, ()), TOLERANCE):
        require(len(found) <= len(expected), EXTRA_CROSSING, count)
    mistakes = {DESCENDING: expected[::-1], **mistakes}
    close(found, expected, TOLERANCE, mistakes=mistakes, otherwise=NOT_CROSSINGS)


@functools.cache
def outcomes(mean1, desv1, mean2, desv2):
    """The crossings, and what each known mistake gives instead."""
    crossings = functools.partial(solution.bayes_boundary_1d, mean1=mean1, mean2=mean2)
    return crossings(desv1=desv1, desv2=desv2), {
        LESSON_CLASSES: solution.bayes_boundary_1d(12, 1, 17, 2),
        MIDPOINT: (mean1 + mean2) / 2,
        VARIANCE: crossings(desv1=desv1**2, desv2=desv2**2),
        ROOT: crossings(desv1=desv1**0.5, desv2=desv2**0.5),
    }


def check(bayes_boundary_1d, *classes):
    compare(bayes_boundary_1d(*classes), *outcomes(*classes))


@test_case(name=Text(es="Las clases de la lección", en="The lesson's classes"), points=0.5)
def test_lesson(bayes_boundary_1d):
    found = numbers(bayes_boundary_1d(12, 1, 17, 2), (None,))
    expected = [6.7334, 13.93326]
    show_on_densities(
        Text(es="Tus cruces y los verdaderos", en="Your crossings and the true ones"),
        layer("rule", "context", Text(es="cruces verdaderos", en="true crossings"), expected),
        layer("rule", "student", Text(es="tus cruces", en="your crossings"), found[:10]),
    )
    mistakes = {
        MIDPOINT: 14.5,
        VARIANCE: [9.49061, 13.84272],
        ROOT: [-0.16842, 14.16842],
        NO_LOGARITHM: [7, 13.66667],
    }
    compare(found, expected, mistakes)


@test_case(name=Text(es="Desviaciones iguales", en="Equal deviations"), points=0.5)
def test_equal_deviations(bayes_boundary_1d):
    compare(bayes_boundary_1d(9, 3, 16.3, 3), [12.65], {LESSON_CLASSES: [6.7334, 13.93326]})


@test_case(name=Text(es="Otras clases", en="Other classes"), points=1, hidden=True)
def test_other_classes(bayes_boundary_1d):
    check(bayes_boundary_1d, -3.17, 0.43, -1.94, 0.79)
    check(bayes_boundary_1d, 158, 4, 171, 7)
    check(bayes_boundary_1d, 0.6, 5.5, 5.2, 6.5)


@test_case(
    name=Text(es="Las clases en cualquier posición", en="The classes in any position"),
    points=1,
    hidden=True,
)
def test_any_position(bayes_boundary_1d):
    check(bayes_boundary_1d, 1.37, 2.61, 4.83, 1.19)
    check(bayes_boundary_1d, 21.43, 1.57, 18.11, 3.23)
    check(bayes_boundary_1d, 0, 3, 0, 2)


@test_case(
    name=Text(es="Otras desviaciones iguales", en="Other equal deviations"), points=0.5, hidden=True
)
def test_other_equal_deviations(bayes_boundary_1d):
    check(bayes_boundary_1d, -38.27183, 1.7, -43.91427, 1.7)


@test_case(name=Text(es="Un cruce lejano", en="A distant crossing"), points=0.5, hidden=True)
def test_distant_crossing(bayes_boundary_1d):
    # Seven deviations out: past a careless search window, and far from underflow.
    check(bayes_boundary_1d, 2.99, 1.27, 2.51, 1.2)
