import numpy as np
import solution
from common import (
    COUNTS,
    MEAN_OF_TERMS,
    NOT_SUMMED,
    TWO_CLASSES,
    mistaken_shares,
    shuffled_labels,
)
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "gini"
points = 2

PURITY = Mistake(
    "purity",
    es=("Mide la pureza", "Calcula 1 menos la suma: un grupo puro debe dar 0."),
    en=("Measures purity", "Compute 1 minus the sum: a pure group should give 0."),
    credit="slip",
)
SQUARE_MISPLACED = Mistake(
    "square_misplaced",
    es=(
        "El cuadrado falta o está en otro sitio",
        "Se eleva al cuadrado cada proporción, con `** 2`, y después se suma.",
    ),
    en=(
        "The square is missing or misplaced",
        "Each proportion is squared, with `** 2`, and then they are added up.",
    ),
)
ONE_INSIDE = Mistake(
    "one_inside",
    es=("El 1 está dentro de la suma", "Se resta de 1 la suma entera, una sola vez."),
    en=("The 1 is inside the sum", "The whole sum is subtracted from 1, once."),
)
OTHER_IMPURITY = Mistake(
    "other_impurity",
    es=(
        "Otra medida de impureza",
        "El índice de Gini es 1 menos la suma de las proporciones al cuadrado: no la entropía ni "
        "la fracción de errores.",
    ),
    en=(
        "Another measure of impurity",
        "The Gini index is 1 minus the sum of the squared proportions: not the entropy, or the "
        "share of errors.",
    ),
)
NO_REPLACEMENT = Mistake(
    "no_replacement",
    es=("Pares sin reemplazo", "La fórmula usa `p ** 2`, sin la corrección `n / (n - 1)`."),
    en=(
        "Pairs without replacement",
        "The formula uses `p ** 2`, with no correction by `n / (n - 1)`.",
    ),
    credit="slip",
)


@test_case(name=Text(es="Grupos pequeños", en="Small groups"), points=0.5)
def test_small_groups(gini):
    close(gini(np.array([0, 0, 0, 1])), 0.375, mistakes={PURITY: 0.625, COUNTS: -9})
    close(gini(np.array([0, 0, 0])), 0)
    close(gini(np.array([0, 1, 2, 0])), 0.625, mistakes={TWO_CLASSES: 0.6875})


def check(gini, *groups):
    for counts in groups:
        y = shuffled_labels(counts)
        close(gini(y), solution.gini(y))


@test_case(name=Text(es="Una y dos clases", en="One and two classes"), points=0.5, hidden=True)
def test_two_classes(gini):
    check(gini, {0: 11, 1: 26}, {0: 1012, 1: 1}, {0: 1, 1: 1}, {0: 1}, {1: 7})


@test_case(
    name=Text(es="Más clases y otras etiquetas", en="More classes and other labels"),
    points=1,
    hidden=True,
)
def test_any_classes(gini):
    many = {label: 2 + label % 5 for label in range(13)}
    check(gini, {0: 9, 1: 4, 2: 16}, {0: 9, 1: 4}, many, {2: 9, 5: 4, 140: 16}, {3: 6})


def mistaken(y):
    p, right = np.unique(y, return_counts=True)[1] / len(y), solution.gini(y)
    yield PURITY, 1 - right
    for mistake, shares in mistaken_shares(y):
        yield mistake, 1 - np.sum(shares**2.0)
    yield TWO_CLASSES, 2 * np.mean(y == 0) * np.mean(y == 1)
    for wrong in (0, -1, 1 - np.sum(p**2) * len(y), 1 - p.sum() / len(y)):
        yield SQUARE_MISPLACED, wrong
    yield ONE_INSIDE, np.sum(1 - p**2)
    yield ONE_INSIDE, np.sum((1 - p) ** 2)
    yield MEAN_OF_TERMS, 1 - np.mean(p**2)
    yield NOT_SUMMED, 1 - p**2
    yield OTHER_IMPURITY, 1 - p.max()
    yield OTHER_IMPURITY, solution.entropy(y)
    yield NO_REPLACEMENT, right * len(y) / (len(y) - 1) if len(y) > 1 else ...
