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
    misreadings,
)
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, same_labels

OK_FORMAT = False
name = "bayes_predict"
points = 3

LABELS_FLIPPED = Mistake(
    "labels_flipped",
    es=("Etiquetas al revés", "La etiqueta es 1 donde la clase 1 es la más probable."),
    en=("Labels the wrong way round", "The label is 1 where class 1 is the more probable."),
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
    margin = np.abs(log_odds(pool, *arguments))
    pool, margin = pool[margin > 2e-3], margin[margin > 2e-3]
    # Points from everywhere, and those that only the exact boundary gets right. None is a tie.
    X = np.vstack([pool[:200], pool[np.argsort(margin)[:100]]])
    labels = solution.bayes_predict(X, *arguments)
    mistakes = {
        mistake: solution.bayes_predict(X, *problem)
        for mistake, problem in misreadings(*arguments).items()
    }
    return (X, *arguments), labels, mistakes | {LABELS_FLIPPED: 1 - labels}


def check_unseen(bayes_predict, *keys):
    for key in keys:
        arguments, labels, mistakes = unseen(key)
        same_labels(bayes_predict(*arguments), labels, mistakes=mistakes)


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


@test_case(name=Text(es="La clase 0 es más frecuente", en="Class 0 is commoner"), points=0.5)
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


@test_case(
    name=Text(es="Otras probabilidades a priori", en="Other priors"), points=0.75, hidden=True
)
def test_priors(bayes_predict):
    check_unseen(bayes_predict, "common", "rare", "line")


@test_case(
    name=Text(es="Otras escalas y tamaños", en="Other scales and sizes"), points=0.5, hidden=True
)
def test_scales(bayes_predict):
    check_unseen(bayes_predict, "far")
    (X, *arguments), labels, _ = unseen("far")
    for label in (0, 1):
        same_labels(bayes_predict(X[labels == label][:2], *arguments), [label, label])
