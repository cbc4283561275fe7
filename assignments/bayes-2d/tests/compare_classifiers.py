from functools import cache, partial
import numpy as np
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close, is_close, numbers, require, unlabelled
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "compare_classifiers"



KEYS = Mistake(
    "keys",
    es=(
        "Otras claves",
        'Devuelve un diccionario con las claves "svc", "logistic" y "forest", escritas as\xed.',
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
        "Usa `SVC(gamma=0.2)` sin m\xe1s cambios, con los datos tal como llegan, y mide con `score`.",
    ),
    en=(
        "Another SVM",
        "Use `SVC(gamma=0.2)` with no other change, on the data as it comes, and its own `score`.",
    ),
)


OTHER_LOGISTIC = Mistake(
    "other_logistic",
    es=(
        "Otra regresi\xf3n log\xedstica",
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
        "Usa `RandomForestClassifier()`, sin cambiar el n\xfamero de \xe1rboles ni su profundidad.",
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
        'Devuelve un diccionario con un n\xfamero para cada modelo: "svc", "logistic" y "forest".',
    ),
    en=(
        "Not the three accuracies",
        'Return a dictionary with one number for each model: "svc", "logistic" and "forest".',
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


SIGNATURES = {
    'sample': 'sample(n0, n1, mu0, cov0, mu1, cov1)',
    'gaussian_pdf': 'gaussian_pdf(X, mu, cov)',
    'bayes_predict': 'bayes_predict(X, mu0, cov0, mu1, cov1, prior0=0.5)',
    'bayes_boundary_2d': 'bayes_boundary_2d(mu0, cov0, mu1, cov1, prior0=0.5, limits=(-4, 4, -4, 4))',
    'bayes_error': 'bayes_error(mu0, cov0, mu1, cov1, prior0=0.5)',
    'compare_classifiers': 'compare_classifiers(X_train, y_train, X_test, y_test)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
