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
)
OTHER_RULE = Mistake(
    "other_rule",
    es=("La otra regla", "Elige la regla según el valor de `rule`."),
    en=("The other rule", "Choose the rule by the value of `rule`."),
)

# The last three points lie on a boundary.
FEW = np.array([[2, 1], [-1, 3], [-2, -1], [0.5, -0.25], [0.25, 0.75], [0, 2], [-1, 0]])
FEW_ON_BOUNDARY = np.arange(len(FEW)) >= 4


def check(got, expected, on_boundary, mistakes):
    mistakes = mistakes | {INVERTED: np.logical_not(expected)}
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
    mistakes = {OTHER_RULE: solution.make_labels(X, "xor")}
    check(make_labels(X, "linear"), solution.make_labels(X, "linear"), X.sum(axis=1) == 1, mistakes)


@test_case(name=Text(es="Otros puntos, XOR", en="Other points, XOR"), points=0.75, hidden=True)
def test_xor(make_labels):
    X = unseen()
    mistakes = {OTHER_RULE: solution.make_labels(X, "linear"), INCLUSIVE_OR: (X > 0).any(axis=1)}
    check(make_labels(X, "xor"), solution.make_labels(X, "xor"), (X == 0).any(axis=1), mistakes)
