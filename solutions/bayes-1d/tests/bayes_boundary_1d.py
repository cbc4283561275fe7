import numpy as np
import solution
from common import LESSON_CLASSES, ROOT, VARIANCE, show_on_densities
from otter.test_files import test_case

from tarealab.checks import Failure, Mistake, Text, close, is_close, layer, numbers, require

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
    credit="slip",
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
    vague=True,
)
LOGARITHM_SIGN = Mistake(
    "logarithm_sign",
    es=(
        "El término ln σ con el signo cambiado",
        "Al pasarlo todo a un lado, ln σ₁ lleva el mismo signo que (x - μ₁)². Revisa si el "
        "cociente σ₁/σ₂ está al revés.",
    ),
    en=(
        "The ln σ term has the wrong sign",
        "With everything on one side, ln σ₁ has the same sign as (x - μ₁)². Check whether the "
        "ratio σ₁/σ₂ is upside down.",
    ),
    credit="slip",
)
LOGARITHM_FACTOR = Mistake(
    "logarithm_factor",
    es=(
        "Un factor 2 en el término ln σ",
        "Si multiplicas la ecuación por 2, o por 2σ₁²σ₂², multiplica también el logaritmo. Y ln "
        "σ² es 2 ln σ.",
    ),
    en=(
        "A wrong factor on the ln σ term",
        "If you multiply the equation by 2, or by 2σ₁²σ₂², multiply the logarithm too. And ln σ² "
        "is 2 ln σ.",
    ),
    credit="slip",
)
LOG_BASE = Mistake(
    "log_base",
    es=("Logaritmo en otra base", "La exponencial se deshace con el logaritmo natural, `np.log`."),
    en=(
        "Logarithm in another base",
        "What undoes the exponential is the natural logarithm, `np.log`.",
    ),
    credit="slip",
)
LINEAR_TERM = Mistake(
    "linear_term",
    es=(
        "El coeficiente de x",
        "Al desarrollar (x - μ)² sale -2μx: revisa su signo y su factor 2, también en el `-b` de "
        "la fórmula.",
    ),
    en=(
        "The coefficient of x",
        "Expanding (x - μ)² gives -2μx: check its sign and its factor of 2, and the `-b` of the "
        "formula too.",
    ),
)
CONSTANT_TERM = Mistake(
    "constant_term",
    es=(
        "El término independiente",
        "Lleva μ₁²/σ₁² - μ₂²/σ₂², con el mismo orden de la resta que en los otros coeficientes.",
    ),
    en=(
        "The constant term",
        "It holds μ₁²/σ₁² - μ₂²/σ₂², subtracted in the same order as in the other coefficients.",
    ),
)
QUADRATIC_FORMULA = Mistake(
    "quadratic_formula",
    es=(
        "La fórmula de la ecuación de segundo grado",
        "Es `(-b ± sqrt(b**2 - 4*a*c)) / (2*a)`. Revisa el discriminante y los paréntesis del "
        "denominador.",
    ),
    en=(
        "The quadratic formula",
        "It is `(-b ± sqrt(b**2 - 4*a*c)) / (2*a)`. Check the discriminant, and the brackets of "
        "the denominator.",
    ),
)
COEFFICIENT_ORDER = Mistake(
    "coefficient_order",
    es=(
        "Coeficientes en orden inverso",
        "`np.roots` los espera del grado mayor al menor: `[a, b, c]`.",
    ),
    en=(
        "Coefficients in reverse order",
        "`np.roots` expects them from the highest degree down: `[a, b, c]`.",
    ),
    credit="slip",
)
CROSSED_DEVIATIONS = Mistake(
    "crossed_deviations",
    es=(
        "Cada media con la desviación de la otra clase",
        "`mean1` va con `desv1`, y `mean2`, con `desv2`.",
    ),
    en=(
        "Each mean with the other class's deviation",
        "`mean1` goes with `desv1`, and `mean2` with `desv2`.",
    ),
    credit="slip",
)
EQUAL_DEVIATIONS = Mistake(
    "equal_deviations",
    es=(
        "Falla con desviaciones iguales",
        "Entonces el coeficiente de x² es 0 y la ecuación es de primer grado: trata ese caso "
        "aparte, sin dividir por él.",
    ),
    en=(
        "Fails for equal deviations",
        "The coefficient of x² is then 0 and the equation is linear: treat that case apart, "
        "without dividing by it.",
    ),
)
SEARCH_RANGE = Mistake(
    "search_range",
    es=(
        "Solo busca en un intervalo",
        "Encuentras los cruces cercanos, pero uno puede caer en cualquier `x`, lejos de las "
        "medias. Resuelve la ecuación, o amplía mucho la búsqueda.",
    ),
    en=(
        "Searches one interval only",
        "You find the nearby crossings, but one may lie at any `x`, far from the means. Solve the "
        "equation, or search much wider.",
    ),
)
IMPRECISE = Mistake(
    "imprecise",
    es=(
        "Cruces poco precisos",
        "Están cerca, pero a más de 0.01. No los redondees y, si usas una rejilla, afínala.",
    ),
    en=(
        "Crossings not precise enough",
        "They are close, but over 0.01 away. Do not round them and, if you use a grid, make it "
        "finer.",
    ),
)
FOUND = Text(es="Cruces devueltos: {count}.", en="Crossings returned: {count}.")

# An answer exactly 0.01 away passes, in float32 too.
TOLERANCE = 0.0101


def compare(result, expected, mistakes=None):
    found = numbers(result, (None,))
    count = FOUND.format(count=len(found))
    require(len(found), NO_CROSSING)
    require(len(found) >= len(expected), ONE_CROSSING, count)
    require(len(found) <= len(expected), EXTRA_CROSSING, count)
    near = found if is_close(found, expected, 0.25) else expected
    mistakes = {DESCENDING: expected[::-1], **(mistakes or {}), IMPRECISE: near}
    close(found, expected, TOLERANCE, mistakes=mistakes, otherwise=NOT_CROSSINGS)


def check(bayes_boundary_1d, *classes):
    compare(bayes_boundary_1d(*classes), solution.bayes_boundary_1d(*classes))


def check_equal(bayes_boundary_1d, mean1, mean2, desv):
    try:
        compare(bayes_boundary_1d(mean1, desv, mean2, desv), [(mean1 + mean2) / 2])
    except Failure as failure:
        if failure.mistake.code == "not_finite" or isinstance(failure, ZeroDivisionError):
            raise failure.renamed(EQUAL_DEVIATIONS) from None
        raise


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
    check_equal(bayes_boundary_1d, 9, 16.3, 3)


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
    check_equal(bayes_boundary_1d, -38.27183, -43.91427, 1.7)


@test_case(name=Text(es="Un cruce lejano", en="A distant crossing"), points=0.5, hidden=True)
def test_distant_crossing(bayes_boundary_1d):
    # Seven deviations out: past a careless search window, and far from underflow.
    check(bayes_boundary_1d, 2.99, 1.27, 2.51, 1.2)


def mistaken(mean1, desv1, mean2, desv2):
    crossings, log = solution.bayes_boundary_1d, np.log(desv1 / desv2)
    right = crossings(mean1, desv1, mean2, desv2)

    def terms(power=2):
        one, other = desv1**-power, desv2**-power
        return one - other, -2 * (mean1 * one - mean2 * other), mean1**2 * one - mean2**2 * other

    def roots(*coefficients):
        """With equal deviations, an answer may well take another route."""
        found = np.sort(np.roots(coefficients))
        return (
            right
            if desv1 == desv2 and len(found) == 1 and is_close(found, right)
            else (found if desv1 != desv2 and np.isreal(found).all() else ...)
        )

    a, b, c = terms()
    yield LESSON_CLASSES, crossings(12, 1, 17, 2)
    yield MIDPOINT, (mean1 + mean2) / 2
    for step in (-1, 1 if a > 0 else -1, -1 if a > 0 else 1):
        yield DESCENDING, right[::step]
    yield VARIANCE, crossings(mean1, desv1**2, mean2, desv2**2)
    yield VARIANCE, roots(*np.add(terms(4), [0, 0, 2 * log]))
    for factor in (1, 2):
        yield ROOT, roots(*np.add(terms(1), [0, 0, factor * log]))
    yield CROSSED_DEVIATIONS, crossings(mean1, desv2, mean2, desv1)
    yield NO_LOGARITHM, roots(a, b, c)
    yield NO_LOGARITHM, (mean1 * desv2 + mean2 * desv1) / (desv1 + desv2)
    yield LOGARITHM_SIGN, roots(a, b, c - 2 * log)
    for factor in (1, 4, 1 / (desv1 * desv2) ** 2, 2 / (desv1 * desv2) ** 2):
        yield LOGARITHM_FACTOR, roots(a, b, c + factor * log)
    for base in (2, 10):
        yield LOG_BASE, roots(a, b, c + 2 * log / np.log(base))
    for factor in (-1, 0.5, 2):
        yield LINEAR_TERM, roots(a, factor * b, c + 2 * log)
    for other in (-c + 2 * log, -c - 2 * log, -b / 2 + 2 * log):
        yield CONSTANT_TERM, roots(a, b, other)
    c += 2 * log
    yield COEFFICIENT_ORDER, roots(c, b, a)
    # `/ 2 * a` depends on the multiple of the equation that was solved.
    scales = [(a * k) ** 2 for k in (1, 0.5, (desv1 * desv2) ** 2)]
    for wrong in (*(right * scale for scale in [2, *scales]), roots(a, b, -c), roots(a, b, c / 4)):
        yield QUADRATIC_FORMULA, wrong if a else ...
    low, high = sorted([mean1, mean2])
    reaches = [k * max(desv1, desv2) for k in (3, 4, 5, 6)] + [5, 10, 20]
    windows = [(5, 25), (0, 30), (-50, 50), (-100, 100), *((low - r, high + r) for r in reaches)]
    for start, stop in windows:
        yield SEARCH_RANGE, right[(start <= right) & (right <= stop)]
