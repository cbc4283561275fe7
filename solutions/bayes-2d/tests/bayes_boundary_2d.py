from functools import cache, cached_property, partial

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
from scipy.spatial import cKDTree

from tarealab.checks import Likeness, Mistake, Text, numbers, on_curve, unlabelled, zero_curve

OK_FORMAT = False
name = "bayes_boundary_2d"
points = 5

ONE_BRANCH = Mistake(
    "one_branch",
    es=(
        "Falta una rama",
        "Una hipérbola tiene dos ramas. Junta todos los tramos que devuelve `contour`, o conserva "
        "las dos raíces de la ecuación y todos los cambios de signo.",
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
        "Cada fila es `(x, y)`. En una rejilla de `np.meshgrid`, el primer índice recorre la `y`.",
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
        "Ningún punto cae en la ventana. Construye la rejilla con `limits`, cuyo orden es "
        "`(xmin, xmax, ymin, ymax)`.",
    ),
    en=(
        "Does not search the given window",
        "No point falls in the window. Build the grid from `limits`, whose order is "
        "`(xmin, xmax, ymin, ymax)`.",
    ),
)
LINE_MISSED = Mistake(
    "line_missed",
    es=(
        "No encuentra una recta vertical u horizontal",
        "Una recta vertical no se puede escribir como `y = f(x)`, ni una horizontal como "
        "`x = f(y)`. Busca la frontera en las dos direcciones.",
    ),
    en=(
        "A vertical or horizontal line is missed",
        "A vertical line cannot be written as `y = f(x)`, nor a horizontal one as `x = f(y)`. "
        "Search for the boundary in both directions.",
    ),
)
REGION = Mistake(
    "region",
    es=(
        "Una región en vez de su borde",
        "Devuelves todos los puntos de una clase. La frontera son solo aquellos donde cambia el "
        "signo entre vecinos.",
    ),
    en=(
        "A region in place of its edge",
        "You return all the points of one class. The boundary is only those where the sign "
        "changes between neighbours.",
    ),
)
INDICES = Mistake(
    "indices",
    es=(
        "Índices en vez de coordenadas",
        "Convierte cada posición de la rejilla en su punto `(x, y)`, o pasa `xx` e `yy` a "
        "`contour`.",
    ),
    en=(
        "Indices for coordinates",
        "Turn each position in the grid into its point `(x, y)`, or pass `xx` and `yy` to "
        "`contour`.",
    ),
    credit="slip",
)
TRANSPOSED = Mistake(
    "transposed",
    es=(
        "Una fila por coordenada",
        "El resultado es un solo array `(k, 2)`, con un punto en cada fila: usa `np.column_stack`.",
    ),
    en=(
        "One row for each coordinate",
        "The result is a single array `(k, 2)`, with a point in each row: use `np.column_stack`.",
    ),
    credit="slip",
)
COARSE = Mistake(
    "coarse",
    es=(
        "Puntos cerca de la curva, pero no lo bastante",
        "Rondan la curva verdadera, algunos a más de 0.1. Usa una rejilla fina y busca dónde "
        "cambia el signo: una rejilla gruesa, o una banda como `abs(g) < eps`, se queda lejos.",
    ),
    en=(
        "Points near the curve, but not near enough",
        "They follow the true curve, but some are over 0.1 from it. Use a fine grid and look for "
        "where the sign changes: a coarse grid, or a band such as `abs(g) < eps`, stays too far "
        "off.",
    ),
)
OTHER_LEVEL = Mistake(
    "other_level",
    es=(
        "Otra curva de nivel",
        "La frontera es el nivel 0 de `g`, o el nivel 1/2 de la probabilidad a posteriori.",
    ),
    en=("Another contour level", "The boundary is level 0 of `g`, or level 1/2 of the posterior."),
)
NO_POINTS = Mistake(
    "no_points",
    es=(
        "Nunca encuentra ningún punto",
        "En una rejilla, `g` casi nunca vale exactamente 0: busca dónde cambia de signo. Y lee "
        "`limits` como `(xmin, xmax, ymin, ymax)`.",
    ),
    en=(
        "No point is ever found",
        "On a grid, `g` is hardly ever exactly 0: look for where it changes sign. And read "
        "`limits` as `(xmin, xmax, ymin, ymax)`.",
    ),
)

WINDOW = (-4, 4, -4, 4)

# mu0, cov0, mu1, cov1 and, unless they are left to their defaults, prior0 and limits.
# No line runs along the nodes of a round grid, where a change of sign would be a tie.
UNSEEN = {
    "steep": (
        [-1.13, 0.71],
        [[1.3, -0.7], [-0.7, 1.6]],
        [0.94, -0.22],
        [[1.3, -0.7], [-0.7, 1.6]],
        0.17,
    ),
    "vertical": ([-0.63, 0.4], [[1.3, 0], [0, 1.9]], [1.8774, 0.4], [[1.3, 0], [0, 1.9]]),
    "horizontal": ([0.3, 0.41], [[1.6, 0], [0, 1.1]], [0.3, -1.8874], [[1.6, 0], [0, 1.1]]),
    "ellipse": ([-0.3, 0.2], [[3.4, -0.9], [-0.9, 2.8]], [0.3, -0.4], [[0.8, 0.35], [0.35, 0.6]]),
    "parabola": ([-0.7, 0.3], [[1.4, 0], [0, 0.6]], [1.1, -0.2], [[1.4, 0], [0, 2.3]]),
    "sideways": ([0.9, -0.1], [[2.2, 0.7], [0.7, 1.1]], [-0.6, 0.4], [[0.7, -0.4], [-0.4, 1.7]]),
    "upright": ([0.2, -0.9], [[0.9, 0.2], [0.2, 2.6]], [-0.1, 0.6], [[2.1, -0.3], [-0.3, 0.6]]),
    "common": (
        [1.1, 0.5],
        [[1.2, 0.5], [0.5, 0.9]],
        [-0.8, -0.3],
        [[2.1, -0.6], [-0.6, 1.7]],
        0.88,
    ),
    "rare": (
        [-0.9, 0.8],
        [[0.45, -0.15], [-0.15, 0.35]],
        [0.2, -0.1],
        [[2.4, 0.7], [0.7, 1.9]],
        0.075,
    ),
    "far from the origin": (
        *([33.6, -22.8], [[1.9, 0.7], [0.7, 1.1]], [35.2, -23.7], [[0.8, -0.3], [-0.3, 1.5]]),
        *(0.5, (30, 39.5, -26.5, -20.9)),
    ),
    "far from the means": (
        *([0.5, -0.4], [[6, 1], [1, 9]], [-0.8, 0.9], [[7.5, -1], [-1, 5]]),
        *(0.4, (-14, -8, -9, 0.5)),
    ),
    "out of view": (
        *([-0.3, 0.2], [[3.4, -0.9], [-0.9, 2.8]], [0.3, -0.4], [[0.8, 0.35], [0.35, 0.6]]),
        *(0.5, (-7, -3, -1, 5)),
    ),
    "no boundary": ([0.2, 0.1], [[2, 0.3], [0.3, 1.8]], [-0.2, 0.3], [[1.2, -0.2], [-0.2, 1]], 0.9),
}


@cache
def conic(a, b, c, d, e, f, limits=WINDOW):
    """The curve a x² + b xy + c y² + d x + e y + f = 0."""

    def height(points):
        x, y = points.T
        return a * x**2 + b * x * y + c * y**2 + d * x + e * y + f

    return zero_curve(height, limits)


@cache
def unseen(key):
    arguments = (*classes(*UNSEEN[key][:4]), *UNSEEN[key][4:])
    limits = arguments[5] if len(arguments) > 5 else WINDOW
    return arguments, zero_curve(lambda X: log_odds(X, *arguments[:5]), limits), limits


def mirrored(curve):
    return [branch[:, ::-1] for branch in curve]


def check_unseen(bayes_boundary_2d, *keys, no_points=None):
    for key in keys:
        arguments, curve, limits = unseen(key)
        check(bayes_boundary_2d(*arguments), curve, limits, mistakes=no_points and {no_points: []})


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


@test_case(name=Text(es="Una hipérbola", en="A hyperbola"), points=0.5)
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
        title=Text(es="Una hipérbola con sus dos ramas", en="A hyperbola with both its branches"),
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


@test_case(
    name=Text(es="Rectas en cualquier dirección", en="Lines in any direction"),
    points=0.75,
    hidden=True,
)
def test_lines(bayes_boundary_2d):
    check_unseen(bayes_boundary_2d, "vertical", "horizontal", no_points=LINE_MISSED)
    check_unseen(bayes_boundary_2d, "steep")


@test_case(
    name=Text(es="Una elipse y una parábola", en="An ellipse and a parabola"),
    points=0.5,
    hidden=True,
)
def test_conics(bayes_boundary_2d):
    check_unseen(bayes_boundary_2d, "ellipse", "parabola")


@test_case(name=Text(es="Otras hipérbolas", en="Other hyperbolas"), points=0.75, hidden=True)
def test_hyperbolas(bayes_boundary_2d):
    check_unseen(bayes_boundary_2d, "upright", "sideways")


@test_case(name=Text(es="Otras probabilidades a priori", en="Other priors"), points=1, hidden=True)
def test_priors(bayes_boundary_2d):
    check_unseen(bayes_boundary_2d, "common", "rare")


@test_case(name=Text(es="Otras ventanas", en="Other windows"), points=0.5, hidden=True)
def test_windows(bayes_boundary_2d):
    check_unseen(bayes_boundary_2d, "far from the origin", "far from the means", no_points=LIMITS)


@test_case(
    name=Text(es="La frontera, a la vista o no", en="A boundary in view or not"),
    points=0.25,
    hidden=True,
)
def test_empty(bayes_boundary_2d):
    # The ellipse keeps these points from an answer that is always empty.
    check_unseen(bayes_boundary_2d, "out of view", "no boundary", "ellipse")


class Trace(Likeness):
    """The points of a result that are in the window, if it has the form that was asked for."""

    def __init__(self, points, limits, near=0.15, is_transposed=False):
        low, high = np.reshape(limits, (2, 2)).T
        self.points = points[((low - 1e-6 <= points) & (points <= high + 1e-6)).all(axis=1)]
        self.near, self.is_transposed = near, is_transposed
        self.are_indices = len(points) and points.min() >= 0 and points.max() > 40

    @cached_property
    def tree(self):
        # Heaps of repeated points would make it slow. Complex numbers sort faster than rows.
        distinct = np.unique(self.points.round(2) @ [1, 1j])
        return cKDTree(np.column_stack([distinct.real, distinct.imag]))

    def is_like(self, other):
        def reaches(one, another, distance):
            some = one.points[:: len(one.points) // 300 + 1]
            return np.isfinite(another.tree.query(some, distance_upper_bound=distance)[0]).all()

        return (
            self.is_transposed == other.is_transposed
            and reaches(other, self, self.near)
            and reaches(self, other, self.near + 0.12)
        )


class Indices(Likeness):
    def is_like(self, other):
        return bool(other.are_indices)


def comparable(result, *arguments):
    values = unlabelled(result)
    if isinstance(values, np.ndarray) and values.dtype.kind == "f" and values.shape[1:] == (2,):
        values = values[np.isfinite(values).all(axis=1)]
    points = numbers(values)
    is_transposed = points.ndim == 2 and len(points) == 2 != points.shape[1]
    points = numbers(points.T if is_transposed else points, (None, 2))
    return Trace(points, arguments[5], is_transposed=is_transposed)


def mistaken(*arguments):
    problem, limits = arguments[:5], arguments[5]
    xmin, xmax, ymin, ymax = limits
    right = solution.bayes_boundary_2d(*arguments)

    def curve(odds):
        return np.vstack([np.empty((0, 2)), *zero_curve(odds, limits, steps=130)])

    yield INDICES, Indices() if len(right) else right
    yield NO_POINTS, right[:0]
    for mistake, odds in mistaken_odds(*problem):
        yield mistake, partial(curve, odds)
    low, size = np.array([xmin, ymin]), np.array([xmax - xmin, ymax - ymin])
    yield AXES_SWAPPED, right[:, ::-1]
    yield AXES_SWAPPED, ((right - low) / size)[:, ::-1] * size + low
    yield AXES_SWAPPED, lambda: curve(lambda X: log_odds(X[:, ::-1], *problem))
    yield TRANSPOSED, Trace(right, limits, is_transposed=True)
    for level in (0.5, 1):
        yield OTHER_LEVEL, partial(curve, lambda X, level=level: log_odds(X, *problem) - level)
    grid = low + size * np.mgrid[0:1:80j, 0:1:80j].reshape(2, -1).T
    for sign in (1, -1):
        yield REGION, lambda sign=sign: grid[sign * log_odds(grid, *problem) > 0]
    yield COARSE, Trace(right, limits, near=0.42)
