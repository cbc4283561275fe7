import numpy as np
import solution
from common import (
    MEAN_OF_TERMS,
    NOT_SUMMED,
    mistaken_shares,
    shuffled_labels,
)
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close, require

OK_FORMAT = False
name = "entropy"
points = 2

LOG_BASE = Mistake(
    "log_base",
    es=("Logaritmo en otra base", "Usas la base {base}. La entropía se pide en bits: base 2."),
    en=("Logarithm in another base", "You use base {base}. The entropy is in bits: base 2."),
    credit="slip",
)
NEGATIVE = Mistake(
    "negative",
    es=("Falta el signo menos", "El logaritmo de una proporción es negativo; la entropía, no."),
    en=("No minus sign", "The logarithm of a proportion is negative; entropy is not."),
    credit="slip",
)
UNWEIGHTED_LOGS = Mistake(
    "unweighted_logs",
    es=("Logaritmos sin ponderar", "Cada logaritmo va multiplicado por la proporción de su clase."),
    en=("Logarithms not weighted", "Each logarithm is multiplied by its class's proportion."),
)
LOG_OF_COUNTS = Mistake(
    "log_of_counts",
    es=(
        "Mezcla recuentos y proporciones",
        "Tanto el factor como el argumento del logaritmo son la proporción, no el recuento.",
    ),
    en=(
        "Counts and proportions are mixed",
        "Both the factor and the logarithm's argument are the proportion, and not the count.",
    ),
)
ZERO_SHARE = Mistake(
    "zero_share",
    es=(
        "El logaritmo de una clase ausente",
        "`0 * log2(0)` da `NaN`. Deja fuera las proporciones nulas, o cuenta solo las clases "
        "presentes con `np.unique`.",
    ),
    en=(
        "The logarithm of an absent class",
        "`0 * log2(0)` gives `NaN`. Leave out the zero proportions, or count only the classes "
        "present, with `np.unique`.",
    ),
)
NORMALISED = Mistake(
    "normalised",
    es=(
        "Entropía normalizada",
        "No la dividas por su máximo: con más de dos clases puede pasar de 1 bit.",
    ),
    en=(
        "Entropy normalised",
        "Do not divide it by its maximum: with over two classes it can exceed 1 bit.",
    ),
    credit="slip",
)
LARGE_GUARD = Mistake(
    "large_guard",
    es=(
        "Un épsilon demasiado grande",
        "Sumar un número dentro del logaritmo cambia el resultado. Mejor deja fuera las "
        "proporciones nulas.",
    ),
    en=(
        "An epsilon that is too large",
        "Adding a number inside the logarithm changes the result. Leave out the zero proportions "
        "instead.",
    ),
)
RARE_CLASSES = Mistake(
    "rare_classes",
    es=(
        "Deja fuera las clases raras",
        "Toda clase presente aporta su término, por pequeña que sea.",
    ),
    en=("Rare classes are left out", "Every class that is present adds its term, however small."),
)
GINI = Mistake(
    "gini",
    es=("El índice de Gini", "La entropía es menos la suma de `p * log2(p)`."),
    en=("The Gini index", "Entropy is minus the sum of `p * log2(p)`."),
)


def check(got, bits):
    require(not isinstance(got, float) or not np.isnan(got), ZERO_SHARE)
    bases = {LOG_BASE.format(base="e"): np.log(2), LOG_BASE.format(base=10): np.log10(2)}
    mistakes = {mistake: bits * factor for mistake, factor in bases.items()} | {NEGATIVE: -bits}
    close(got, bits, mistakes=mistakes)


@test_case(name=Text(es="Grupos pequeños", en="Small groups"), points=0.5)
def test_small_groups(entropy):
    check(entropy(np.array([0, 0, 0, 1])), 0.811278124)
    check(entropy(np.array([1, 1, 1])), 0)
    check(entropy(np.array([0, 1, 2, 0])), 1.5)


def check_counts(entropy, counts):
    y = shuffled_labels(counts)
    check(entropy(y), solution.entropy(y))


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
    check_counts(entropy, {0: 9, 1: 4, 2: 16})
    check_counts(entropy, {0: 9, 1: 4})
    check_counts(entropy, {label: 2 + label % 5 for label in range(13)})
    check_counts(entropy, {2: 9, 5: 4, 140: 16})
    check_counts(entropy, {3: 6})


def mistaken(y):
    counts, right = np.unique(y, return_counts=True)[1], solution.entropy(y)
    p = counts / len(y)

    def bits(shares):
        return -np.sum(shares[shares > 0] * np.log2(shares[shares > 0]))

    yield LOG_BASE.format(base="e"), right * np.log(2)
    yield LOG_BASE.format(base=10), right * np.log10(2)
    yield NEGATIVE, -right
    for mistake, shares in mistaken_shares(y):
        yield mistake, bits(shares)
    # A pure group is often dealt with apart.
    yield NORMALISED, right / np.log2(max(len(p), 2))
    yield UNWEIGHTED_LOGS, -np.log2(p).sum()
    yield UNWEIGHTED_LOGS, -np.log2(p).mean()
    yield LOG_OF_COUNTS, -p @ np.log2(counts)
    yield LOG_OF_COUNTS, -counts @ np.log2(p)
    yield MEAN_OF_TERMS, right / len(p)
    yield NOT_SUMMED, -p * np.log2(p)
    for guard in 10.0 ** np.arange(-6, 1):
        yield LARGE_GUARD, -p @ np.log2(p + guard)
    for least in (0.001, 0.01, 0.05):
        yield RARE_CLASSES, bits(p[p > least])
    yield GINI, solution.gini(y)
