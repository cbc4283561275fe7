from functools import cache

import solution
from common import (
    CORRELATION_IGNORED,
    PRIORS_IGNORED,
    PRIORS_SWAPPED,
    SHARED_COVARIANCE,
    classes,
    misreadings,
)
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close, numbers

OK_FORMAT = False
name = "bayes_error"
points = 3

TOLERANCE = 0.005

ACCURACY = Mistake(
    "accuracy_for_error",
    es=("La exactitud en lugar del error", "Se pide la probabilidad de fallar, no la de acertar."),
    en=("Accuracy for error", "The probability of being wrong is asked for, not of being right."),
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
        "Si integras, la malla debe cubrir las dos clases, estén donde estén, y cada celda pesa "
        "su área. Si simulas, usa al menos 500 000 puntos. Devuelve una fracción entre 0 y 1.",
    ),
    en=(
        "Bayes error wrong or imprecise",
        "The priors enter both the decision and each class's weight. "
        "If you integrate, the grid must cover both classes, wherever they are, and each cell "
        "counts by its area. If you simulate, use at least 500,000 points. Return a fraction "
        "between 0 and 1.",
    ),
)

# mu0, cov0, mu1, cov1 and, unless it is left to its default, prior0.
# Every error is under 0.1, so even a simulation of 100,000 points has 5 standard errors to spare.
UNSEEN = {
    "crossed": ([0.7, -0.5], [[1.5, 1.2], [1.2, 1.3]], [-0.6, 1.1], [[0.9, -0.4], [-0.4, 1.6]]),
    "same mean": ([0.2, 0.1], [[0.25, -0.1], [-0.1, 0.2]], [0.2, 0.1], [[5, 2], [2, 3.6]]),
    "line": ([-1.1, 0.6], [[1.4, 0.9], [0.9, 1.1]], [0, -0.3], [[1.4, 0.9], [0.9, 1.1]], 0.78),
    "common": (
        [1.3, -0.2],
        [[2.6, -0.9], [-0.9, 1.8]],
        [-0.9, -0.4],
        [[0.5, 0.25], [0.25, 0.6]],
        0.85,
    ),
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


@cache
def unseen(*keys):
    problems = [(*classes(*UNSEEN[key][:4]), *UNSEEN[key][4:]) for key in keys]
    errors = [solution.bayes_error(*problem) for problem in problems]
    mistakes = {
        mistake: [solution.bayes_error(*misreadings(*problem)[mistake]) for problem in problems]
        for mistake in (PRIORS_IGNORED, PRIORS_SWAPPED, SHARED_COVARIANCE, CORRELATION_IGNORED)
    }
    return problems, errors, {ACCURACY: [1 - error for error in errors], **mistakes}


def check(bayes_error, problems, errors, mistakes, what=None):
    # All at once, because a single number often matches some mistake by coincidence.
    got = [numbers(bayes_error(*problem), ()) for problem in problems]
    close(got, errors, TOLERANCE, what=what, mistakes=mistakes, otherwise=IMPRECISE)


@test_case(name=Text(es="El problema `separated`", en="The `separated` problem"), points=0.5)
def test_separated(bayes_error):
    close(
        bayes_error(*classes([1, 1], [[1, 0], [0, 1]], [-1, -1], [[1, -0.5], [-0.5, 1]])),
        0.04734,
        TOLERANCE,
        mistakes={ACCURACY: 0.95266, CORRELATION_IGNORED: 0.07865, UNWEIGHTED: 0.09468},
        otherwise=IMPRECISE,
    )


@test_case(name=Text(es="Probabilidades a priori distintas", en="Unequal priors"), points=0.5)
def test_unequal_priors(bayes_error):
    problem = classes([0, 0], [[0.5, 0.2], [0.2, 0.5]], [2, 0], [[3, -1], [-1, 2]])
    check(
        bayes_error,
        [(*problem, 0.9), (*problem, 0.1)],
        [0.04086, 0.08925],
        mistakes={
            ACCURACY: [0.95914, 0.91075],
            PRIORS_IGNORED: [0.13142, 0.13142],
            PRIORS_SWAPPED: [0.08925, 0.04086],
            UNWEIGHTED: [0.1783, 0.3246],
        },
        what=Text(es="los errores con prior0 = 0.9 y 0.1", en="the errors at prior0 = 0.9 and 0.1"),
    )


@test_case(name=Text(es="Otras covarianzas", en="Other covariances"), points=0.75, hidden=True)
def test_covariances(bayes_error):
    check(bayes_error, *unseen("crossed", "same mean"))


@test_case(
    name=Text(es="Otras probabilidades a priori", en="Other priors"), points=0.75, hidden=True
)
def test_priors(bayes_error):
    check(bayes_error, *unseen("rare", "common", "line", "alike"))


@test_case(
    name=Text(es="Clases lejanas, anchas o estrechas", en="Distant, wide or narrow classes"),
    points=0.5,
    hidden=True,
)
def test_scales(bayes_error):
    problems, errors, _ = unseen("wide", "narrow")
    # The usual mistakes give too similar errors here to be told apart.
    check(bayes_error, problems, errors, mistakes=None)
