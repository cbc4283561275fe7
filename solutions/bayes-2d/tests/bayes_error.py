from fractions import Fraction
from functools import cache, partial

import numpy as np
import solution
from common import (
    CORRELATION_IGNORED,
    PRIORS_IGNORED,
    PRIORS_SWAPPED,
    classes,
    log_odds,
    misreadings,
)
from otter.test_files import test_case
from scipy import special, stats

from tarealab.checks import Mistake, Text, close, is_close, numbers

OK_FORMAT = False
name = "bayes_error"
points = 3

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
        "El error de cada clase pesa según su probabilidad a priori. Si simulas tantos puntos de "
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
        "Las probabilidades a priori entran en la decisión y en el peso de cada clase. "
        "Si integras, la rejilla debe cubrir las dos clases, estén donde estén, y cada celda pesa "
        "su área. Si simulas, usa al menos 200 000 puntos. Devuelve una fracción entre 0 y 1.",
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
PERCENT = Mistake(
    "percent",
    es=(
        "Porcentaje en vez de fracción",
        "Devuelve un número entre 0 y 1: no multipliques por 100.",
    ),
    en=("Percentage for fraction", "Return a number between 0 and 1: do not multiply by 100."),
    credit="slip",
)
ONE_CLASS = Mistake(
    "one_class",
    es=(
        "Solo cuenta los fallos de una clase",
        "El error suma los de las dos: `prior0 * e0 + (1 - prior0) * e1`.",
    ),
    en=(
        "Only one class's mistakes are counted",
        "The error adds up those of both: `prior0 * e0 + (1 - prior0) * e1`.",
    ),
)
RULE_WITHOUT_PRIORS = Mistake(
    "rule_without_priors",
    es=(
        "Decide sin las probabilidades a priori",
        "Ponderas bien los fallos, pero el clasificador también necesita `prior0`: pásaselo.",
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
TWICE_WEIGHTED = Mistake(
    "twice_weighted",
    es=(
        "Pondera dos veces",
        "Si cada clase ya aparece según su probabilidad a priori, o el mínimo ya la lleva, no "
        "vuelvas a multiplicar ni a promediar.",
    ),
    en=(
        "Weighted twice",
        "If each class already turns up by its prior, or the minimum already holds it, do not "
        "multiply or average again.",
    ),
)
FIXED_WINDOW = Mistake(
    "fixed_window",
    es=(
        "Integra en una ventana fija",
        "Las clases pueden estar en cualquier lugar: ajusta la rejilla a sus medias y a sus "
        "desviaciones típicas.",
    ),
    en=(
        "Integrates over a fixed window",
        "The classes may be anywhere: fit the grid to their means and standard deviations.",
    ),
)
SMALL_WINDOW = Mistake(
    "small_window",
    es=(
        "La rejilla no cubre las clases",
        "Debe llegar a unas 5 desviaciones típicas (la raíz de la diagonal de `cov`) de cada "
        "media.",
    ),
    en=(
        "The grid does not cover the classes",
        "It must reach some 5 standard deviations (the root of the diagonal of `cov`) from each "
        "mean.",
    ),
)
NO_AREA = Mistake(
    "no_area",
    es=(
        "Una suma mal escalada",
        "El error de Bayes nunca pasa de 1/2. Si integras el mínimo, multiplica por el área de "
        "cada celda, `dx * dy`; si simulas, divide por el número de puntos.",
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
        "Una simulación demasiado pequeña",
        "Tu resultado varía de una llamada a otra más de lo que se admite. Usa al menos 200 000 "
        "puntos.",
    ),
    en=(
        "A simulation that is too small",
        "Your result varies from call to call by more than is allowed. Use at least 200,000 "
        "points.",
    ),
)

# mu0, cov0, mu1, cov1 and, unless it is left to its default, prior0.
# Every error is under 0.1, so even a simulation of 100,000 points has 5 standard errors to spare.
UNSEEN = {
    "crossed": ([0.7, -0.5], [[1.5, 1.2], [1.2, 1.3]], [-0.6, 1.1], [[0.9, -0.4], [-0.4, 1.6]]),
    "inside": ([3.9, 1.6], [[0.25, -0.1], [-0.1, 0.2]], [0.2, 0.1], [[5, 2], [2, 3.6]]),
    "apart": ([-5.5, 0.3], [[0.9, 0.2], [0.2, 1.1]], [5.8, -0.4], [[1.1, -0.3], [-0.3, 0.8]]),
    "rare": ([0.9, 0.8], [[2.4, 0.8], [0.8, 2.9]], [-0.2, 0.1], [[0.6, -0.35], [-0.35, 0.5]], 0.25),
    "alike": ([0.4, -0.2], [[1.2, 0.2], [0.2, 0.9]], [0.5, -0.1], [[1.3, 0.1], [0.1, 1]], 0.097),
    "wide": ([17, -15], [[14, 3], [3, 2]], [19, -18.5], [[11, -2], [-2, 3]], 0.6),
    "narrow": (
        [0.1, 0.05],
        [[0.05, 0.02], [0.02, 0.04]],
        [0.5, -0.3],
        [[0.08, -0.02], [-0.02, 0.03]],
    ),
}

# A result that is off by more than this is in doubt, and is asked for up to this many times.
DOUBT, MOST_CALLS = 0.002, 30


@cache
def unseen(key):
    problem = (*classes(*UNSEEN[key][:4]), *UNSEEN[key][4:])
    return problem, solution.bayes_error(*problem)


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


@test_case(name=Text(es="Otras covarianzas", en="Other covariances"), points=0.75, hidden=True)
def test_covariances(bayes_error):
    check(bayes_error, *unseen("inside"))
    check(bayes_error, *unseen("crossed"))


@test_case(name=Text(es="Otras probabilidades a priori", en="Other priors"), points=1, hidden=True)
def test_priors(bayes_error):
    check(bayes_error, *unseen("rare"))
    check(bayes_error, *unseen("alike"))


@test_case(
    name=Text(es="Clases lejanas, anchas o estrechas", en="Distant, wide or narrow classes"),
    points=0.5,
    hidden=True,
)
def test_scales(bayes_error):
    check(bayes_error, *unseen("wide"))
    check(bayes_error, *unseen("narrow"))
    check(bayes_error, *unseen("apart"))


def comparable(result, *_):
    """A percentage has a hundred times the error of its fraction."""
    value = float(numbers(result, ()))
    return [value / 100, 1] if value > 1 else [value, 0]


def mistaken(*problem):
    mu0, cov0, mu1, cov1, prior0 = problem
    right, priors = solution.bayes_error(*problem), np.array([prior0, 1 - prior0])
    # Each class as points of equal mass.
    standard = special.ndtri(stats.qmc.Sobol(2, seed=0).random(2**13))
    clouds = [mu + standard @ np.linalg.cholesky(cov).T for mu, cov in (problem[:2], problem[2:4])]

    def missed(prior=prior0):
        odds = [log_odds(cloud, *problem[:4], prior) for cloud in clouds]
        return np.array([odds[0] < 0, odds[1] > 0])

    def within(low, high):
        inside = ((low <= np.array(clouds)) & (np.array(clouds) <= high)).all(axis=2)
        return priors @ (missed() & inside).mean(axis=1)

    errors, even = missed().mean(axis=1), missed(0.5).mean(axis=1)
    yield ACCURACY, 1 - right
    yield PERCENT, 100 * right
    for mistake, other in misreadings(*problem):
        yield mistake, partial(solution.bayes_error, *other)
    yield PRIORS_IGNORED, even.sum()
    yield UNWEIGHTED, errors.mean()
    yield UNWEIGHTED, errors.sum()
    yield RULE_WITHOUT_PRIORS, priors @ even
    yield WEIGHTS_SWAPPED, priors[::-1] @ errors
    yield TWICE_WEIGHTED, priors**2 @ errors
    for wrong in (*errors, *(priors * errors)):
        yield ONE_CLASS, wrong
    for reach in (3, 4, 5, 6, 8, 10):
        yield FIXED_WINDOW, partial(within, -reach, reach)
    means, variances = np.array([mu0, mu1]), np.array([np.diag(cov0), np.diag(cov1)])
    spreads = [k * spread for k in (1, 2, 3) for spread in (variances**0.5, variances.max() ** 0.5)]
    for reach in (1, 2, 3, 4, 5, *spreads, *(k * variances for k in (3, 4, 5, 6))):
        yield (
            SMALL_WINDOW,
            partial(within, (means - reach).min(axis=0), (means + reach).max(axis=0)),
        )
