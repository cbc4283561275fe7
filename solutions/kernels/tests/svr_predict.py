from functools import cache

import numpy as np
import solution
from common import (
    AT_TRAINING_POINTS,
    OTHER_KERNEL,
    PART_OF_DATA,
    SORTED_POINTS,
    noisy_curve,
)
from otter.test_files import test_case
from sklearn.preprocessing import scale
from sklearn.svm import SVR

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "svr_predict"
points = 3

OTHER_GAMMA = Mistake(
    "other_gamma",
    es=("Otro `gamma`", "Deja el valor por defecto, que se adapta a la dispersión de `X`."),
    en=("Another `gamma`", "Keep the default, which adapts to the spread of `X`."),
)
LINEAR_KERNEL = Mistake(
    "linear_kernel",
    es=("Kernel lineal", "Tus predicciones están sobre una recta. Se pide el kernel RBF."),
    en=("Linear kernel", "Your predictions lie on a line. The question asks for the RBF kernel."),
)
OTHER_MODEL = Mistake(
    "other_model",
    es=(
        "Otro modelo",
        "Deja `C`, `epsilon` y `gamma` por defecto, no escales `y`, y predice en `X_new` tal cual.",
    ),
    en=(
        "Another model",
        "Keep the default `C`, `epsilon` and `gamma`, do not scale `y`, and predict at `X_new` "
        "as it is.",
    ),
    vague=True,
)
OTHER_PARAMETER = Mistake(
    "other_parameter",
    es=(
        "Un hiperparámetro cambiado",
        'Deja `{name}` en su valor por defecto: basta `SVR(kernel="rbf")`.',
    ),
    en=(
        "A hyperparameter is changed",
        'Leave `{name}` at its default: `SVR(kernel="rbf")` is all that it takes.',
    ),
)
RESCALED = Mistake(
    "scaled",
    es=(
        "Datos escalados",
        "Escalar `y` cambia el modelo, y escalar `X` sin `X_new`, o cada uno por su lado, "
        "desplaza las predicciones. Úsalos tal cual.",
    ),
    en=(
        "Scaled data",
        "Scaling `y` changes the model, and scaling `X` without `X_new`, or each by itself, "
        "shifts the predictions. Use them as they are.",
    ),
)
OTHER_ESTIMATOR = Mistake(
    "other_estimator",
    es=("Otro estimador", "Se pide un solo `SVR`, sin buscar sus hiperparámetros."),
    en=(
        "Another estimator",
        "A single `SVR` is asked for, with no search for its hyperparameters.",
    ),
)


def wave(x):
    return 4 * np.cos(9 * x) - 1


def swell(x):
    return 3 * np.sin(x) + 2


def tide(x):
    return 9 * np.sin(x / 3) - 5


@cache
def problem(*recipe):
    arguments = noisy_curve(*recipe)
    return arguments, solution.svr_predict(*arguments)


def check(svr_predict, arguments, expected, mistakes=None):
    close(svr_predict(*arguments), expected, tol=1e-3, mistakes=mistakes, otherwise=OTHER_MODEL)


@test_case(name=Text(es="Seis puntos", en="Six points"), points=0.75)
def test_six_points(svr_predict):
    X, y = np.arange(6.0)[:, None], np.array([0.0, 2, 3, 1, -2, -1])
    X_new = np.array([[0.5], [2], [3.5], [7]])
    mistakes = {
        AT_TRAINING_POINTS: [0.21377, 1.33616, 1.84287, 0.9, -0.47868, -0.9],
        OTHER_GAMMA: [0.74132, 1.8934, 0.01195, 0.34002],
        LINEAR_KERNEL: [2.25, 1.2, 0.15, -2.3],
    }
    check(svr_predict, (X, y, X_new), [0.74602, 1.84287, 0.15724, 0.02468], mistakes)


@test_case(name=Text(es="Otras curvas", en="Other curves"), points=1.25, hidden=True)
def test_other_curves(svr_predict):
    check(svr_predict, *problem(1, 14, -3, 9, swell))
    check(svr_predict, *problem(0, 24, 0, 0.6, wave))


@test_case(name=Text(es="Muchos puntos", en="Many points"), points=1, hidden=True)
def test_many_points(svr_predict):
    check(svr_predict, *problem(34, 150, 10, 40, tide))


def mistaken(X, y, X_new):
    def fitted(X=X, y=y, at=X_new, **options):
        return lambda: SVR(**options).fit(X, y).predict(at)

    yield AT_TRAINING_POINTS, fitted(at=X)
    yield SORTED_POINTS, fitted(at=np.sort(X_new, axis=0))
    yield OTHER_GAMMA, fitted(gamma="auto")
    yield LINEAR_KERNEL, fitted(kernel="linear")
    yield RESCALED, fitted(scale(X))
    yield RESCALED, fitted(scale(X), at=scale(X_new))
    yield RESCALED, fitted(y=scale(y))
    yield RESCALED, lambda: fitted(y=scale(y))() * y.std() + y.mean()


CLUES = {
    LINEAR_KERNEL: r"kernel='linear'|LinearSVR",
    OTHER_KERNEL: r"kernel='(poly|sigmoid)",
    OTHER_PARAMETER.format(name="C"): r"\bC=(?!1(\.0)?[,)])",
    OTHER_PARAMETER.format(name="epsilon"): r"epsilon=(?!0\.1[,)])",
    OTHER_GAMMA: r"gamma=(?!'scale')",
    OTHER_ESTIMATOR: r"^(NuSVR|SVC|KernelRidge|GridSearchCV)\(",
    RESCALED: r"Scaler\(|\by\.std\(",
    PART_OF_DATA: r"train_test_split\(",
}
