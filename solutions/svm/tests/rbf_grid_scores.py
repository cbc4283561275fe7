from functools import cache, partial
from operator import itemgetter

import numpy as np
import solution
from common import SCALED, TRANSPOSED, two_clouds
from otter.test_files import test_case
from sklearn import config_context
from sklearn.model_selection import KFold, check_cv
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale
from sklearn.svm import SVC

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "rbf_grid_scores"
points = 4

OTHER_SCORES = Mistake(
    "other_scores",
    es=(
        "Otras exactitudes",
        "Cada casilla es la media, sin redondear, de las exactitudes de `cv=5`, sin barajar ni "
        "escalar, con su `C` y su `gamma` y ningún otro cambio en el `SVC`. "
        "Conserva el orden de `Cs` y de `gammas`.",
    ),
    en=(
        "Other accuracies",
        "Each cell is the unrounded mean of the five accuracies of `cv=5`, with no shuffling or "
        "scaling, for its own `C` and `gamma` and no other change to the `SVC`. "
        "Keep the order of `Cs` and of `gammas`.",
    ),
    vague=True,
)
TRAINING_ACCURACY = Mistake(
    "training_accuracy",
    es=("Exactitud en entrenamiento", "Mide cada modelo con el pliegue que no ha visto."),
    en=("Training accuracy", "Score each model on the fold that it has not seen."),
)
FOLD_COUNT = Mistake(
    "fold_count",
    es=("Otro número de pliegues", "La validación cruzada debe usar 5 pliegues."),
    en=("Another number of folds", "The cross-validation must use 5 folds."),
)
UNSTRATIFIED = Mistake(
    "unstratified",
    es=(
        "Pliegues sin estratificar",
        "`KFold` no conserva la proporción de las clases; `cv=5`, sí.",
    ),
    en=("Unstratified folds", "`KFold` does not keep the proportions of the classes; `cv=5` does."),
)
SHUFFLED = Mistake(
    "shuffled",
    es=(
        "Pliegues barajados",
        "`cv=5` no baraja las filas. Con `shuffle=True` o `ShuffleSplit` salen otros pliegues.",
    ),
    en=(
        "Folds shuffled",
        "`cv=5` does not shuffle the rows. `shuffle=True` or `ShuffleSplit` gives other folds.",
    ),
)
ONE_SPLIT = Mistake(
    "one_split",
    es=(
        "Una sola partición",
        "Se pide la media de los cinco pliegues de `cross_val_score`, con todos los datos, y no "
        "un `train_test_split`.",
    ),
    en=(
        "A single split",
        "The mean over the five folds of `cross_val_score` is asked for, on all the data, and not "
        "a `train_test_split`.",
    ),
)
NOT_THE_MEAN = Mistake(
    "not_the_mean",
    es=(
        "No es la media de los pliegues",
        "Promedia las cinco exactitudes: no tomes la mejor, la última, su mediana o su suma, ni "
        "juntes las predicciones.",
    ),
    en=(
        "Not the mean of the folds",
        "Average the five accuracies: do not take the best, the last, their median or their sum, "
        "or pool the predictions.",
    ),
)
OTHER_METRIC = Mistake(
    "other_metric",
    es=("Otra medida", "Se pide la exactitud, que es la medida por defecto: no cambies `scoring`."),
    en=(
        "Another measure",
        "The accuracy is asked for, which is the default measure: do not change `scoring`.",
    ),
)
OTHER_KERNEL = Mistake(
    "other_kernel",
    es=("Otro kernel", 'Aquí se pide el kernel RBF: `kernel="rbf"`.'),
    en=("Another kernel", 'The RBF kernel is asked for here: `kernel="rbf"`.'),
)
OTHER_OPTION = Mistake(
    "other_option",
    es=(
        "Un hiperparámetro de más",
        "Deja en su valor por defecto todo lo que el enunciado no nombra.",
    ),
    en=("One hyperparameter too many", "Leave at its default whatever the question does not name."),
)
SORTED_GRID = Mistake(
    "sorted_grid",
    es=(
        "Ordena `Cs` o `gammas`",
        "La fila `i` es la de `Cs[i]` y la columna `j`, la de `gammas[j]`, en el orden en que "
        "llegan.",
    ),
    en=(
        "`Cs` or `gammas` is sorted",
        "Row `i` is for `Cs[i]` and column `j` for `gammas[j]`, in the order in which they come.",
    ),
    credit="slip",
)
NOT_PASSED = Mistake(
    "not_passed",
    es=(
        "Un hiperparámetro no llega al modelo",
        "Tus exactitudes no cambian con `{name}`: crea un `SVC(C=C, gamma=gamma)` para cada "
        "casilla.",
    ),
    en=(
        "A hyperparameter does not reach the model",
        "Your accuracies do not change with `{name}`: make an `SVC(C=C, gamma=gamma)` for each "
        "cell.",
    ),
)
EXCHANGED = Mistake(
    "exchanged",
    es=(
        "`C` y `gamma` intercambiados",
        "Los valores de `Cs` van al parámetro `C`, y los de `gammas`, a `gamma`.",
    ),
    en=(
        "`C` and `gamma` swapped",
        "The values in `Cs` go to the parameter `C`, and those in `gammas` to `gamma`.",
    ),
    credit="slip",
)
SHARED_ROWS = Mistake(
    "shared_rows",
    es=(
        "Todas las filas son la misma lista",
        "`[[0] * n] * m` repite una sola fila. Crea la matriz con `np.zeros`.",
    ),
    en=(
        "Every row is the same list",
        "`[[0] * n] * m` repeats a single row. Make the matrix with `np.zeros`.",
    ),
)


@test_case(name=Text(es="Una rejilla de 2 × 2", en="A 2 × 2 grid"), points=1)
def test_small_grid(rbf_grid_scores):
    X, y = two_clouds(1, 40, 2)
    expected = np.array([[0.9, 0.8], [0.875, 0.75]])
    mistakes = {
        TRANSPOSED: expected.T,
        TRAINING_ACCURACY: [[0.9, 0.9], [0.875, 0.95]],
        UNSTRATIFIED: [[0.875, 0.8], [0.85, 0.775]],
    }
    got = rbf_grid_scores(X, y, np.array([0.5, 10.0]), np.array([0.1, 2.0]))
    close(got, expected, mistakes=mistakes, otherwise=OTHER_SCORES)


# The seed, rows and columns of the data, then Cs and gammas. No held-out point is so near the
# boundary that the solver's tolerance could change its class, and the folds differ in size.
WIDE = (23, 73, 2), (30.0, 0.8), (0.6, 0.05, 4.0)
ONE_ROW = (37, 62, 4), (7.0,), (0.03, 0.4)


@cache
def scores(problem):
    data, Cs, gammas = problem
    return solution.rbf_grid_scores(*two_clouds(*data), Cs, gammas)


def check(rbf_grid_scores, problem):
    data, Cs, gammas = problem
    got = rbf_grid_scores(*two_clouds(*data), np.array(Cs), np.array(gammas))
    close(got, scores(problem), otherwise=OTHER_SCORES)


@test_case(name=Text(es="Una rejilla rectangular", en="A rectangular grid"), points=2, hidden=True)
def test_wide_grid(rbf_grid_scores):
    check(rbf_grid_scores, WIDE)


@test_case(
    name=Text(es="Más columnas y un solo C", en="More columns and one C"), points=1, hidden=True
)
def test_one_row(rbf_grid_scores):
    check(rbf_grid_scores, ONE_ROW)


def fold_hits(model, X, y, cv=5):
    """Each fold's hits and misses. It fits as `cross_val_score` does, with fewer checks."""
    folds = check_cv(cv, y, classifier=True).split(X, y)
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return [model.fit(X[fit], y[fit]).predict(X[test]) == y[test] for fit, test in folds]


def validated(model, X, y, cv=5):
    return np.mean([hits.mean() for hits in fold_hits(model, X, y, cv)])


def mistaken_scorings(X, y):
    """Each way to score a model wrongly, as a function of the model."""

    def by(X=X, cv=5):
        return lambda model: validated(model, X, y, cv)

    @cache
    def folds(kind, options):
        return fold_hits(kind(**dict(options)), X, y)

    def hits_of(model):
        return folds(type(model), tuple(model.get_params().items()))

    def summed_up(summary):
        return lambda model: summary([hits.mean() for hits in hits_of(model)])

    yield TRAINING_ACCURACY, lambda model: model.fit(X, y).score(X, y)
    yield UNSTRATIFIED, by(cv=KFold(5))
    for count in (3, 10):
        yield FOLD_COUNT, by(cv=count)
    yield SCALED, lambda model: by()(make_pipeline(StandardScaler(), model))
    yield SCALED, by(X=scale(X))
    for summary in (np.max, np.min, np.std, np.median, np.sum, itemgetter(0), itemgetter(-1), list):
        yield NOT_THE_MEAN, summed_up(summary)
    yield NOT_THE_MEAN, lambda model: np.concatenate(hits_of(model)).mean()


CLUES = {
    SHUFFLED: r"shuffle=True|ShuffleSplit\(|shuffle\(|permutation\(|Repeated\w*KFold",
    ONE_SPLIT: r"train_test_split\(",
    OTHER_METRIC: r"scoring='(?!accuracy)|(f1|roc_auc|balanced_accuracy)_score\(",
    SCALED: r"Scaler\(",
    UNSTRATIFIED: r"^(\w+\.)*KFold\(|array_split\(",
    FOLD_COUNT: r"(cv|n_splits)=(?!5\b)\d",
    OTHER_KERNEL: r"kernel='(linear|poly|sigmoid)|LinearSVC",
    OTHER_OPTION: r"class_weight='",
}


def mistaken(X, y, Cs, gammas):
    rightly = partial(validated, X=X, y=y)

    def table(score=rightly, model=SVC):
        return lambda: [[score(model(C=C, gamma=gamma)) for gamma in gammas] for C in Cs]

    right = solution.rbf_grid_scores(X, y, Cs, gammas)
    yield TRANSPOSED, right.T
    yield TRANSPOSED, right.T.reshape(right.shape)
    yield SORTED_GRID, right[np.ix_(Cs.argsort(), gammas.argsort())]
    yield SHARED_ROWS, right[[-1] * len(Cs)]
    yield NOT_PASSED.format(name="gamma"), table(model=lambda C, gamma: SVC(C=C))
    yield NOT_PASSED.format(name="C"), table(model=lambda C, gamma: SVC(gamma=gamma))
    yield EXCHANGED, table(model=lambda C, gamma: SVC(C=gamma, gamma=C))
    for mistake, score in mistaken_scorings(X, y):
        yield mistake, table(score)
