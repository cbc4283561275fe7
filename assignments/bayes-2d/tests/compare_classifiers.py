from functools import cache
import numpy as np
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close, is_close, require, unlabelled
import tarealab.cases
import tarealab.scripts

OK_FORMAT = False
name = "compare_classifiers"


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
    es=("No es la exactitud", "Devuelve la fracci\xf3n de aciertos, no el error ni un porcentaje."),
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


@test_case(
    name=Text(es="Una nube ancha y otra estrecha", en="A wide cloud and a narrow one"), points=1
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
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'unlent': [], 'is_choice': False, 'partial': False, 'may_return_none': []}
__tarea_cases__ = tarealab.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
