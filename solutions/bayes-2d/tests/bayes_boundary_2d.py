from functools import cache, partial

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

from tarealab.checks import Mistake, Text, on_curve, zero_curve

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
        "Cada fila es `(x, y)`. En una malla de `np.meshgrid`, el primer índice recorre la `y`.",
    ),
    en=(
        "Coordinates swapped",
        "Each row is `(x, y)`. On a grid from `np.meshgrid`, the first index runs over `y`.",
    ),
)
LIMITS = Mistake(
    "limits",
    es=(
        "No busca en la ventana pedida",
        "Ningún punto cae en la ventana. Construye la malla con `limits`, cuyo orden es "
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

WINDOW = (-4, 4, -4, 4)
check = partial(on_curve, near=0.1, cover=0.25, branch_missed=ONE_BRANCH)

# mu0, cov0, mu1, cov1 and, unless they are left to their defaults, prior0 and limits.
# No line runs along the nodes of a round grid, where a change of sign would be a tie.
UNSEEN = {
    "steep": ([-1.13, 0.71], [[1.3, -0.7], [-0.7, 1.6]], [0.94, -0.22], [[1.3, -0.7], [-0.7, 1.6]]),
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
    "shifted": (
        [0.31, 1.17],
        [[1.7, 0.8], [0.8, 1.2]],
        [0.83, -0.46],
        [[1.7, 0.8], [0.8, 1.2]],
        0.17,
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
    curve = curve_of(arguments[:5], limits)
    mistakes = {
        mistake: cache(partial(curve_of, problem, limits))
        for mistake, problem in misreadings(*arguments[:5]).items()
    }
    return arguments, curve, limits, mistakes | {AXES_SWAPPED: mirrored(curve)}


def curve_of(problem, limits):
    return zero_curve(lambda X: log_odds(X, *problem), limits)


def mirrored(curve):
    return [branch[:, ::-1] for branch in curve]


def check_unseen(bayes_boundary_2d, *keys, no_points=None):
    for key in keys:
        arguments, curve, limits, mistakes = unseen(key)
        mistakes = {no_points: [], **mistakes} if no_points else mistakes
        check(bayes_boundary_2d(*arguments), curve, limits, mistakes=mistakes)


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
    name=Text(es="Una elipse, con prior0 = 0.75", en="An ellipse, at prior0 = 0.75"), points=0.5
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


@test_case(
    name=Text(es="Otras probabilidades a priori", en="Other priors"), points=0.75, hidden=True
)
def test_priors(bayes_boundary_2d):
    check_unseen(bayes_boundary_2d, "common", "rare", "shifted")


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
