import numpy as np
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, same_labels
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "make_labels"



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
    es=("Etiquetas al rev\xe9s", "La etiqueta es verdadera donde se cumple la regla."),
    en=("Labels the wrong way round", "The label is true where the rule holds."),
    credit="slip",
)


OTHER_RULE = Mistake(
    "other_rule",
    es=("La otra regla", "Elige la regla seg\xfan el valor de `rule`."),
    en=("The other rule", "Choose the rule by the value of `rule`."),
)


FEW = np.array([[2, 1], [-1, 3], [-2, -1], [0.5, -0.25], [0.25, 0.75], [0, 2], [-1, 0]])


FEW_ON_BOUNDARY = np.arange(len(FEW)) >= 4


def check(got, expected, on_boundary, mistakes=None):
    mistakes = {**(mistakes or {}), INVERTED: np.logical_not(expected)}
    same_labels(got, expected, ignore=on_boundary, mistakes=mistakes)
    same_labels(got, expected, otherwise=ON_THE_BOUNDARY)


@test_case(name=Text(es="Siete puntos, regla lineal", en="Seven points, linear rule"), points=0.25)
def test_few_linear(make_labels):
    mistakes = {OTHER_RULE: [0, 1, 0, 1, 0, 1, 0]}
    check(make_labels(FEW, "linear"), [1, 1, 0, 0, 0, 1, 0], FEW_ON_BOUNDARY, mistakes)


@test_case(name=Text(es="Siete puntos, XOR", en="Seven points, XOR"), points=0.25)
def test_few_xor(make_labels):
    mistakes = {OTHER_RULE: [1, 1, 0, 0, 0, 1, 0], INCLUSIVE_OR: [1, 1, 0, 1, 1, 1, 0]}
    check(make_labels(FEW, "xor"), [0, 1, 0, 1, 0, 1, 0], FEW_ON_BOUNDARY, mistakes)


SIGNATURES = {
    'make_labels': 'make_labels(X, rule)',
    'linear_score': 'linear_score(X, y)',
    'tune_rbf': 'tune_rbf(X, y, Cs, gammas)',
    'make_sine': 'make_sine(n, noise)',
    'svr_predict': 'svr_predict(X, y, X_new)',
    'ridge_predict': 'ridge_predict(X, y, X_new, degree)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
