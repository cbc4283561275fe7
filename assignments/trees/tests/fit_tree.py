from tarealab.checks import Mistake
from functools import cache, partial
from otter.test_files import test_case
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split
from tarealab.checks import Mistake, Text, close, is_close, numbers, parts, require
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "fit_tree"



ENTROPY_CRITERION = Mistake(
    "entropy_criterion",
    es=("Entrop\xeda en vez de Gini", "Aqu\xed la impureza se mide con el \xedndice de Gini."),
    en=("Entropy in place of Gini", "Here impurity is measured with the Gini index."),
)


NO_DEPTH = Mistake(
    "no_depth",
    es=("\xc1rbol sin l\xedmite de profundidad", "Pasa al \xe1rbol el `max_depth` que recibes."),
    en=("Tree with no depth limit", "Give the tree the `max_depth` that you receive."),
)


SWAPPED = Mistake(
    "swapped",
    es=(
        "Resultados en otro orden",
        "Devuelve la exactitud en entrenamiento, despu\xe9s la de prueba y por \xfaltimo las "
        "importancias.",
    ),
    en=(
        "Results in another order",
        "Return the training accuracy, then the test accuracy, and the importances last.",
    ),
    credit="slip",
)


PERCENT = Mistake(
    "percent",
    es=("Porcentajes", "Devuelve las exactitudes y las importancias como fracciones entre 0 y 1."),
    en=("Percentages", "Return the accuracies and the importances as fractions from 0 to 1."),
    credit="slip",
)


ACCURACIES = Mistake(
    "accuracies",
    es=(
        "Exactitudes incorrectas",
        "Cada una es la fracci\xf3n de filas bien clasificadas, sin redondear, por un mismo \xe1rbol: el "
        "del enunciado, ajustado con los datos de entrenamiento.",
    ),
    en=(
        "Wrong accuracies",
        "Each is the fraction of rows classified correctly, unrounded, by one and the same tree: "
        "the question's, fitted to the training data.",
    ),
    vague=True,
)


IMPORTANCES = Mistake(
    "importances",
    es=(
        "Importancias incorrectas",
        "Devuelve las del \xe1rbol sin reordenarlas ni redondearlas, y comprueba que lo ajustas solo "
        "con los datos de entrenamiento y sin cambiar m\xe1s hiperpar\xe1metros que `max_depth`.",
    ),
    en=(
        "Wrong importances",
        "Return the tree's own, neither reordered nor rounded, and check that you fit it to the "
        "training data alone and change no hyperparameter but `max_depth`.",
    ),
    vague=True,
)


IMPORTANCES_SORTED = Mistake(
    "importances_sorted",
    es=(
        "Importancias ordenadas",
        "Devu\xe9lvelas en el orden de las columnas, tal como est\xe1n en `feature_importances_`.",
    ),
    en=(
        "Importances sorted",
        "Return them in column order, just as they are in `feature_importances_`.",
    ),
    credit="slip",
)


def fitted(fit_tree, data, max_depth):
    names = "train_accuracy", "test_accuracy", "importances"
    train, test, importances = parts(fit_tree(*data, max_depth), *names)
    require(numbers(train).size == numbers(test).size or numbers(importances).size > 1, SWAPPED)
    accuracies = [numbers(train, (), what=names[0]), numbers(test, (), what=names[1])]
    require(max(accuracies) <= 1 + 1e-6, PERCENT)
    return accuracies, numbers(importances, data[0].shape[1:], what=names[2])


@cache
def iris():
    X, y = load_iris(return_X_y=True)
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.33, random_state=42)
    return X_train, y_train, X_test, y_test


@test_case(name=Text(es="Iris, con profundidad 2", en="Iris, at depth 2"), points=1)
def test_iris(fit_tree):
    # A tie can leave one column with all the importance, and then any criterion gives the same.
    for _ in range(12):
        accuracies, importances = fitted(fit_tree, iris(), 2)
        if importances.max() < 1 - 1e-6:
            break
    require(accuracies[0] < 1, NO_DEPTH)
    mistakes = {SWAPPED: [0.98, 0.95]}
    what = "train_accuracy, test_accuracy"
    close(accuracies, [0.95, 0.98], what=what, mistakes=mistakes, otherwise=ACCURACIES)
    # Two splits tie at the root, and either is right.
    expected = [0, 0, 0.55816894, 0.44183106] if importances[2] > 1e-6 else [0, 0, 0, 1]
    mistakes = {ENTROPY_CRITERION: [0, 0, 0.66911389, 0.33088611]}
    mistakes[IMPORTANCES_SORTED] = sorted(expected)
    close(importances, expected, what="importances", mistakes=mistakes, otherwise=IMPORTANCES)


SIGNATURES = {
    'gini': 'gini(y)',
    'entropy': 'entropy(y)',
    'split_cost': 'split_cost(x, y, threshold)',
    'best_split': 'best_split(X, y)',
    'fit_tree': 'fit_tree(X_train, y_train, X_test, y_test, max_depth)',
    'decision_surface': 'decision_surface(X, y, pair, xx, yy, max_depth)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
