"""What the questions on two normal classes share."""

import numpy as np
from scipy import stats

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
    credit="slip",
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
NO_INVERSE = Mistake(
    "no_inverse",
    es=(
        "Covarianza sin invertir",
        "En el exponente va la matriz inversa, `np.linalg.inv(cov)`: ni `cov` ni `1 / cov`.",
    ),
    en=(
        "Covariance not inverted",
        "The exponent takes the inverse matrix, `np.linalg.inv(cov)`: not `cov`, nor `1 / cov`.",
    ),
)
NO_HALF = Mistake(
    "no_half",
    es=(
        "Falta el 1/2 del exponente",
        "El exponente de la densidad es -1/2 por la forma cuadrática.",
    ),
    en=(
        "The exponent's 1/2 is missing",
        "The density's exponent is -1/2 times the quadratic form.",
    ),
)
NO_ROOT = Mistake(
    "determinant_root",
    es=(
        "Falta la raíz del determinante",
        "Se divide por la raíz cuadrada del determinante: con logaritmos, 1/2 por su logaritmo.",
    ),
    en=(
        "No root of the determinant",
        "Divide by the square root of the determinant: in logarithms, 1/2 times its logarithm.",
    ),
)
DETERMINANT_SIDE = Mistake(
    "determinant_side",
    es=(
        "El determinante multiplica en vez de dividir",
        "Va en el denominador: revisa los paréntesis o, con logaritmos, el signo de su término.",
    ),
    en=(
        "The determinant multiplies, where it should divide",
        "It goes in the denominator: check the brackets or, in logarithms, the sign of its term.",
    ),
)
ONE_PRIOR = Mistake(
    "one_prior",
    es=(
        "Solo una clase lleva su probabilidad a priori",
        "La clase 1 también tiene la suya: multiplica su densidad por `1 - prior0`.",
    ),
    en=(
        "Only one class has its prior",
        "Class 1 has one too: multiply its density by `1 - prior0`.",
    ),
)
PRIORS_MISUSED = Mistake(
    "priors_misused",
    es=(
        "Las probabilidades a priori entran de otra forma",
        "Multiplican a las densidades. Si tomas logaritmos, se suma el logaritmo de cada una, "
        "entero.",
    ),
    en=(
        "The priors enter in another way",
        "They multiply the densities. If you take logarithms, the logarithm of each is added, in "
        "full.",
    ),
)
LOG_BASE = Mistake(
    "log_base",
    es=("Logaritmo en otra base", "Todos los logaritmos son naturales: `np.log`."),
    en=("Logarithm in another base", "All the logarithms are natural ones: `np.log`."),
    credit="slip",
)
NEAREST_MEAN = Mistake(
    "nearest_mean",
    es=(
        "No usa las covarianzas",
        "Elegir la media más cercana solo vale con nubes redondas e iguales. Compara las "
        "densidades, cada una con su covarianza.",
    ),
    en=(
        "The covariances are not used",
        "Choosing the nearer mean is right only for equal, round clouds. Compare the densities, "
        "each with its covariance.",
    ),
)
COVARIANCES_SWAPPED = Mistake(
    "covariances_swapped",
    es=("Covarianzas intercambiadas", "`cov0` va con `mu0`, y `cov1`, con `mu1`."),
    en=("Covariances swapped", "`cov0` goes with `mu0`, and `cov1` with `mu1`."),
    credit="slip",
)
QUADRATIC_SIGN = Mistake(
    "quadratic_sign",
    es=(
        "Las formas cuadráticas con el signo cambiado",
        "Cuanto más lejos de su media, menos probable es una clase: su forma cuadrática va "
        "restando.",
    ),
    en=(
        "The quadratic forms have the wrong sign",
        "The farther from its mean, the less probable a class is: its quadratic form is "
        "subtracted.",
    ),
)


def classes(mu0, cov0, mu1, cov1):
    """The four parameters as float arrays."""
    return tuple(np.array(values, dtype=float) for values in (mu0, cov0, mu1, cov1))


def log_odds(X, mu0, cov0, mu1, cov1, prior0=0.5, *, priors=None, roots=1, half=0.5, invert=None):
    """log P(class 0 | x) - log P(class 1 | x) at each row. The options each get one term wrong."""

    def log_density(mu, cov):
        centred = X - mu
        squared_distance = np.einsum("ij,ij->i", centred @ (invert or np.linalg.inv)(cov), centred)
        return -half * squared_distance - roots * np.log(np.linalg.det(cov)) / 2

    priors = np.log(prior0 / (1 - prior0)) if priors is None else priors
    return priors + log_density(mu0, cov0) - log_density(mu1, cov1)


def misreadings(mu0, cov0, mu1, cov1, prior0=0.5):
    """Each usual mistake, and the parameters of the problem that it really solves."""
    yield PRIORS_IGNORED, (mu0, cov0, mu1, cov1, 0.5)
    yield PRIORS_SWAPPED, (mu0, cov0, mu1, cov1, 1 - prior0)
    for shared in ((cov0 + cov1) / 2, cov0, cov1, prior0 * cov0 + (1 - prior0) * cov1):
        yield SHARED_COVARIANCE, (mu0, shared, mu1, shared, prior0)
    yield COVARIANCES_SWAPPED, (mu0, cov1, mu1, cov0, prior0)
    yield CORRELATION_IGNORED, (mu0, cov0 * np.eye(2), mu1, cov1 * np.eye(2), prior0)
    for prior in (0.5, prior0):
        yield NEAREST_MEAN, (mu0, np.eye(2), mu1, np.eye(2), prior)


def mistaken_odds(*problem):
    """Each usual mistake, and the function of some points whose sign it decides by."""
    mu0, cov0, mu1, cov1, prior0 = problem
    log_priors = np.log(prior0 / (1 - prior0))

    def odds(problem=problem, **wrong):
        return lambda X: log_odds(X, *problem, **wrong)

    def log_densities(X):
        return [stats.multivariate_normal(*each).logpdf(X) for each in (problem[:2], problem[2:4])]

    yield from ((mistake, odds(other)) for mistake, other in misreadings(*problem))
    yield NO_DETERMINANT, odds(roots=0)
    yield NO_DETERMINANT, odds(roots=0, half=1)
    yield NO_DETERMINANT, odds(roots=0, priors=0)
    yield NO_ROOT, odds(roots=2)
    yield DETERMINANT_SIDE, odds(roots=-1)
    yield NO_HALF, odds(half=1)
    yield QUADRATIC_SIGN, odds(half=-0.5)
    yield NO_INVERSE, odds(invert=np.asarray)
    for prior1 in (0.5, 1):
        yield ONE_PRIOR, odds(priors=np.log(prior0 / prior1))
    for priors in (2 * prior0 - 1, prior0 / (1 - prior0), log_priors / 2, 2 * log_priors):
        yield PRIORS_MISUSED, odds(priors=priors)
    yield PRIORS_MISUSED, lambda X: np.dot([prior0, prior0 - 1], log_densities(X))
    yield PRIORS_MISUSED, lambda X: np.dot([1, -1], np.exp(log_densities(X))) + 2 * prior0 - 1
    for base in np.log([2, 10]):
        yield LOG_BASE, odds(priors=log_priors / base)
        yield LOG_BASE, odds(priors=log_priors / base, roots=1 / base)
