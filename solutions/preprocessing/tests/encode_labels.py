from functools import cache

import numpy as np
import solution
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, same_labels

OK_FORMAT = False
name = "encode_labels"
points = 2

BY_APPEARANCE = Mistake(
    "by_appearance",
    es=("Por orden de aparición", "Ordena las etiquetas distintas antes de numerarlas."),
    en=("In order of appearance", "Sort the distinct labels before you number them."),
    credit="slip",
)
FROM_ONE = Mistake(
    "from_one",
    es=("Cuenta desde 1", "La primera etiqueta ocupa la posición 0."),
    en=("Counts from 1", "The first label has position 0."),
    credit="slip",
)
REPEATS_COUNTED = Mistake(
    "repeats_counted",
    es=("Cuenta las repeticiones", "Busca la posición entre las etiquetas distintas, sin repetir."),
    en=("Repeats counted", "Find the position among the distinct labels, each taken once."),
)
AS_TEXT = Mistake(
    "as_text",
    es=("Números ordenados como texto", "Como texto, 10 va antes que 2. Ordénalos por su valor."),
    en=("Numbers sorted as text", "As text, 10 comes before 2. Sort them by value."),
    credit="slip",
)
OTHER_ORDER = Mistake(
    "other_order",
    es=("Otro orden", "Numera las etiquetas distintas como las ordena `sorted`, sin cambiarlas."),
    en=("Another order", "Number the distinct labels, unchanged, in the order of `sorted`."),
    vague=True,
)
DESCENDING = Mistake(
    "descending",
    es=("De mayor a menor", "La etiqueta más pequeña ocupa la posición 0."),
    en=("Largest first", "The smallest label has position 0."),
    credit="slip",
)
BY_FREQUENCY = Mistake(
    "by_frequency",
    es=(
        "Por frecuencia",
        "El orden es el de las etiquetas mismas, aparezcan las veces que aparezcan.",
    ),
    en=("By frequency", "The order is that of the labels themselves, however often each appears."),
)
CASE_IGNORED = Mistake(
    "case_ignored",
    es=(
        "No distingue las mayúsculas",
        '`"B"` y `"b"` son etiquetas distintas, y `"Z"` va antes que `"a"`: no cambies los textos.',
    ),
    en=(
        "Letter case is ignored",
        '`"B"` and `"b"` are different labels, and `"Z"` comes before `"a"`: do not '
        "change the strings.",
    ),
    credit="slip",
)
UNSORTED_SET = Mistake(
    "unsorted_set",
    es=(
        "Un conjunto no tiene orden",
        "`set` quita las repeticiones, pero no ordena: usa `sorted(set(labels))`.",
    ),
    en=(
        "A set has no order",
        "`set` removes the repeats, but does not sort: use `sorted(set(labels))`.",
    ),
)
ONE_HOT = Mistake(
    "one_hot",
    es=(
        "Una columna por clase",
        "Eso es la codificación *one-hot*. Se pide un solo número por etiqueta.",
    ),
    en=(
        "One column for each class",
        "That is one-hot encoding. A single number is asked for, for each label.",
    ),
)
NOT_CODES = Mistake(
    "not_codes",
    es=(
        "No es el código de cada etiqueta",
        "Devuelve un número por cada una de las `n` etiquetas, en su orden. En `np.unique`, eso "
        "es `return_inverse`.",
    ),
    en=(
        "Not each label's code",
        "Return a number for each of the `n` labels, in their order. In `np.unique`, that is "
        "`return_inverse`.",
    ),
)
ARGSORT = Mistake(
    "argsort",
    es=(
        "Los índices que ordenan",
        "`argsort` dice de dónde sale cada elemento al ordenar, no qué puesto ocupa entre las "
        "etiquetas distintas.",
    ),
    en=(
        "The indices that sort",
        "`argsort` says where each element comes from when sorted, and not its place among the "
        "distinct labels.",
    ),
)
NUMBERS_KEPT = Mistake(
    "numbers_kept",
    es=(
        "Deja los números como están",
        "Las etiquetas numéricas también se sustituyen por su posición.",
    ),
    en=("Numbers are left as they are", "Numeric labels are replaced by their positions too."),
)
FIXED_LABELS = Mistake(
    "fixed_labels",
    es=(
        "Unas etiquetas escritas a mano",
        "Las etiquetas pueden ser cualesquiera: obtén las distintas de `labels`.",
    ),
    en=(
        "Labels written out by hand",
        "The labels may be any: get the distinct ones from `labels`.",
    ),
)


@cache
def unseen(seed, *distinct):
    labels = np.random.RandomState(seed).choice(distinct, 4 * len(distinct))
    return labels, solution.encode_labels(labels)


def check(encode_labels, distinct, seed):
    labels, expected = unseen(seed, *distinct)
    same_labels(encode_labels(labels), expected, otherwise=OTHER_ORDER)


@test_case(name=Text(es="Tres especies", en="Three species"), points=0.5)
def test_species(encode_labels):
    labels = np.array(["versicolor", "virginica", "setosa", "versicolor", "setosa"])
    mistakes = {
        BY_APPEARANCE: [0, 1, 2, 0, 2],
        FROM_ONE: [2, 3, 1, 2, 1],
        REPEATS_COUNTED: [2, 4, 0, 2, 0],
    }
    same_labels(encode_labels(labels), [1, 2, 0, 1, 0], mistakes=mistakes, otherwise=OTHER_ORDER)


@test_case(name=Text(es="Otros textos", en="Other strings"), points=0.75, hidden=True)
def test_strings(encode_labels):
    check(encode_labels, ["pear", "fig", "peach", "plum", "apricot", "apple", "pea", "lime"], 1)
    check(encode_labels, ["b", "B", "a", "Z", "ab"], 2)
    check(encode_labels, ["only"], 3)


@test_case(name=Text(es="Etiquetas numéricas", en="Numbers as labels"), points=0.75, hidden=True)
def test_numbers(encode_labels):
    check(encode_labels, [10, 2, -3, 33, 100, -20, 7], 4)
    check(encode_labels, [0.25, 0.5, -1.5, 12.0, 3.75], 5)
    check(encode_labels, np.arange(-40, 80, 3), 6)


def mistaken(labels):
    distinct, first, right, counts = np.unique(labels, True, True, True)
    is_text = labels.dtype.kind == "U"

    def ranked(keys):
        return np.argsort(np.argsort(keys, kind="stable"))[right]

    yield BY_APPEARANCE, ranked(first)
    yield FROM_ONE, right + 1
    yield DESCENDING, right.max() - right
    yield REPEATS_COUNTED, np.sort(labels).searchsorted(labels)
    yield REPEATS_COUNTED, np.argsort(np.argsort(labels))
    yield AS_TEXT, ranked(distinct.astype(str))
    yield BY_FREQUENCY, ranked(-counts)
    yield BY_FREQUENCY, ranked(first / len(labels) - counts)
    lower = np.char.lower(labels) if is_text else labels
    yield CASE_IGNORED, solution.encode_labels(lower)
    for order in (1, -1):
        keys = lower[first], order * np.arange(len(first))
        yield CASE_IGNORED, ranked(np.argsort(np.lexsort(keys[::-1])))
    yield ONE_HOT, np.eye(len(distinct))[right]
    for wrong in (distinct, first, counts, np.arange(len(distinct)), np.sort(right), labels):
        yield NOT_CODES, wrong
    yield ARGSORT, np.argsort(labels)
    yield ARGSORT, np.argsort(labels, kind="stable")
    for kept in (labels, labels if is_text else labels - labels.min()):
        yield NUMBERS_KEPT, right if is_text else kept


CLUES = {
    UNSORTED_SET: r"(list|enumerate)\(set\(\w+\)\)$",
    FIXED_LABELS: r"'setosa'",
    CASE_IGNORED: r"\.(lower|upper|casefold)\b",
}
