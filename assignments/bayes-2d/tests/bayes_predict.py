import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, same_labels
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "bayes_predict"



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


NO_DETERMINANT = Mistake(
    "no_determinant",
    es=(
        "Falta el determinante",
        "Cada densidad se divide por la ra\xedz del determinante de su covarianza. Ese factor solo se "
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


LABELS_FLIPPED = Mistake(
    "labels_flipped",
    es=("Etiquetas al rev\xe9s", "La etiqueta es 1 donde la clase 1 es la m\xe1s probable."),
    en=("Labels the wrong way round", "The label is 1 where class 1 is the more probable."),
    credit="slip",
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


@test_case(name=Text(es="La clase 0 es m\xe1s frecuente", en="Class 0 is commoner"), points=0.25)
def test_common_class(bayes_predict):
    same_labels(
        bayes_predict(POINTS, *EXAMPLE, 0.9),
        [0, 1, 0, 0, 0, 1, 0, 0, 0, 0],
        mistakes={
            PRIORS_IGNORED: [0, 1, 1, 0, 1, 1, 0, 1, 0, 1],
            PRIORS_SWAPPED: [1, 1, 1, 1, 1, 1, 0, 1, 1, 1],
        },
    )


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
