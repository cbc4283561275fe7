from tarealab.checks import Mistake
import numpy as np
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "gaussian_pdf"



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


NO_ROOT = Mistake(
    "determinant_root",
    es=(
        "Falta la ra\xedz del determinante",
        "Se divide por la ra\xedz cuadrada del determinante: con logaritmos, 1/2 por su logaritmo.",
    ),
    en=(
        "No root of the determinant",
        "Divide by the square root of the determinant: in logarithms, 1/2 times its logarithm.",
    ),
)


CONSTANT_FOR_2D = Mistake(
    "constant_for_2d",
    es=(
        "La constante solo vale para d = 2",
        "La constante lleva `(2\u03c0)^(d/2)`, donde `d` es el n\xfamero de columnas de `X`.",
    ),
    en=(
        "The constant holds only for d = 2",
        "The constant has `(2\u03c0)^(d/2)`, where `d` is the number of columns of `X`.",
    ),
    credit="slip",
)


CONSTANT_FOR_1D = Mistake(
    "constant_for_1d",
    es=("La constante de una dimensi\xf3n", "En `d` dimensiones, `2\u03c0` va elevado a `d/2`, no a 1/2."),
    en=("The constant of one dimension", "In `d` dimensions, `2\u03c0` is raised to `d/2`, not 1/2."),
    credit="slip",
)


LOGARITHM = Mistake(
    "log_density",
    es=("El logaritmo de la densidad", "Se pide la densidad: aplica `np.exp` al final."),
    en=("The log of the density", "The density itself is asked for: finish with `np.exp`."),
    credit="slip",
)


def check_literal(gaussian_pdf, X, mu, cov, expected, determinant, mistakes):
    got = gaussian_pdf(*(np.array(values, dtype=float) for values in (X, mu, cov)))
    close(got, expected, mistakes=rescaled(np.array(expected), len(mu), determinant) | mistakes)


def rescaled(density, d, determinant):
    """What the mistakes outside the exponent give."""
    return {
        CONSTANT_FOR_2D: density * (2 * np.pi) ** (d / 2 - 1),
        CONSTANT_FOR_1D: density * (2 * np.pi) ** ((d - 1) / 2),
        NO_DETERMINANT: density * determinant**0.5,
        NO_ROOT: density / determinant**0.5,
        LOGARITHM: np.log(density),
    }


@test_case(name=Text(es="Tres puntos del plano", en="Three points in the plane"), points=0.5)
def test_plane(gaussian_pdf):
    check_literal(
        gaussian_pdf,
        X=[[1, -1], [2, 0], [2, -2]],
        mu=[1, -1],
        cov=[[2, 0.8], [0.8, 1]],
        expected=[0.136474238, 0.081567425, 0.025152553],
        determinant=1.36,
        mistakes={
            CORRELATION_IGNORED: [0.11253954, 0.053159914, 0.053159914],
            NO_INVERSE: [0.136474238, 0.013682749, 0.067771101],
        },
    )


@test_case(name=Text(es="Dos puntos del espacio", en="Two points in space"), points=0.25)
def test_space(gaussian_pdf):
    check_literal(
        gaussian_pdf,
        X=[[0, 0, 0], [1, 0, -1]],
        mu=[0, 0.5, 0],
        cov=[[1, 0.3, 0], [0.3, 0.5, 0.1], [0, 0.1, 0.8]],
        expected=[0.082214051, 0.020607981],
        determinant=0.318,
        mistakes={
            CORRELATION_IGNORED: [0.078185565, 0.025383137],
            NO_INVERSE: [0.105772613, 0.047526699],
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
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
