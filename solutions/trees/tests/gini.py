import numpy as np
import solution
from common import CONSECUTIVE_LABELS, TWO_CLASSES, shuffled_labels
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "gini"
points = 2

PURITY = Mistake(
    "purity",
    es=("Mide la pureza", "Calcula 1 menos la suma: un grupo puro debe dar 0."),
    en=("Measures purity", "Compute 1 minus the sum: a pure group should give 0."),
)
COUNTS = Mistake(
    "counts",
    es=("Recuentos en vez de proporciones", "Divide cada recuento entre el número de etiquetas."),
    en=("Counts in place of proportions", "Divide each count by the number of labels."),
)


@test_case(name=Text(es="Grupos pequeños", en="Small groups"), points=0.5)
def test_small_groups(gini):
    close(gini(np.array([0, 0, 0, 1])), 0.375, mistakes={PURITY: 0.625, COUNTS: -9})
    close(gini(np.array([0, 0, 0])), 0)
    close(gini(np.array([0, 1, 2, 0])), 0.625, otherwise=TWO_CLASSES)


def check(gini, counts, **options):
    y = shuffled_labels(counts)
    expected = solution.gini(y)
    mistakes = {PURITY: 1 - expected, COUNTS: 1 - sum(n**2 for n in counts.values())}
    # A pure group gives 1 for several reasons.
    close(gini(y), expected, mistakes=mistakes if len(counts) > 1 else None, **options)


@test_case(name=Text(es="Una y dos clases", en="One and two classes"), points=0.5, hidden=True)
def test_two_classes(gini):
    for counts in ({0: 11, 1: 26}, {0: 1012, 1: 1}, {0: 1, 1: 1}, {0: 1}):
        check(gini, counts)
    check(gini, {1: 7}, otherwise=CONSECUTIVE_LABELS)


@test_case(
    name=Text(es="Más clases y otras etiquetas", en="More classes and other labels"),
    points=1,
    hidden=True,
)
def test_any_classes(gini):
    check(gini, {0: 9, 1: 4})
    check(gini, {0: 9, 1: 4, 2: 16}, otherwise=TWO_CLASSES)
    check(gini, {label: 2 + label % 5 for label in range(13)})
    check(gini, {2: 9, 5: 4, 140: 16}, otherwise=CONSECUTIVE_LABELS)
    check(gini, {3: 6})
