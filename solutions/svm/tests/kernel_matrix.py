import itertools

import numpy as np
import solution
from common import TRANSPOSED
from otter.test_files import test_case
from scipy import special
from scipy.spatial.distance import cdist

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
    credit="slip",
)
PARAMETER_IGNORED = Mistake(
    "parameter_ignored",
    es=("Un parámetro sin usar", 'Tu kernel `"{kind}"` no usa el `{name}` que recibe.'),
    en=(
        "A parameter is not used",
        'Your `"{kind}"` kernel does not use the `{name}` that it receives.',
    ),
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
    credit="slip",
)
PARAMETER_MISPLACED = Mistake(
    "parameter_misplaced",
    es=(
        "Un parámetro fuera de su sitio",
        'Compara tu kernel `"{kind}"` con la tabla: revisa los paréntesis y dónde entra `{name}`.',
    ),
    en=(
        "A parameter out of place",
        'Compare your `"{kind}"` kernel with the table: check the brackets, and where `{name}` '
        "comes in.",
    ),
)
GAMMA_AS_WIDTH = Mistake(
    "gamma_as_width",
    es=(
        "`gamma` tomado por una anchura",
        "En el RBF, `gamma` multiplica tal cual a la distancia al cuadrado: sin dividir, sin 1/2 "
        "y sin elevarlo.",
    ),
    en=(
        "`gamma` taken for a width",
        "In the RBF, `gamma` multiplies the squared distance as it is: no dividing, no 1/2 and no "
        "squaring.",
    ),
    credit="slip",
)
RBF_SIGN = Mistake(
    "rbf_sign",
    es=(
        "Falta el signo menos del RBF",
        "El parecido baja con la distancia: el exponente es `-gamma` por su cuadrado.",
    ),
    en=(
        "The RBF's minus sign is missing",
        "Likeness falls with distance: the exponent is `-gamma` times its square.",
    ),
    credit="slip",
)
OTHER_DISTANCE = Mistake(
    "other_distance",
    es=(
        "Otra distancia en el RBF",
        "Es la suma de los cuadrados de las diferencias: `a·a + b·b - 2 a·b`.",
    ),
    en=(
        "Another distance in the RBF",
        "It is the sum of the squared differences: `a·a + b·b - 2 a·b`.",
    ),
)
OTHER_FUNCTION = Mistake(
    "other_function",
    es=(
        "Otra función",
        "El kernel sigmoide usa `np.tanh`, no la logística ni `tan`; el RBF, `np.exp`.",
    ),
    en=(
        "Another function",
        "The sigmoid kernel takes `np.tanh`, and not the logistic or `tan`; the RBF takes "
        "`np.exp`.",
    ),
)
KIND_IGNORED = Mistake(
    "kind_ignored",
    es=(
        "Un kernel en lugar de otro",
        'Con `kind="{kind}"` devuelves el kernel `"{name}"`. Revisa tus condiciones.',
    ),
    en=(
        "One kernel in place of another",
        'For `kind="{kind}"` you return the `"{name}"` kernel. Check your conditions.',
    ),
)
ONE_SET = Mistake(
    "one_set",
    es=("Compara `A` consigo misma", "El elemento `[i, j]` es el kernel de `A[i]` y `B[j]`."),
    en=("`A` is compared with itself", "Entry `[i, j]` is the kernel of `A[i]` and `B[j]`."),
)

KINDS = "linear", "poly", "sigmoid", "rbf"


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


def check_parameters(kernel_matrix, *arguments):
    close(kernel_matrix(*arguments), solution.kernel_matrix(*arguments))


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


def mistaken(A, B, kind, gamma, degree, r):
    given = {"gamma": gamma, "degree": degree, "r": r}
    dot, squares, right = A @ B.T, cdist(A, B) ** 2, solution.kernel_matrix(A, B, kind, **given)

    def only(which, mistake, wrong, name=""):
        return mistake.format(kind=which, name=name), wrong if kind == which else right

    yield TRANSPOSED, right.T
    yield only("rbf", TRANSPOSED, right.T)
    yield ONE_SET, solution.kernel_matrix(A, A, kind, **given)
    yield only("poly", GAMMA_IN_POLY, (gamma * dot + r) ** degree)
    for which, name, values in [
        *(("poly", "r", (0, 1)), ("poly", "degree", (1, 2, 3)), ("sigmoid", "r", (0, 1))),
        *((which, "gamma", (1, 1 / A.shape[1])) for which in ("sigmoid", "rbf")),
    ]:
        for value in values:
            wrong = solution.kernel_matrix(A, B, kind, **given | {name: value})
            yield only(which, PARAMETER_IGNORED, wrong, name)
    for which, name, wrongs in [
        ("linear", "r", [dot + r]),
        ("linear", "gamma", [gamma * dot]),
        ("poly", "r", [dot**degree + r, dot + r**degree, (dot - r) ** degree]),
        ("poly", "degree", [(dot + r) * degree]),
        (
            "sigmoid",
            "r",
            [np.tanh(gamma * (dot + r)), np.tanh(gamma * dot) + r, np.tanh(gamma * dot - r)],
        ),
        ("sigmoid", "gamma", [gamma * np.tanh(dot + r), np.tanh(r - gamma * dot)]),
        ("rbf", "gamma", [gamma * np.exp(-squares), np.exp(-gamma) * squares]),
        ("rbf", "r", [np.exp(r - gamma * squares)]),
    ]:
        yield from (only(which, PARAMETER_MISPLACED, wrong, name) for wrong in wrongs)
    for rate in (1 / (2 * gamma**2), 1 / gamma, 1 / (2 * gamma), 1 / gamma**2, gamma / 2, gamma**2):
        yield only("rbf", GAMMA_AS_WIDTH, np.exp(-rate * squares))
    yield only("rbf", RBF_SIGN, np.exp(gamma * squares))
    yield only("rbf", DISTANCE_NOT_SQUARED, np.exp(-gamma * squares**0.5))
    blocks, differences = cdist(A, B, "cityblock"), (A[:, None] - B).sum(axis=2)
    for other in (squares + dot, squares + 2 * dot, squares + 4 * dot, squares**2, dot, dot**2):
        yield only("rbf", OTHER_DISTANCE, np.exp(-gamma * other))
    for other in (blocks, blocks**2, differences**2, squares / A.shape[1], squares.sum()):
        yield only("rbf", OTHER_DISTANCE, np.exp(-gamma * other))
    for function in (special.expit, np.tan, np.arctan):
        yield only("sigmoid", OTHER_FUNCTION, function(gamma * dot + r))
    yield only("rbf", OTHER_FUNCTION, -gamma * squares)
    for which, other in itertools.permutations(KINDS, 2):
        yield only(which, KIND_IGNORED, solution.kernel_matrix(A, B, other, **given), other)
