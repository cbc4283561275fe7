import numpy as np
import solution
from common import CONSECUTIVE_LABELS, TWO_CLASSES, shuffled_labels
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "entropy"
points = 2

LOG_BASE = Mistake(
    "log_base",
    es=("Logaritmo en otra base", "Usas la base {base}. La entropía se pide en bits: base 2."),
    en=("Logarithm in another base", "You use base {base}. The entropy is in bits: base 2."),
)
NEGATIVE = Mistake(
    "negative",
    es=("Falta el signo menos", "El logaritmo de una proporción es negativo; la entropía, no."),
    en=("No minus sign", "The logarithm of a proportion is negative; entropy is not."),
)


def check(got, bits, **options):
    bases = {LOG_BASE.format(base="e"): np.log(2), LOG_BASE.format(base=10): np.log10(2)}
    mistakes = {mistake: bits * factor for mistake, factor in bases.items()} | {NEGATIVE: -bits}
    close(got, bits, mistakes=mistakes, **options)


@test_case(name=Text(es="Grupos pequeños", en="Small groups"), points=0.5)
def test_small_groups(entropy):
    check(entropy(np.array([0, 0, 0, 1])), 0.811278124)
    check(entropy(np.array([1, 1, 1])), 0)
    check(entropy(np.array([0, 1, 2, 0])), 1.5, otherwise=TWO_CLASSES)


def check_counts(entropy, counts, **options):
    y = shuffled_labels(counts)
    check(entropy(y), solution.entropy(y), **options)


@test_case(name=Text(es="Una y dos clases", en="One and two classes"), points=0.5, hidden=True)
def test_two_classes(entropy):
    for counts in ({0: 11, 1: 26}, {0: 1012, 1: 1}, {0: 1, 1: 1}, {1: 7}, {0: 1}):
        check_counts(entropy, counts)


@test_case(
    name=Text(es="Más clases y otras etiquetas", en="More classes and other labels"),
    points=1,
    hidden=True,
)
def test_any_classes(entropy):
    check_counts(entropy, {0: 9, 1: 4})
    check_counts(entropy, {0: 9, 1: 4, 2: 16}, otherwise=TWO_CLASSES)
    check_counts(entropy, {label: 2 + label % 5 for label in range(13)})
    check_counts(entropy, {2: 9, 5: 4, 140: 16}, otherwise=CONSECUTIVE_LABELS)
    check_counts(entropy, {3: 6})
