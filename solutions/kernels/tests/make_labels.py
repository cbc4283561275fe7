import itertools

import numpy as np
import solution
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, same_labels

OK_FORMAT = False
name = "make_labels"
points = 2

ON_THE_BOUNDARY = Mistake(
    "on_the_boundary",
    es=(
        "Fallan los puntos de la frontera",
        "Las desigualdades son estrictas: una suma igual a 1 no es mayor que 1, y una coordenada "
        "igual a 0 cuenta igual que una negativa.",
    ),
    en=(
        "Wrong on the boundary",
        "The inequalities are strict: a sum of 1 is not above 1, and a coordinate of 0 counts the "
        "same as a negative one.",
    ),
    credit="slip",
)
INCLUSIVE_OR = Mistake(
    "inclusive_or",
    es=("OR en lugar de XOR", "Si las dos coordenadas son mayores que 0, la etiqueta es falsa."),
    en=("OR for XOR", "When both coordinates are above 0, the label is false."),
)
INVERTED = Mistake(
    "inverted",
    es=("Etiquetas al revés", "La etiqueta es verdadera donde se cumple la regla."),
    en=("Labels the wrong way round", "The label is true where the rule holds."),
    credit="slip",
)
OTHER_RULE = Mistake(
    "other_rule",
    es=("La otra regla", "Elige la regla según el valor de `rule`."),
    en=("The other rule", "Choose the rule by the value of `rule`."),
)
OTHER_THRESHOLD = Mistake(
    "other_threshold",
    es=(
        "Otro umbral",
        "La regla lineal compara la suma con 1, y XOR compara cada coordenada con 0.",
    ),
    en=(
        "Another threshold",
        "The linear rule compares the sum with 1, and XOR compares each coordinate with 0.",
    ),
)
NOT_THE_SUM = Mistake(
    "not_the_sum",
    es=("No es la suma de las dos columnas", "La regla lineal usa `X[:, 0] + X[:, 1]`."),
    en=("Not the sum of the two columns", "The linear rule uses `X[:, 0] + X[:, 1]`."),
)
BOTH = Mistake(
    "both",
    es=(
        "AND en lugar de XOR",
        "La etiqueta es verdadera cuando exactamente una coordenada es mayor que 0, no las dos.",
    ),
    en=(
        "AND for XOR",
        "The label is true when exactly one coordinate is above 0, and not when both are.",
    ),
)
HALF_OF_XOR = Mistake(
    "half_of_xor",
    es=(
        "Solo uno de los dos casos de XOR",
        "La coordenada mayor que 0 puede ser la primera o la segunda.",
    ),
    en=("Only one of XOR's two cases", "The coordinate above 0 may be the first or the second."),
)
NOT_COMPARED = Mistake(
    "not_compared",
    es=(
        "XOR de los valores, no de las comparaciones",
        "Compara primero cada coordenada con 0: `(X[:, 0] > 0) != (X[:, 1] > 0)`.",
    ),
    en=(
        "XOR of the values, and not of the comparisons",
        "First compare each coordinate with 0: `(X[:, 0] > 0) != (X[:, 1] > 0)`.",
    ),
)
SIGNED_LABELS = Mistake(
    "signed_labels",
    es=("Etiquetas -1 y 1", "Aquí se piden booleanos, o ceros y unos."),
    en=("Labels -1 and 1", "Booleans, or zeros and ones, are asked for here."),
    credit="slip",
)
BY_ROWS = Mistake(
    "by_rows",
    es=(
        "Toma filas por columnas",
        "Las coordenadas son las columnas, `X[:, 0]` y `X[:, 1]`; `X[0]` es el primer punto.",
    ),
    en=(
        "Rows are taken for columns",
        "The coordinates are the columns, `X[:, 0]` and `X[:, 1]`; `X[0]` is the first point.",
    ),
)

# The last three points lie on a boundary.
FEW = np.array([[2, 1], [-1, 3], [-2, -1], [0.5, -0.25], [0.25, 0.75], [0, 2], [-1, 0]])
FEW_ON_BOUNDARY = np.arange(len(FEW)) >= 4


def check(got, expected, on_boundary, mistakes=None):
    mistakes = {**(mistakes or {}), INVERTED: np.logical_not(expected)}
    same_labels(got, expected, ignore=on_boundary, mistakes=mistakes)
    same_labels(got, expected, otherwise=ON_THE_BOUNDARY)


def unseen():
    """Random points, and a lattice with points on and just off each boundary, exact in binary."""
    steps = [-3, -1, -(2**-12), 0, 2**-12, 0.5, 1, 2, 4]
    lattice = list(itertools.product(steps, steps))
    return np.vstack([np.random.RandomState(1).normal(0, 1.5, (150, 2)), lattice])


@test_case(name=Text(es="Siete puntos, regla lineal", en="Seven points, linear rule"), points=0.25)
def test_few_linear(make_labels):
    mistakes = {OTHER_RULE: [0, 1, 0, 1, 0, 1, 0]}
    check(make_labels(FEW, "linear"), [1, 1, 0, 0, 0, 1, 0], FEW_ON_BOUNDARY, mistakes)


@test_case(name=Text(es="Siete puntos, XOR", en="Seven points, XOR"), points=0.25)
def test_few_xor(make_labels):
    mistakes = {OTHER_RULE: [1, 1, 0, 0, 0, 1, 0], INCLUSIVE_OR: [1, 1, 0, 1, 1, 1, 0]}
    check(make_labels(FEW, "xor"), [0, 1, 0, 1, 0, 1, 0], FEW_ON_BOUNDARY, mistakes)


@test_case(
    name=Text(es="Otros puntos, regla lineal", en="Other points, linear rule"),
    points=0.75,
    hidden=True,
)
def test_linear(make_labels):
    X = unseen()
    check(make_labels(X, "linear"), solution.make_labels(X, "linear"), X.sum(axis=1) == 1)


@test_case(name=Text(es="Otros puntos, XOR", en="Other points, XOR"), points=0.75, hidden=True)
def test_xor(make_labels):
    X = unseen()
    check(make_labels(X, "xor"), solution.make_labels(X, "xor"), (X == 0).any(axis=1))


def mistaken(X, rule):
    (a, b), linear, xor = X.T, solution.make_labels(X, "linear"), solution.make_labels(X, "xor")

    def labels(linear=linear, xor=xor):
        return linear if rule == "linear" else xor

    for one, other in [(linear, linear), (xor, xor), (xor, linear)]:
        yield OTHER_RULE, labels(one, other)
    for one, other in [
        (~linear, xor),
        (linear, ~xor),
        (~linear, ~xor),
        (linear, a * b > 0),
        (a + b < 1, xor),
    ]:
        yield INVERTED, labels(one, other)
    yield INCLUSIVE_OR, labels(xor=(a > 0) | (b > 0))
    yield BOTH, labels(xor=(a > 0) & (b > 0))
    for half in ((a > 0) & (b <= 0), (a <= 0) & (b > 0), (a > 0) & (b < 0), (a < 0) & (b > 0)):
        yield HALF_OF_XOR, labels(xor=half)
    yield NOT_COMPARED, labels(xor=np.logical_xor(a, b))
    yield NOT_COMPARED, labels(xor=a != b)
    for wrong in (labels(a + b > 0), labels(a + b > -1), labels(xor=(a > 1) != (b > 1))):
        yield OTHER_THRESHOLD, wrong
    for wrong in (
        a - b > 1,
        a * b > 1,
        a > 1,
        2 * a > 1,
        (a > 1) | (b > 1),
        (a > 1) & (b > 1),
        a + b > 2,
    ):
        yield NOT_THE_SUM, labels(wrong)
    yield SIGNED_LABELS, 2 * labels() - 1
    yield BY_ROWS, labels(X[0] + X[1] > 1, (X[0] > 0) != (X[1] > 0))
    yield BY_ROWS, labels(X.sum(axis=0) > 1)
