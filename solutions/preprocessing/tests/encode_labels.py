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
)
FROM_ONE = Mistake(
    "from_one",
    es=("Cuenta desde 1", "La primera etiqueta ocupa la posición 0."),
    en=("Counts from 1", "The first label has position 0."),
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
)
OTHER_ORDER = Mistake(
    "other_order",
    es=("Otro orden", "Numera las etiquetas distintas como las ordena `sorted`, sin cambiarlas."),
    en=("Another order", "Number the distinct labels, unchanged, in the order of `sorted`."),
)


def check(encode_labels, distinct, seed):
    labels = np.random.RandomState(seed).choice(distinct, 4 * len(distinct))
    expected = solution.encode_labels(labels)
    mistakes = {
        BY_APPEARANCE: lambda: [list(dict.fromkeys(labels)).index(label) for label in labels],
        FROM_ONE: expected + 1,
        REPEATS_COUNTED: lambda: np.sort(labels).searchsorted(labels),
        AS_TEXT: lambda: solution.encode_labels(labels.astype(str)),
    }
    same_labels(encode_labels(labels), expected, mistakes=mistakes, otherwise=OTHER_ORDER)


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
