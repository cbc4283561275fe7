import numpy as np
import solution
from common import NO_LABELS, NO_W0, ONLY_SIGN, TRANSPOSED, W0_REPEATED, W0_SIGN
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "dual_decision"
points = 2
NO_LAMBDAS = Mistake(
    "no_lambdas",
    es=(
        "Los multiplicadores no entran tal cual",
        "Cada término va multiplicado por su `lambdas[i]`, por pequeño que sea.",
    ),
    en=(
        "The multipliers do not enter as they are",
        "Each term is multiplied by its `lambdas[i]`, however small.",
    ),
)
OTHER_AXIS = Mistake(
    "other_axis",
    es=(
        "Suma sobre otro eje",
        "Para cada fila `j` se suma sobre las columnas `i`: `K @ (lambdas * y)`.",
    ),
    en=(
        "Summed along another axis",
        "For each row `j`, the sum runs over the columns `i`: `K @ (lambdas * y)`.",
    ),
)
LABEL_OUTSIDE = Mistake(
    "label_outside",
    es=(
        "La etiqueta, fuera de la suma",
        "`y_i` es la del punto de entrenamiento, y va dentro de la suma, junto a `lambdas[i]`.",
    ),
    en=(
        "The label is outside the sum",
        "`y_i` belongs to the training point, and goes inside the sum, beside `lambdas[i]`.",
    ),
)
MEAN = Mistake(
    "mean",
    es=("Media en vez de suma", "Los términos de los puntos de entrenamiento se suman."),
    en=("Mean in place of sum", "The training points' terms are added up."),
    credit="slip",
)
NOT_ACCUMULATED = Mistake(
    "not_accumulated",
    es=(
        "La suma no empieza de cero en cada punto",
        "Pon el acumulador a 0 dentro del bucle exterior, y súmale cada término con `+=`.",
    ),
    en=(
        "The sum does not start afresh at each point",
        "Set the total to 0 inside the outer loop, and add each term to it with `+=`.",
    ),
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
    close(dual_decision(K, lambdas, y, w0), solution.dual_decision(K, lambdas, y, w0))


@test_case(name=Text(es="Matrices cuadradas", en="Square matrices"), points=0.75, hidden=True)
def test_square(dual_decision):
    check(dual_decision, 8, 8, 0.7)
    check(dual_decision, 13, 13, -1.9)


@test_case(name=Text(es="Otras formas", en="Other shapes"), points=0.75, hidden=True)
def test_other_shapes(dual_decision):
    check(dual_decision, 5, 12, -0.3)
    check(dual_decision, 20, 7, 2.4)
    check(dual_decision, 1, 9, 1.1)


def mistaken(K, lambdas, y, w0):
    terms = K * lambdas * y
    sums = terms.sum(axis=1)
    yield W0_SIGN, sums + w0
    yield NO_W0, sums
    yield NO_LABELS, K @ lambdas - w0
    yield ONLY_SIGN, np.sign(sums - w0)
    yield ONLY_SIGN, sums > w0
    yield TRANSPOSED, lambda: lambdas * y @ K - w0
    yield TRANSPOSED, lambda: lambdas * y @ K - w0 if len(K) == len(y) else sums - w0
    yield W0_REPEATED, sums - len(y) * w0
    yield W0_REPEATED, (K - w0) @ (lambdas * y)
    for other in (1, lambdas > 0, lambdas**2, *(lambdas * (lambdas > e) for e in (1e-3, 1e-2))):
        yield NO_LAMBDAS, K @ (other * y) - w0
    for wrong in (terms.sum(axis=0), terms.sum(), terms):
        yield OTHER_AXIS, wrong - w0
    yield LABEL_OUTSIDE, lambda: y * (K @ lambdas) - w0
    yield LABEL_OUTSIDE, lambda: y * (K @ lambdas - w0)
    yield LABEL_OUTSIDE, lambda: y[: len(K)] * (K @ lambdas) - w0
    yield MEAN, terms.mean(axis=1) - w0
    yield NOT_ACCUMULATED, sums.cumsum() - w0
    yield NOT_ACCUMULATED, terms[:, -1] - w0
