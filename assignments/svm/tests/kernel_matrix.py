from tarealab.checks import Mistake
import numpy as np
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "kernel_matrix"



TRANSPOSED = Mistake(
    "transposed",
    es=("Filas y columnas intercambiadas", "Mira en el enunciado qu\xe9 representa cada fila."),
    en=("Rows and columns swapped", "Look in the question at what each row stands for."),
    credit="slip",
)


GAMMA_IN_POLY = Mistake(
    "gamma_in_poly",
    es=("`gamma` en el kernel polin\xf3mico", 'A diferencia de scikit-learn, `"poly"` no lo usa.'),
    en=(
        "`gamma` in the polynomial kernel",
        'Unlike scikit-learn\'s, our `"poly"` does not use it.',
    ),
    credit="slip",
)


DISTANCE_NOT_SQUARED = Mistake(
    "distance_not_squared",
    es=("Distancia sin elevar al cuadrado", "El exponente del kernel RBF lleva su cuadrado."),
    en=("Distance not squared", "The exponent of the RBF kernel holds its square."),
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


SIGNATURES = {
    'margins': 'margins(X, y, w, w0)',
    'svm_objective': 'svm_objective(X, y, w, w0, C)',
    'fit_linear_svm': 'fit_linear_svm(X, y, C)',
    'kernel_matrix': 'kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0)',
    'dual_decision': 'dual_decision(K, lambdas, y, w0)',
    'rbf_grid_scores': 'rbf_grid_scores(X, y, Cs, gammas)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
