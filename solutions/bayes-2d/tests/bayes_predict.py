from functools import cache

import numpy as np
import solution
from common import (
    CORRELATION_IGNORED,
    NO_DETERMINANT,
    PRIORS_IGNORED,
    PRIORS_SWAPPED,
    SHARED_COVARIANCE,
    classes,
    log_odds,
    mistaken_odds,
)
from otter.test_files import test_case
from scipy import special

from tarealab.checks import Mistake, Text, same_labels

OK_FORMAT = False
name = "bayes_predict"
points = 3

LABELS_FLIPPED = Mistake(
    "labels_flipped",
    es=("Etiquetas al revés", "La etiqueta es 1 donde la clase 1 es la más probable."),
    en=("Labels the wrong way round", "The label is 1 where class 1 is the more probable."),
    credit="slip",
)
OTHER_LABELS = Mistake(
    "other_labels",
    es=(
        "Etiquetas que no son 0 y 1",
        "Decides bien, pero la primera clase se llama 0, y la segunda, 1.",
    ),
    en=(
        "Labels other than 0 and 1",
        "You decide rightly, but the first class is called 0 and the second 1.",
    ),
    credit="slip",
)
POSTERIOR = Mistake(
    "posterior",
    es=(
        "Probabilidades en vez de etiquetas",
        "Falta decidir: devuelve 1 donde la clase 1 es la más probable, y 0 en el resto.",
    ),
    en=(
        "Probabilities in place of labels",
        "The decision is missing: return 1 where class 1 is the more probable, and 0 elsewhere.",
    ),
)
OTHER_AXIS = Mistake(
    "other_axis",
    es=(
        "No hay una etiqueta por fila",
        "Compara las dos clases en cada fila por separado: revisa el eje de `argmax`, o si sumas "
        "las densidades.",
    ),
    en=(
        "Not one label for each row",
        "Compare the two classes in each row by itself: check the axis of `argmax`, or whether "
        "you add up the densities.",
    ),
)
FIXED_THRESHOLD = Mistake(
    "fixed_threshold",
    es=(
        "Compara con un número fijo",
        "La densidad de una clase se compara con la de la otra, y la probabilidad a posteriori, "
        "con 1/2.",
    ),
    en=(
        "Compared with a fixed number",
        "One class's density is compared with the other's, and the posterior with 1/2.",
    ),
)

POINTS = np.array(
    [
        [0, 0],
        [3, 0],
        [1.2, -0.6],
        [1.5, 1],
        [2.5, 2.5],
        [-2, 2],
        [-2, -2],
        [0, -2.5],
        [0.9, 0],
        [3, 2],
    ]
)
EXAMPLE = classes([0, 0], [[1, 0.6], [0.6, 1]], [2, 0], [[3, -1], [-1, 2]])

# mu0, cov0, mu1, cov1 and, unless it is left to its default, prior0.
UNSEEN = {
    "hyperbola": ([0.9, -0.1], [[2.2, 0.7], [0.7, 1.1]], [-0.6, 0.4], [[0.7, -0.4], [-0.4, 1.7]]),
    "same mean": ([0.3, 0.2], [[3.4, -0.9], [-0.9, 2.8]], [0.3, 0.2], [[0.8, 0.35], [0.35, 0.6]]),
    "common": (
        [1.1, 0.5],
        [[1.2, 0.5], [0.5, 0.9]],
        [-0.8, -0.3],
        [[2.1, -0.6], [-0.6, 1.7]],
        0.83,
    ),
    "rare": ([-0.9, 0.8], [[0.9, -0.3], [-0.3, 0.7]], [1.4, -0.9], [[2.4, 0.7], [0.7, 1.9]], 0.04),
    "line": ([0.3, 1.2], [[1.7, 0.8], [0.8, 1.2]], [0.8, -0.5], [[1.7, 0.8], [0.8, 1.2]], 0.3),
    "far": ([31, -18], [[25, 9], [9, 16]], [24, -13], [[12, -7], [-7, 30]], 0.65),
}


@cache
def unseen(key):
    arguments = (*classes(*UNSEEN[key][:4]), *UNSEEN[key][4:])
    mu0, cov0, mu1, cov1 = arguments[:4]
    spread = np.sqrt(np.diag(cov0 + cov1) / 2)
    pool = (mu0 + mu1) / 2 + spread * np.random.default_rng(5).uniform(-3.5, 3.5, (20_000, 2))
    pool = pool[np.abs(log_odds(pool, *arguments)) > 2e-3]
    odds = log_odds(pool, *arguments)
    # Points from everywhere, those that only the exact boundary gets right, and some at each of
    # the odds where a mistaken one may run. None is a tie.
    rungs = [np.abs(odds - rung).argmin() for rung in np.linspace(-2.5, 2.5, 120)]
    X = np.vstack([pool[:100], pool[np.argsort(np.abs(odds))[:80]], pool[rungs]])
    return (X, *arguments), solution.bayes_predict(X, *arguments)


def check_unseen(bayes_predict, *keys):
    for key in keys:
        arguments, labels = unseen(key)
        same_labels(bayes_predict(*arguments), labels)


@test_case(name=Text(es="Clases igual de probables", en="Equally likely classes"), points=0.5)
def test_equal_priors(bayes_predict):
    same_labels(
        bayes_predict(POINTS, *EXAMPLE),
        [0, 1, 1, 0, 1, 1, 0, 1, 0, 1],
        mistakes={
            LABELS_FLIPPED: [1, 0, 0, 1, 0, 0, 1, 0, 1, 0],
            SHARED_COVARIANCE: [0, 1, 1, 1, 1, 0, 0, 0, 0, 1],
            CORRELATION_IGNORED: [0, 1, 0, 1, 1, 0, 0, 0, 0, 1],
            NO_DETERMINANT: [0, 1, 1, 1, 1, 1, 0, 1, 1, 1],
        },
    )


@test_case(name=Text(es="La clase 0 es más frecuente", en="Class 0 is commoner"), points=0.25)
def test_common_class(bayes_predict):
    same_labels(
        bayes_predict(POINTS, *EXAMPLE, 0.9),
        [0, 1, 0, 0, 0, 1, 0, 0, 0, 0],
        mistakes={
            PRIORS_IGNORED: [0, 1, 1, 0, 1, 1, 0, 1, 0, 1],
            PRIORS_SWAPPED: [1, 1, 1, 1, 1, 1, 0, 1, 1, 1],
        },
    )


@test_case(name=Text(es="Otras covarianzas", en="Other covariances"), points=0.75, hidden=True)
def test_covariances(bayes_predict):
    check_unseen(bayes_predict, "hyperbola", "same mean")


@test_case(name=Text(es="Otras probabilidades a priori", en="Other priors"), points=1, hidden=True)
def test_priors(bayes_predict):
    check_unseen(bayes_predict, "common", "rare", "line")


@test_case(
    name=Text(es="Otras escalas y tamaños", en="Other scales and sizes"), points=0.5, hidden=True
)
def test_scales(bayes_predict):
    check_unseen(bayes_predict, "far")
    (X, *arguments), labels = unseen("far")
    for label in (0, 1):
        same_labels(bayes_predict(X[labels == label][:2], *arguments), [label, label])


def mistaken(X, *problem):
    odds, prior0 = log_odds(X, *problem), problem[4]
    yield LABELS_FLIPPED, odds > 0
    for labels in ((-1, 1), (1, 2), (1, -1)):
        yield OTHER_LABELS, np.where(odds > 0, *labels)
    for mistake, other in mistaken_odds(*problem):
        yield mistake, lambda other=other: other(X) < 0
    densities = np.array([solution.gaussian_pdf(X, *problem[k : k + 2]) for k in (0, 2)])
    weights, posterior = densities.T * [prior0, 1 - prior0], special.expit([odds, -odds])
    for wrong in (*posterior, posterior.T, odds, -odds, weights.max(axis=1)):
        yield POSTERIOR, wrong
    for wrong in (
        weights.argmax(axis=0),
        weights.argmax(),
        weights.T.argmax(),
        weights.sum(0).argmax(),
    ):
        yield OTHER_AXIS, wrong
    for wrong in (
        densities[1] > 0.5,
        weights[:, 1] > 0.5,
        densities[0] < 0.5,
        posterior[1] > prior0,
    ):
        yield FIXED_THRESHOLD, wrong
