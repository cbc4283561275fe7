"""What the questions on two normal classes share."""

import numpy as np

from tarealab.checks import Mistake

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
)
SHARED_COVARIANCE = Mistake(
    "shared_covariance",
    es=(
        "Una sola covarianza para las dos clases",
        "Cada clase tiene la suya: usa `cov0` con `mu0` y `cov1` con `mu1`, sin promediarlas.",
    ),
    en=(
        "One covariance for both classes",
        "Each class has its own: use `cov0` with `mu0` and `cov1` with `mu1`, without pooling.",
    ),
)
CORRELATION_IGNORED = Mistake(
    "correlation_ignored",
    es=(
        "No tiene en cuenta la correlación",
        "Usa la matriz de covarianza entera, no solo su diagonal: las coordenadas no son "
        "independientes.",
    ),
    en=(
        "Correlation ignored",
        "Use the whole covariance matrix, not only its diagonal: the coordinates are not "
        "independent.",
    ),
)
NO_DETERMINANT = Mistake(
    "no_determinant",
    es=(
        "Falta el determinante",
        "Cada densidad se divide por la raíz del determinante de su covarianza. Ese factor solo se "
        "cancela entre dos clases si sus determinantes son iguales.",
    ),
    en=(
        "Determinant left out",
        "Each density is divided by the root of its covariance's determinant. That factor cancels "
        "between two classes only if their determinants are equal.",
    ),
)


def classes(mu0, cov0, mu1, cov1):
    """The four parameters as float arrays."""
    return tuple(np.array(values, dtype=float) for values in (mu0, cov0, mu1, cov1))


def log_odds(X, mu0, cov0, mu1, cov1, prior0=0.5):
    """log P(class 0 | x) - log P(class 1 | x) at each row."""

    def log_density(mu, cov):
        squared_distance = np.einsum("ij,ij->i", (X - mu) @ np.linalg.inv(cov), X - mu)
        return -(squared_distance + np.log(np.linalg.det(cov))) / 2

    return np.log(prior0 / (1 - prior0)) + log_density(mu0, cov0) - log_density(mu1, cov1)


def misreadings(mu0, cov0, mu1, cov1, prior0=0.5):
    """For each usual mistake, the parameters of the problem that it really solves."""
    pooled = (cov0 + cov1) / 2
    # Leaving the determinants out has the same effect as changing the priors.
    odds = prior0 / (1 - prior0) * np.sqrt(np.linalg.det(cov0) / np.linalg.det(cov1))
    return {
        PRIORS_IGNORED: (mu0, cov0, mu1, cov1, 0.5),
        PRIORS_SWAPPED: (mu0, cov0, mu1, cov1, 1 - prior0),
        SHARED_COVARIANCE: (mu0, pooled, mu1, pooled, prior0),
        CORRELATION_IGNORED: (mu0, cov0 * np.eye(2), mu1, cov1 * np.eye(2), prior0),
        NO_DETERMINANT: (mu0, cov0, mu1, cov1, odds / (1 + odds)),
    }
