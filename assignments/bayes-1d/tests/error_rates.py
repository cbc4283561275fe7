from tarealab.checks import Mistake, Text, layer, numbers, parts, require, show
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close, is_close, parts
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "error_rates"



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
    es=("Errores intercambiados", "Primero va `e1`, el error de la clase 0, y despu\xe9s `e2`."),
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
    es=("Errores divididos por 2", "Cada error es una fracci\xf3n de su propia clase, no del total."),
    en=("Errors halved", "Each error is a fraction of its own class, not of the total."),
    credit="slip",
)


DENSITY = Mistake(
    "density",
    es=("Densidad en vez de \xe1rea", "Un error es un \xe1rea bajo la densidad, no su altura `pdf`."),
    en=("Density for area", "An error is an area under the density, not its height `pdf`."),
)


IMPRECISE = Mistake(
    "imprecise",
    es=("Falta precisi\xf3n", "Se pide una tolerancia de 1e-6: no redondees ni estimes con muestras."),
    en=("Not precise enough", "The tolerance is 1e-6: do not round, or estimate from samples."),
)


def compare(result, expected, mistakes=None):
    errors = parts(result, "e1", "e2")
    e1, e2 = expected
    mistakes = {PERCENTAGES: [100 * e1, 100 * e2], SWAPPED: [e2, e1], **(mistakes or {})}
    hint = {"otherwise": IMPRECISE} if is_close(errors, expected, 0.02) else {}
    close(errors, expected, what="(e1, e2)", mistakes=mistakes, **hint)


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
