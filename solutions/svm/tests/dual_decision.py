import numpy as np
import solution
from common import NO_LABELS, NO_W0, TRANSPOSED, W0_SIGN
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "dual_decision"
points = 2

ONLY_SIGN = Mistake(
    "only_sign",
    es=("Solo el signo", "Devuelve el valor de la función de decisión, no la clase."),
    en=("Only the sign", "Return the value of the decision function, not the class."),
)


@test_case(name=Text(es="Una matriz pequeña", en="A small matrix"), points=0.5)
def test_small_matrix(dual_decision):
    K = np.array([[4.0, 1.0, 0.0], [2.0, 3.0, 1.0], [0.0, 1.0, 5.0]])
    lambdas, y = np.array([3.0, 1.0, 2.0]), np.array([1, -1, -1])
    mistakes = {
        W0_SIGN: [11.5, 1.5, -10.5],
        NO_W0: [11, 1, -11],
        NO_LABELS: [12.5, 10.5, 10.5],
        TRANSPOSED: [9.5, -2.5, -11.5],
        ONLY_SIGN: [1, 1, -1],
    }
    close(dual_decision(K, lambdas, y, 0.5), [10.5, 0.5, -11.5], mistakes=mistakes)
    close(dual_decision(K[:2], lambdas, y, 0.5), [10.5, 0.5])


def check(dual_decision, rows, columns, w0):
    rng = np.random.default_rng(rows)
    K, y = rng.normal(size=(rows, columns)), rng.choice([-1, 1], columns)
    # As in a real solution, some multipliers are 0 and the others span several magnitudes.
    lambdas = rng.permutation(np.r_[0, 0, np.geomspace(1e-4, 12, columns - 2)])
    expected = solution.dual_decision(K, lambdas, y, w0)
    mistakes = {
        W0_SIGN: expected + 2 * w0,
        NO_W0: expected + w0,
        NO_LABELS: K @ lambdas - w0,
        ONLY_SIGN: np.sign(expected),
    }
    if rows == columns:
        mistakes[TRANSPOSED] = solution.dual_decision(K.T, lambdas, y, w0)
    close(dual_decision(K, lambdas, y, w0), expected, mistakes=mistakes)


@test_case(name=Text(es="Matrices cuadradas", en="Square matrices"), points=0.75, hidden=True)
def test_square(dual_decision):
    check(dual_decision, 8, 8, 0.7)
    check(dual_decision, 13, 13, -1.9)


@test_case(name=Text(es="Otras formas", en="Other shapes"), points=0.75, hidden=True)
def test_other_shapes(dual_decision):
    check(dual_decision, 5, 12, -0.3)
    check(dual_decision, 20, 7, 2.4)
    check(dual_decision, 1, 9, 1.1)
