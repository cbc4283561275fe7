import numpy as np
import solution
from common import TRANSPOSED
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "kernel_matrix"
points = 4

GAMMA_IN_POLY = Mistake(
    "gamma_in_poly",
    es=("`gamma` en el kernel polinómico", 'A diferencia de scikit-learn, `"poly"` no lo usa.'),
    en=(
        "`gamma` in the polynomial kernel",
        'Unlike scikit-learn\'s, our `"poly"` does not use it.',
    ),
)
PARAMETER_IGNORED = Mistake(
    "parameter_ignored",
    es=(
        "Un parámetro sin usar",
        "Mira en la tabla cuáles de `gamma`, `degree` y `r` usa cada uno.",
    ),
    en=("A parameter is not used", "The table says which of `gamma`, `degree` and `r` each uses."),
)
DISTANCE_NOT_SQUARED = Mistake(
    "distance_not_squared",
    es=("Distancia sin elevar al cuadrado", "El exponente del kernel RBF lleva su cuadrado."),
    en=("Distance not squared", "The exponent of the RBF kernel holds its square."),
)
DEFAULTS = Mistake(
    "defaults",
    es=("Otros valores por defecto", "Deben ser `gamma=1.0`, `degree=3` y `r=0.0`."),
    en=("Other defaults", "They must be `gamma=1.0`, `degree=3` and `r=0.0`."),
)


@test_case(name=Text(es="Los cuatro kernels", en="The four kernels"), points=1)
def test_four_kernels(kernel_matrix):
    A, B = np.array([[1.0, 0.0], [1.0, 2.0]]), np.array([[1.0, 0.0], [0.0, 1.0], [-1.0, 2.0]])

    def check(kind, expected, mistakes):
        got = kernel_matrix(A, B, kind, 0.5, 2, 1.0)
        close(got, expected, what=kind, mistakes={TRANSPOSED: np.transpose(expected), **mistakes})

    check("linear", [[1, 0, -1], [1, 2, 3]], {})
    check("poly", [[4, 1, 0], [4, 9, 16]], {GAMMA_IN_POLY: [[2.25, 1, 0.25], [2.25, 4, 6.25]]})
    check("sigmoid", np.tanh([[1.5, 1, 0.5], [1.5, 2, 2.5]]), {})
    unsquared = np.exp([[0, -0.70710678, -1.41421356], [-1, -0.70710678, -1]])
    check("rbf", np.exp([[0, -1, -4], [-2, -1, -2]]), {DISTANCE_NOT_SQUARED: unsquared})


def two_sets(rows, other_rows, columns):
    rng = np.random.default_rng(rows)
    return rng.normal(0, 0.7, (rows, columns)), rng.normal(0.2, 0.7, (other_rows, columns))


def check_kind(kernel_matrix, kind):
    for sizes, (gamma, degree, r) in [
        ((7, 4, 3), (0.3, 2, 1.5)),
        ((5, 5, 5), (1.7, 5, -0.8)),
        ((1, 6, 2), (0.05, 4, 0.0)),
        ((3, 8, 1), (4.0, 1, 0.4)),
    ]:
        check_parameters(kernel_matrix, *two_sets(*sizes), kind, gamma, degree, r)


def check_parameters(kernel_matrix, A, B, kind, gamma, degree, r):
    expected = solution.kernel_matrix(A, B, kind, gamma, degree, r)
    mistakes = {TRANSPOSED: expected.T, PARAMETER_IGNORED: solution.kernel_matrix(A, B, kind)}
    if kind == "poly":
        mistakes[GAMMA_IN_POLY] = solution.kernel_matrix(gamma * A, B, kind, gamma, degree, r)
    if kind == "rbf":
        mistakes[DISTANCE_NOT_SQUARED] = np.exp(-gamma * np.linalg.norm(A[:, None] - B, axis=2))
    close(kernel_matrix(A, B, kind, gamma, degree, r), expected, mistakes=mistakes)


@test_case(name=Text(es="Kernel lineal", en="Linear kernel"), points=0.25, hidden=True)
def test_linear(kernel_matrix):
    check_kind(kernel_matrix, "linear")


@test_case(name=Text(es="Kernel polinómico", en="Polynomial kernel"), points=0.75, hidden=True)
def test_poly(kernel_matrix):
    check_kind(kernel_matrix, "poly")


@test_case(name=Text(es="Kernel sigmoide", en="Sigmoid kernel"), points=0.75, hidden=True)
def test_sigmoid(kernel_matrix):
    check_kind(kernel_matrix, "sigmoid")


@test_case(name=Text(es="Kernel RBF", en="RBF kernel"), points=0.75, hidden=True)
def test_rbf(kernel_matrix):
    check_kind(kernel_matrix, "rbf")


@test_case(name=Text(es="Valores por defecto", en="Default values"), points=0.5, hidden=True)
def test_defaults(kernel_matrix):
    A, B = two_sets(4, 6, 3)
    for kind in ("poly", "sigmoid", "rbf"):
        check_parameters(kernel_matrix, A, B, kind, 1.0, 3, 0.0)
        close(kernel_matrix(A, B, kind), solution.kernel_matrix(A, B, kind), otherwise=DEFAULTS)
