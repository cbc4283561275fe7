import numpy as np
from tarealab.checks import Mistake
from functools import cache, cached_property, partial
from otter.test_files import test_case
from tarealab.checks import Likeness, Mistake, Text, numbers, on_curve, unlabelled, zero_curve
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "bayes_boundary_2d"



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


ONE_BRANCH = Mistake(
    "one_branch",
    es=(
        "Falta una rama",
        "Una hip\xe9rbola tiene dos ramas. Junta todos los tramos que devuelve `contour`, o conserva "
        "las dos ra\xedces de la ecuaci\xf3n y todos los cambios de signo.",
    ),
    en=(
        "A branch is missing",
        "A hyperbola has two branches. Join all the pieces that `contour` returns, or keep both "
        "roots of the equation and every change of sign.",
    ),
)


AXES_SWAPPED = Mistake(
    "axes_swapped",
    es=(
        "Coordenadas intercambiadas",
        "Cada fila es `(x, y)`. En una rejilla de `np.meshgrid`, el primer \xedndice recorre la `y`.",
    ),
    en=(
        "Coordinates swapped",
        "Each row is `(x, y)`. On a grid from `np.meshgrid`, the first index runs over `y`.",
    ),
    credit="slip",
)


LIMITS = Mistake(
    "limits",
    es=(
        "No busca en la ventana pedida",
        "Ning\xfan punto cae en la ventana. Construye la rejilla con `limits`, cuyo orden es "
        "`(xmin, xmax, ymin, ymax)`.",
    ),
    en=(
        "Does not search the given window",
        "No point falls in the window. Build the grid from `limits`, whose order is "
        "`(xmin, xmax, ymin, ymax)`.",
    ),
)


WINDOW = (-4, 4, -4, 4)


@cache
def conic(a, b, c, d, e, f, limits=WINDOW):
    """The curve a x\xb2 + b xy + c y\xb2 + d x + e y + f = 0."""

    def height(points):
        x, y = points.T
        return a * x**2 + b * x * y + c * y**2 + d * x + e * y + f

    return zero_curve(height, limits)


def mirrored(curve):
    return [branch[:, ::-1] for branch in curve]


def check(got, curve, limits, **options):
    on_curve(got, curve, limits, near=0.1, cover=0.25, branch_missed=ONE_BRANCH, **options)


@test_case(name=Text(es="Una recta", en="A straight line"), points=0.25)
def test_line(bayes_boundary_2d):
    line = conic(0, 0, 0, 0.5, 1, -0.25)
    check(
        bayes_boundary_2d(*classes([1, 1], [[2, 1], [1, 1]], [-1, -0.5], [[2, 1], [1, 1]])),
        line,
        WINDOW,
        mistakes={
            CORRELATION_IGNORED: conic(0, 0, 0, 1, 1.5, -0.375),
            AXES_SWAPPED: mirrored(line),
        },
        title=Text(es="Covarianzas iguales: una recta", en="Equal covariances: a straight line"),
    )


@test_case(name=Text(es="Una hip\xe9rbola", en="A hyperbola"), points=0.5)
def test_hyperbola(bayes_boundary_2d):
    problem = classes([-0.7, 0], [[2, 0.6], [0.6, 1]], [0.8, 0.3], [[0.6, -0.3], [-0.3, 2]])
    hyperbola = conic(0.596, 0.6361, -0.3395, -1.9494, -0.1223, 0.3212)
    check(
        bayes_boundary_2d(*problem),
        hyperbola,
        WINDOW,
        mistakes={
            SHARED_COVARIANCE: conic(0, 0, 0, -1.144, -0.0856, 0.07),
            CORRELATION_IGNORED: conic(0.5833, 0, -0.25, -1.6833, -0.15, 0.1779),
            NO_DETERMINANT: conic(0.596, 0.6361, -0.3395, -1.9494, -0.1223, 0.5164),
            AXES_SWAPPED: mirrored(hyperbola),
        },
        title=Text(es="Una hip\xe9rbola con sus dos ramas", en="A hyperbola with both its branches"),
    )


@test_case(
    name=Text(es="Una elipse, con prior0 = 0.75", en="An ellipse, at prior0 = 0.75"), points=0.25
)
def test_ellipse(bayes_boundary_2d):
    problem = classes([0.3, 0.2], [[0.6, -0.2], [-0.2, 0.5]], [-0.4, 0], [[3, 0.6], [0.6, 2.6]])
    ellipse = partial(conic, -0.7868, -0.8499, -0.9522, 0.8706, 0.66)
    check(
        bayes_boundary_2d(*problem, 0.75),
        ellipse(2.6247),
        WINDOW,
        mistakes={
            PRIORS_IGNORED: ellipse(1.5261),
            PRIORS_SWAPPED: ellipse(0.4275),
            NO_DETERMINANT: ellipse(0.9477),
            SHARED_COVARIANCE: conic(0, 0, 0, 0.38, 0.08, 1.1096),
            CORRELATION_IGNORED: conic(-0.6667, 0, -0.8077, 0.6333, 0.4, 2.6393),
        },
        title=Text(
            es="Probabilidades a priori distintas: prior0 = 0.75",
            en="Unequal priors: prior0 = 0.75",
        ),
    )


@test_case(name=Text(es="Otra ventana", en="Another window"), points=0.25)
def test_window(bayes_boundary_2d):
    problem = classes([10, -7], [[1, 0], [0, 1]], [12, -8], [[2, 0.5], [0.5, 3]])
    limits = (7, 16, -11, -5)
    arc = partial(conic, -0.23913, -0.08696, -0.32609, 3.04348, -3.17391, limits=limits)
    check(
        bayes_boundary_2d(*problem, 0.5, limits),
        arc(-16.5819),
        limits,
        mistakes={LIMITS: [], NO_DETERMINANT: arc(-17.4565)},
        title=Text(es=f"Otra ventana: limits = {limits}", en=f"Another window: limits = {limits}"),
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
