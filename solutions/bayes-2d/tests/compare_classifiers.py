from functools import cache, partial

import numpy as np
from otter.test_files import test_case
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from tarealab.checks import Mistake, Text, close, is_close, numbers, require, unlabelled

OK_FORMAT = False
name = "compare_classifiers"
points = 3

KEYS = Mistake(
    "keys",
    es=(
        "Otras claves",
        'Devuelve un diccionario con las claves "svc", "logistic" y "forest", escritas así.',
    ),
    en=(
        "Other keys",
        'Return a dictionary with the keys "svc", "logistic" and "forest", spelt like that.',
    ),
    credit="slip",
)
TRAINING_ACCURACY = Mistake(
    "training_accuracy",
    es=(
        "Ajusta y mide con los mismos datos",
        "Ajusta solo con `X_train, y_train`, y mide la exactitud con `X_test, y_test`.",
    ),
    en=(
        "Fitted and scored on the same data",
        "Fit to `X_train, y_train` only, and measure the accuracy on `X_test, y_test`.",
    ),
)
NOT_A_FRACTION = Mistake(
    "not_accuracy",
    es=("No es la exactitud", "Devuelve la fracción de aciertos, no el error ni un porcentaje."),
    en=("Not the accuracy", "Return the fraction that is right, not the error or a percentage."),
    credit="slip",
)
SCALED = Mistake(
    "scaled",
    es=("Datos escalados", "En esta tarea los modelos se ajustan sin `StandardScaler`."),
    en=("Data scaled", "In this task the models are fitted without a `StandardScaler`."),
)
DEFAULT_GAMMA = Mistake(
    "default_gamma",
    es=("Falta `gamma`", "Se pide `SVC(gamma=0.2)`; el valor por defecto es otro."),
    en=("`gamma` left out", "`SVC(gamma=0.2)` is asked for; the default is another value."),
)
OTHER_SVC = Mistake(
    "other_svc",
    es=(
        "Otra SVM",
        "Usa `SVC(gamma=0.2)` sin más cambios, con los datos tal como llegan, y mide con `score`.",
    ),
    en=(
        "Another SVM",
        "Use `SVC(gamma=0.2)` with no other change, on the data as it comes, and its own `score`.",
    ),
)
OTHER_LOGISTIC = Mistake(
    "other_logistic",
    es=(
        "Otra regresión logística",
        "Usa `LogisticRegression()` sin argumentos, con los datos tal como llegan.",
    ),
    en=(
        "Another logistic regression",
        "Use `LogisticRegression()` with no arguments, on the data as it comes.",
    ),
)
OTHER_FOREST = Mistake(
    "other_forest",
    es=(
        "Otro bosque",
        "Usa `RandomForestClassifier()`, sin cambiar el número de árboles ni su profundidad.",
    ),
    en=(
        "Another forest",
        "Use `RandomForestClassifier()`, with the default number and depth of trees.",
    ),
)
NOT_THREE = Mistake(
    "not_three",
    es=(
        "No son las tres exactitudes",
        'Devuelve un diccionario con un número para cada modelo: "svc", "logistic" y "forest".',
    ),
    en=(
        "Not the three accuracies",
        'Return a dictionary with one number for each model: "svc", "logistic" and "forest".',
    ),
)
MIXED_UP = Mistake(
    "mixed_up",
    es=(
        "La exactitud de un modelo en la clave de otro",
        "Revisa qué modelo, o qué predicciones, usas para cada clave.",
    ),
    en=(
        "One model's accuracy under another's key",
        "Check which model, or which predictions, you use for each key.",
    ),
    credit="slip",
)
SETS_SWAPPED = Mistake(
    "sets_swapped",
    es=(
        "Entrenamiento y prueba intercambiados",
        "Ajusta con `X_train, y_train`, y mide con `X_test, y_test`.",
    ),
    en=(
        "Training and test sets swapped",
        "Fit to `X_train, y_train`, and measure on `X_test, y_test`.",
    ),
)
OTHER_METRIC = Mistake(
    "other_metric",
    es=(
        "Otra medida",
        "Se pide la exactitud, que es lo que da `score`: no F1, AUC ni la exactitud equilibrada.",
    ),
    en=(
        "Another measure",
        "The accuracy is asked for, which is what `score` gives: not F1, AUC or balanced accuracy.",
    ),
)
OTHER_SPLIT = Mistake(
    "other_split",
    es=(
        "Otros conjuntos",
        "Los datos ya vienen separados: no vuelvas a partirlos ni uses validación cruzada.",
    ),
    en=(
        "Other sets",
        "The data come already split: do not split them again, or use cross-validation.",
    ),
)

TOLERANCES = {"svc": 0.001, "logistic": 0.001, "forest": 0.03}


def check_scores(result, expected, known):
    """`known` gives, for each key, the accuracies that name a mistake."""
    got = scores_in(result)
    # Only a forest that has seen the points gets them all right.
    require(not is_close(got["forest"], 1, 0.02), TRAINING_ACCURACY)
    for key, otherwise in zip(TOLERANCES, (OTHER_SVC, OTHER_LOGISTIC, OTHER_FOREST), strict=True):
        close(
            got[key],
            expected[key],
            TOLERANCES[key],
            what=key,
            mistakes=known.get(key),
            otherwise=otherwise,
        )
    require(isinstance(unlabelled(result), dict) and set(unlabelled(result)) >= set(got), KEYS)


@cache
def example():
    """A wide cloud round a narrow one: 100 training points, then 2,000 test points."""
    # RandomState gives the same numbers in every version of NumPy.
    noise = np.random.RandomState(20).standard_normal((2100, 2))
    y = np.arange(2100) % 2
    X = np.where(y[:, None], noise * [1, 0.4] + [3.5, 0.6], noise * [2.5, 1])
    return X[:100], y[:100], X[100:], y[100:]


@cache
def unseen():
    """Data on which the three models score the same at every run, and any other model less.

    Most test points lie just on one side of one model's boundary, and carry its label. None is so
    close that a solver's tolerance or the forest's seed would move it across.
    """
    rng = np.random.default_rng(11)
    y = (rng.random(240) < 0.42).astype(int)
    X = rng.normal(size=(240, 2)) * [2.6, 0.4] + [5, 1] + y[:, None] * [1.2, 0.2]
    # Among the training points the forest's cells are small, so few test points share a vote.
    pool = X[rng.integers(len(X), size=10_000)] + rng.normal(size=(10_000, 2)) * [0.4, 0.06]

    svc, logistic = SVC(gamma=0.2).fit(X, y), LogisticRegression().fit(X, y)
    forest = RandomForestClassifier(400, random_state=0).fit(X, y)
    svc_margin, logistic_margin = svc.decision_function(pool), logistic.decision_function(pool)
    vote = forest.predict_proba(pool)[:, 1] - 0.5
    firm = (abs(svc_margin) > 0.01) & (abs(logistic_margin) > 0.005) & (abs(vote) > 0.23)
    calm = firm & (abs(svc_margin) > 0.2) & (abs(logistic_margin) > 0.1)

    def nearest(margin, allowed, count):
        rows = np.flatnonzero(allowed)
        rows = rows[np.argsort(abs(margin[rows]), kind="stable")[:count]]
        return pool[rows], margin[rows] > 0

    groups = [
        nearest(svc_margin, firm & (abs(logistic_margin) > 0.1), 100),
        nearest(logistic_margin, firm & (abs(svc_margin) > 0.2), 100),
        nearest(vote, calm, 900),
    ]
    # Labels that the forest is sure to get wrong keep its accuracy away from its training 1.0.
    sure = np.flatnonzero(calm & (abs(vote) > 0.4))[:101]
    groups.append((pool[sure], vote[sure] < 0))
    X_test, y_test = (np.concatenate(part) for part in zip(*groups, strict=True))
    order = rng.permutation(len(y_test))
    X_test, y_test = X_test[order], y_test[order].astype(int)
    models = {"svc": svc, "logistic": logistic, "forest": forest}
    return (X, y, X_test, y_test), {key: m.score(X_test, y_test) for key, m in models.items()}


def scores_in(result):
    """By the keys that were asked for, or else by their order."""
    got = unlabelled(result)
    require(isinstance(got, dict | list | tuple | np.ndarray), NOT_THREE)
    if isinstance(got, dict) and set(got) >= set(TOLERANCES):
        return {key: numbers(got[key], (), what=key) for key in TOLERANCES}
    require(numbers(got).size == 3, NOT_THREE)
    return dict(zip(TOLERANCES, numbers(got, (3,)), strict=True))


@test_case(
    name=Text(es="Una nube ancha y otra estrecha", en="A wide cloud and a narrow one"), points=0.75
)
def test_example(compare_classifiers):
    check_scores(
        compare_classifiers(*example()),
        {"svc": 0.8765, "logistic": 0.8595, "forest": 0.886},
        {"svc": {SCALED: 0.8995, DEFAULT_GAMMA: 0.8805}, "logistic": {SCALED: 0.8715}},
    )


@test_case(name=Text(es="Otros datos", en="Other data"), points=2.25, hidden=True)
def test_unseen(compare_classifiers):
    data, expected = unseen()
    check_scores(compare_classifiers(*data), expected, {})


def comparable(result, *_):
    """The forest's is random."""
    scores = scores_in(result)
    return scores["svc"], scores["logistic"]


def mistaken(X_train, y_train, X_test, y_test):
    train, test = (X_train, y_train), (X_test, y_test)

    def scores(fit=train, on=test, steps=(), metric="accuracy", **svc):
        models = SVC(**{"gamma": 0.2, **svc}), LogisticRegression()
        fitted = (make_pipeline(*steps, model).fit(*fit) for model in models)
        return [*(get_scorer(metric)(model, *on) for model in fitted), 0]

    right = np.array(scores())
    for wrong in (1 - right, 100 * right, len(y_test) * right):
        yield NOT_A_FRACTION, wrong
    for order in ([1, 0, 2], [0, 0, 2], [1, 1, 2]):
        yield MIXED_UP, right[order]
    yield SCALED, partial(scores, steps=[StandardScaler()])
    yield SCALED, lambda: [scores(steps=[StandardScaler()])[0], *right[1:]]
    yield DEFAULT_GAMMA, partial(scores, gamma="scale")
    yield TRAINING_ACCURACY, partial(scores, on=train)
    for metric in ("f1", "balanced_accuracy", "roc_auc", "precision", "recall"):
        yield OTHER_METRIC, partial(scores, metric=metric)
    yield SETS_SWAPPED, partial(scores, test, train)


CLUES = {
    OTHER_SPLIT: r"train_test_split\(|cross_val",
    SCALED: r"Scaler\(|scaled_svc\(",
    OTHER_SVC: r"SVC\((?!gamma=0.2\))",
    OTHER_LOGISTIC: r"LogisticRegression\((?!\))",
    OTHER_FOREST: r"RandomForestClassifier\(.*(max_depth|n_estimators|min_samples)|DecisionTree",
}
