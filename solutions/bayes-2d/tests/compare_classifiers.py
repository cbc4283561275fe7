from functools import cache

import numpy as np
from otter.test_files import test_case
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from tarealab.checks import Mistake, Text, close, is_close, require, unlabelled

OK_FORMAT = False
name = "compare_classifiers"
points = 3

KEYS = Mistake(
    "keys",
    es=("Faltan claves", 'Devuelve un diccionario con las claves "svc", "logistic" y "forest".'),
    en=("Keys are missing", 'Return a dictionary with the keys "svc", "logistic" and "forest".'),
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
)
SCALED = Mistake(
    "scaled",
    es=("Datos escalados", "En este ejercicio los modelos se ajustan sin `StandardScaler`."),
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


def check_scores(got, expected, known):
    """`known` gives, for each key, the accuracies that name a mistake."""
    got = unlabelled(got)
    require(isinstance(got, dict) and set(got) >= set(expected), KEYS)
    # Only a forest that has seen the points gets them all right.
    require(not is_close(got["forest"], 1, 0.02), TRAINING_ACCURACY)
    for key, tolerance, otherwise in [
        ("svc", 0.001, OTHER_SVC),
        ("logistic", 0.001, OTHER_LOGISTIC),
        ("forest", 0.03, OTHER_FOREST),
    ]:
        score = expected[key]
        for slip in (1 - score, 100 * score):
            require(not is_close(got[key], slip, 0.001), NOT_A_FRACTION)
        close(got[key], score, tolerance, what=key, mistakes=known.get(key), otherwise=otherwise)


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


@test_case(
    name=Text(es="Una nube ancha y otra estrecha", en="A wide cloud and a narrow one"), points=1
)
def test_example(compare_classifiers):
    check_scores(
        compare_classifiers(*example()),
        {"svc": 0.8765, "logistic": 0.8595, "forest": 0.886},
        {"svc": {SCALED: 0.8995, DEFAULT_GAMMA: 0.8805}, "logistic": {SCALED: 0.8715}},
    )


@test_case(name=Text(es="Otros datos", en="Other data"), points=2, hidden=True)
def test_unseen(compare_classifiers):
    data, expected = unseen()
    check_scores(compare_classifiers(*data), expected, {})
