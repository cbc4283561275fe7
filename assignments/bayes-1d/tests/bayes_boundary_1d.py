import functools
import numpy as np
from scipy.stats import norm
from tarealab.checks import Mistake, Text, layer, numbers, parts, require, show
from otter.test_files import test_case
from tarealab.checks import Failure, Mistake, Text, close, is_close, layer, numbers, require
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "bayes_boundary_1d"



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


@functools.cache
def density_layers():
    x = np.linspace(5, 25, 101)
    label = Text(es="densidades verdaderas", en="true densities")
    return [layer("line", "truth", "" if k else label, x, f.pdf(x)) for k, f in enumerate(CLASSES)]


def show_on_densities(title, *layers):
    show(title, (5, 25, 0, 0.5), *density_layers(), *layers)


ONE_CROSSING = Mistake(
    "second_crossing",
    es=(
        "Falta el segundo cruce",
        "Con desviaciones distintas hay dos cruces. Uno puede estar muy lejos, en una cola: "
        "devuelve las dos soluciones de la ecuaci\xf3n.",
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
    es=("Ning\xfan cruce", "Dos normales distintas siempre se cruzan, y puede ser en cualquier `x`."),
    en=("No crossing", "Two different normals always cross, and it may be at any `x`."),
)


DESCENDING = Mistake(
    "descending",
    es=("Cruces sin ordenar", "Ord\xe9nalos de menor a mayor, sea cual sea la clase m\xe1s ancha."),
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
    es=("Falta el t\xe9rmino ln \u03c3", "El factor 1/\u03c3 de cada densidad no se cancela si \u03c3\u2081 \u2260 \u03c3\u2082."),
    en=("The ln \u03c3 term is missing", "Each density's factor 1/\u03c3 does not cancel when \u03c3\u2081 \u2260 \u03c3\u2082."),
)


NOT_CROSSINGS = Mistake(
    "not_crossings",
    es=(
        "Ah\xed no se cruzan las densidades",
        "Eval\xfaa las dos densidades en tus puntos: deben coincidir. Repasa los signos y el "
        "logaritmo natural o, si usas una rejilla, que su paso no supere 0.01.",
    ),
    en=(
        "The densities do not cross there",
        "Evaluate both densities at your points: they must agree. Check the signs and the natural "
        "logarithm or, if you use a grid, that its step is at most 0.01.",
    ),
    vague=True,
)


EQUAL_DEVIATIONS = Mistake(
    "equal_deviations",
    es=(
        "Falla con desviaciones iguales",
        "Entonces el coeficiente de x\xb2 es 0 y la ecuaci\xf3n es de primer grado: trata ese caso "
        "aparte, sin dividir por \xe9l.",
    ),
    en=(
        "Fails for equal deviations",
        "The coefficient of x\xb2 is then 0 and the equation is linear: treat that case apart, "
        "without dividing by it.",
    ),
)


IMPRECISE = Mistake(
    "imprecise",
    es=(
        "Cruces poco precisos",
        "Est\xe1n cerca, pero a m\xe1s de 0.01. No los redondees y, si usas una rejilla, af\xednala.",
    ),
    en=(
        "Crossings not precise enough",
        "They are close, but over 0.01 away. Do not round them and, if you use a grid, make it "
        "finer.",
    ),
)


FOUND = Text(es="Cruces devueltos: {count}.", en="Crossings returned: {count}.")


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


def check_equal(bayes_boundary_1d, mean1, mean2, desv):
    try:
        compare(bayes_boundary_1d(mean1, desv, mean2, desv), [(mean1 + mean2) / 2])
    except Failure as failure:
        if failure.mistake.code == "not_finite" or isinstance(failure, ZeroDivisionError):
            raise failure.renamed(EQUAL_DEVIATIONS) from None
        raise


@test_case(name=Text(es="Las clases de la lecci\xf3n", en="The lesson's classes"), points=0.5)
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
