from functools import cache
from operator import itemgetter

import numpy as np
from sklearn import config_context
from sklearn.model_selection import KFold, check_cv
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

from tarealab.checks import Mistake

OTHER_FOLDS = Mistake(
    "other_folds",
    es=("Otro número de pliegues", "La validación cruzada debe usar 5: `cv=5`."),
    en=("Another number of folds", "The cross-validation must use 5: `cv=5`."),
)
UNSTRATIFIED = Mistake(
    "unstratified",
    es=(
        "Pliegues sin estratificar",
        "`KFold` no conserva la proporción de las clases en cada pliegue; `cv=5` sí.",
    ),
    en=(
        "Folds not stratified",
        "`KFold` does not keep the classes' proportions in each fold; `cv=5` does.",
    ),
)
TRAINING_SCORE = Mistake(
    "training_score",
    es=(
        "Exactitud de entrenamiento",
        "Evalúas el modelo en los mismos puntos con los que lo ajustas. Se pide la exactitud de "
        "validación cruzada.",
    ),
    en=(
        "Training accuracy",
        "You score the model on the points it was fitted to. The question asks for the "
        "cross-validated accuracy.",
    ),
)
SCALED = Mistake(
    "scaled",
    es=("Columnas escaladas", "Escalar cambia el modelo. Aquí las columnas se usan tal cual."),
    en=("Scaled columns", "Scaling changes the model. Here the columns are used as they are."),
)
AT_TRAINING_POINTS = Mistake(
    "at_training_points",
    es=("Predice en `X`", "Ajusta el modelo con `X` e `y`, pero predice en `X_new`."),
    en=("Predicts at `X`", "Fit the model to `X` and `y`, but predict at `X_new`."),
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
SORTED_POINTS = Mistake(
    "sorted_points",
    es=(
        "Predicciones en otro orden",
        "Devuelve una por cada fila de `X_new`, en el orden en que llegan: no lo ordenes.",
    ),
    en=(
        "Predictions in another order",
        "Return one for each row of `X_new`, in the order in which they come: do not sort it.",
    ),
    credit="slip",
)
PART_OF_DATA = Mistake(
    "part_of_data",
    es=(
        "Ajusta con una parte de los datos",
        "Usa todos los `X, y` recibidos, sin apartar ninguno.",
    ),
    en=("Fitted to a part of the data", "Use all of the `X, y` passed in, with none set aside."),
)


# Seeds are chosen so that near misses change the result and a solver's tolerance does not.
# RandomState, unlike default_rng, promises the same stream in every version of NumPy.
def two_classes(seed, size, spreads, bend=0.0):
    """Overlapping classes of unequal size, on columns of unequal spread. `bend` curves them."""
    random = np.random.RandomState(seed)
    Z = random.normal(size=(size, len(spreads)))
    height = Z.sum(axis=1) + bend * Z[:, 0] * Z[:, -1] + random.normal(0, 0.8, size)
    return (Z + 0.5) * spreads, (height > 0.4).astype(int)


def noisy_curve(seed, size, low, high, curve):
    """Unordered points around `curve`, and unordered new places that reach past both ends."""
    random = np.random.RandomState(seed)
    X = random.uniform(low, high, (size, 1))
    y = curve(X[:, 0]) + random.normal(0, 0.3, size)
    margin = 0.1 * (high - low)
    return X, y, random.permutation(np.linspace(low - margin, high + margin, 25))[:, None]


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

    yield TRAINING_SCORE, lambda model: model.fit(X, y).score(X, y)
    yield UNSTRATIFIED, by(cv=KFold(5))
    for count in (3, 10):
        yield OTHER_FOLDS, by(cv=count)
    yield SCALED, lambda model: by()(make_pipeline(StandardScaler(), model))
    yield SCALED, by(X=scale(X))
    for summary in (np.max, np.min, np.std, np.median, np.sum, itemgetter(0), itemgetter(-1), list):
        yield NOT_THE_MEAN, summed_up(summary)
    yield NOT_THE_MEAN, lambda model: np.concatenate(hits_of(model)).mean()


SCORING_CLUES = {
    SHUFFLED: r"shuffle=True|ShuffleSplit\(|shuffle\(|permutation\(|Repeated\w*KFold",
    ONE_SPLIT: r"train_test_split\(",
    OTHER_METRIC: r"scoring='(?!accuracy)|(f1|roc_auc|balanced_accuracy)_score\(",
    SCALED: r"Scaler\(",
    UNSTRATIFIED: r"^(\w+\.)*KFold\(|array_split\(",
    OTHER_FOLDS: r"(cv|n_splits)=(?!5\b)\d",
    OTHER_OPTION: r"class_weight='",
}
