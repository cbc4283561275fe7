import numpy as np
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, same_labels
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "encode_labels"



BY_APPEARANCE = Mistake(
    "by_appearance",
    es=("Por orden de aparici\xf3n", "Ordena las etiquetas distintas antes de numerarlas."),
    en=("In order of appearance", "Sort the distinct labels before you number them."),
    credit="slip",
)


FROM_ONE = Mistake(
    "from_one",
    es=("Cuenta desde 1", "La primera etiqueta ocupa la posici\xf3n 0."),
    en=("Counts from 1", "The first label has position 0."),
    credit="slip",
)


REPEATS_COUNTED = Mistake(
    "repeats_counted",
    es=("Cuenta las repeticiones", "Busca la posici\xf3n entre las etiquetas distintas, sin repetir."),
    en=("Repeats counted", "Find the position among the distinct labels, each taken once."),
)


OTHER_ORDER = Mistake(
    "other_order",
    es=("Otro orden", "Numera las etiquetas distintas como las ordena `sorted`, sin cambiarlas."),
    en=("Another order", "Number the distinct labels, unchanged, in the order of `sorted`."),
    vague=True,
)


@test_case(name=Text(es="Tres especies", en="Three species"), points=0.5)
def test_species(encode_labels):
    labels = np.array(["versicolor", "virginica", "setosa", "versicolor", "setosa"])
    mistakes = {
        BY_APPEARANCE: [0, 1, 2, 0, 2],
        FROM_ONE: [2, 3, 1, 2, 1],
        REPEATS_COUNTED: [2, 4, 0, 2, 0],
    }
    same_labels(encode_labels(labels), [1, 2, 0, 1, 0], mistakes=mistakes, otherwise=OTHER_ORDER)


SIGNATURES = {
    'load_clean': 'load_clean(path)',
    'impute': 'impute(X, strategy)',
    'encode_labels': 'encode_labels(labels)',
    'standardize': 'standardize(X)',
    'pca': 'pca(X, k)',
    'correlation': 'correlation(X)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
