import numpy as np
from tarealab.checks import Mistake
from fractions import Fraction
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close, is_close, numbers
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "bayes_error"



PRIORS_IGNORED = Mistake(
    "priors_ignored",
    es=(
        "No usa las probabilidades a priori",
        "Multiplica la densidad de la clase 0 por `prior0`, y la de la clase 1 por `1 - prior0`.",
    ),
    en=(
        "Priors ignored",
        "Multiply the density of class 0 by `prior0`, and that of class 1 by `1 - prior0`.",
    ),
)


PRIORS_SWAPPED = Mistake(
    "priors_swapped",
    es=(
        "Probabilidades a priori intercambiadas",
        "`prior0` es la probabilidad de la clase 0; la de la clase 1 es `1 - prior0`.",
    ),
    en=("Priors swapped", "`prior0` is the probability of class 0; class 1 has `1 - prior0`."),
    credit="slip",
)


CORRELATION_IGNORED = Mistake(
    "correlation_ignored",
    es=(
        "No tiene en cuenta la correlaci\xf3n",
        "Usa la matriz de covarianza entera, no solo su diagonal: las coordenadas no son "
        "independientes.",
    ),
    en=(
        "Correlation ignored",
        "Use the whole covariance matrix, not only its diagonal: the coordinates are not "
        "independent.",
    ),
)


def classes(mu0, cov0, mu1, cov1):
    """The four parameters as float arrays."""
    return tuple(np.array(values, dtype=float) for values in (mu0, cov0, mu1, cov1))


TOLERANCE = 0.005


ACCURACY = Mistake(
    "accuracy_for_error",
    es=("La exactitud en lugar del error", "Se pide la probabilidad de fallar, no la de acertar."),
    en=("Accuracy for error", "The probability of being wrong is asked for, not of being right."),
    credit="slip",
)


UNWEIGHTED = Mistake(
    "unweighted_errors",
    es=(
        "Errores sin ponderar",
        "El error de cada clase pesa seg\xfan su probabilidad a priori. Si simulas tantos puntos de "
        "una clase como de la otra, pondera los fallos: `prior0 * e0 + (1 - prior0) * e1`.",
    ),
    en=(
        "Errors not weighted",
        "Each class's error counts in proportion to its prior. If you simulate as many points of "
        "one class as of the other, weight the mistakes: `prior0 * e0 + (1 - prior0) * e1`.",
    ),
)


IMPRECISE = Mistake(
    "error_value",
    es=(
        "Error de Bayes incorrecto o impreciso",
        "Las probabilidades a priori entran en la decisi\xf3n y en el peso de cada clase. "
        "Si integras, la rejilla debe cubrir las dos clases, est\xe9n donde est\xe9n, y cada celda pesa "
        "su \xe1rea. Si simulas, usa al menos 200 000 puntos. Devuelve una fracci\xf3n entre 0 y 1.",
    ),
    en=(
        "Bayes error wrong or imprecise",
        "The priors enter both the decision and each class's weight. "
        "If you integrate, the grid must cover both classes, wherever they are, and each cell "
        "counts by its area. If you simulate, use at least 200,000 points. Return a fraction "
        "between 0 and 1.",
    ),
    vague=True,
)


RULE_WITHOUT_PRIORS = Mistake(
    "rule_without_priors",
    es=(
        "Decide sin las probabilidades a priori",
        "Ponderas bien los fallos, pero el clasificador tambi\xe9n necesita `prior0`: p\xe1saselo.",
    ),
    en=(
        "The decision leaves out the priors",
        "You weight the mistakes rightly, but the classifier needs `prior0` too: pass it on.",
    ),
)


WEIGHTS_SWAPPED = Mistake(
    "weights_swapped",
    es=(
        "Pesos intercambiados",
        "Los fallos de la clase 0 pesan `prior0`, y los de la clase 1, `1 - prior0`.",
    ),
    en=("Weights swapped", "Class 0's mistakes count by `prior0`, and class 1's by `1 - prior0`."),
    credit="slip",
)


NO_AREA = Mistake(
    "no_area",
    es=(
        "Una suma mal escalada",
        "El error de Bayes nunca pasa de 1/2. Si integras el m\xednimo, multiplica por el \xe1rea de "
        "cada celda, `dx * dy`; si simulas, divide por el n\xfamero de puntos.",
    ),
    en=(
        "A sum that is wrongly scaled",
        "The Bayes error is never over 1/2. If you integrate the minimum, multiply by the area of "
        "each cell, `dx * dy`; if you simulate, divide by the number of points.",
    ),
)


FEW_POINTS = Mistake(
    "few_points",
    es=(
        "Una simulaci\xf3n demasiado peque\xf1a",
        "Tu resultado var\xeda de una llamada a otra m\xe1s de lo que se admite. Usa al menos 200 000 "
        "puntos.",
    ),
    en=(
        "A simulation that is too small",
        "Your result varies from call to call by more than is allowed. Use at least 200,000 "
        "points.",
    ),
)


DOUBT, MOST_CALLS = 0.002, 30


def check(bayes_error, problem, error, mistakes=None):
    """A small simulation could pass by luck, so a doubtful result must hold when repeated."""
    results = [float(numbers(bayes_error(*problem), ()))]
    while len(results) < MOST_CALLS and is_in_doubt(results, error):
        results.append(float(numbers(bayes_error(*problem), ())))
    worst = max(results, key=lambda result: abs(result - error))
    is_a_sum = worst > 0.5 and not is_close(worst / 100, error, TOLERANCE)
    otherwise = NO_AREA if is_a_sum else FEW_POINTS if np.ptp(results) > DOUBT else IMPRECISE
    close(worst, error, TOLERANCE, mistakes=mistakes, otherwise=otherwise)


def is_in_doubt(results, error):
    misses = np.abs(np.subtract(results, error))
    if misses.max() > TOLERANCE:
        # It has failed. One more call tells a noisy result from a wrong one.
        return len(results) == 1 and misses.max() < 0.08
    # A count out of a few thousand is a simple fraction, however near it lands.
    is_a_count = (
        misses[0] > 5e-4 and float(Fraction(results[0]).limit_denominator(5000)) == results[0]
    )
    if is_a_count and len(results) < 5:
        return True
    if len(results) > 1 and np.ptp(results) == 0:
        return False
    # A large simulation may be a little off every time, and yet too steady to leave the tolerance.
    is_steady = len(results) > 3 and misses.mean() + 5 * np.std(results, ddof=1) < TOLERANCE
    return misses.mean() > DOUBT and not is_steady


@test_case(name=Text(es="El problema `separated`", en="The `separated` problem"), points=0.25)
def test_separated(bayes_error):
    problem = classes([1, 1], [[1, 0], [0, 1]], [-1, -1], [[1, -0.5], [-0.5, 1]])
    mistakes = {ACCURACY: 0.95266, CORRELATION_IGNORED: 0.07865, UNWEIGHTED: 0.09468}
    check(bayes_error, problem, 0.04734, mistakes)


@test_case(name=Text(es="Probabilidades a priori distintas", en="Unequal priors"), points=0.5)
def test_unequal_priors(bayes_error):
    problem = classes([0, 0], [[0.5, 0.2], [0.2, 0.5]], [2, 0], [[3, -1], [-1, 2]])
    # At this prior the mistakes are far enough apart for a simulation to tell them.
    mistakes = {ACCURACY: 0.94288, PRIORS_IGNORED: 0.13142, PRIORS_SWAPPED: 0.11237}
    mistakes |= {UNWEIGHTED: 0.16495, RULE_WITHOUT_PRIORS: 0.09091, WEIGHTS_SWAPPED: 0.27278}
    check(bayes_error, (*problem, 0.85), 0.05712, mistakes)


SIGNATURES = {
    'sample': 'sample(n0, n1, mu0, cov0, mu1, cov1)',
    'gaussian_pdf': 'gaussian_pdf(X, mu, cov)',
    'bayes_predict': 'bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5)',
    'bayes_boundary_2d': 'bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4))',
    'bayes_error': 'bayes_error(mu0, cov0, mu1, cov1, prior0=0.5)',
    'compare_classifiers': 'compare_classifiers(X_train, y_train, X_test, y_test)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': ['gaussian_pdf'], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
