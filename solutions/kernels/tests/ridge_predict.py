from functools import cache

import numpy as np
import solution
from common import AT_TRAINING_POINTS, PART_OF_DATA, SCALED, SORTED_POINTS, noisy_curve
from otter.test_files import test_case
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tarealab.checks import Mistake, Text, close, layer, numbers, require, show

OK_FORMAT = False
name = "ridge_predict"
points = 3

ONE_POWER_SHORT = Mistake(
    "one_power_short",
    es=("Falta la última potencia", "Las potencias llegan hasta `degree`, inclusive."),
    en=("The last power is missing", "The powers go up to and including `degree`."),
    credit="slip",
)
NO_PENALTY = Mistake(
    "no_penalty",
    es=("Sin penalización", "Eso son mínimos cuadrados ordinarios. Se pide `Ridge`, con α = 1."),
    en=("No penalty", "That is ordinary least squares. The question asks for `Ridge`, with α = 1."),
)
PENALISED_INTERCEPT = Mistake(
    "penalised_intercept",
    es=("Penaliza el término independiente", "`Ridge` lo ajusta aparte, sin penalizarlo."),
    en=("Penalised intercept", "`Ridge` fits the intercept separately, with no penalty."),
)
OTHER_MODEL = Mistake(
    "other_model",
    es=(
        "Otro modelo",
        "Usa todas las potencias de 1 a `degree`, sin escalar, en `X` y en `X_new`. Deja `Ridge` "
        "con sus valores por defecto.",
    ),
    en=(
        "Another model",
        "Use every power from 1 to `degree`, unscaled, of both `X` and `X_new`. Keep the defaults "
        "of `Ridge`.",
    ),
    vague=True,
)
ONE_POWER_MORE = Mistake(
    "one_power_more",
    es=("Sobra una potencia", "Las potencias llegan hasta `degree`, y no más."),
    en=("One power too many", "The powers go up to `degree`, and no further."),
    credit="slip",
)
ONLY_HIGHEST = Mistake(
    "only_highest",
    es=("Solo la potencia mayor", "Hace falta una columna por cada potencia, de 1 a `degree`."),
    en=("Only the highest power", "There must be a column for each power, from 1 to `degree`."),
)
FIXED_DEGREE = Mistake(
    "fixed_degree",
    es=("Un grado fijo", "Usa las potencias hasta el `degree` que recibes."),
    en=("A fixed degree", "Use the powers up to the `degree` that you receive."),
)
OTHER_ALPHA = Mistake(
    "other_alpha",
    es=("Otro valor de α", "Deja `alpha` en su valor por defecto, 1."),
    en=("Another value of α", "Leave `alpha` at its default, 1."),
)
NO_INTERCEPT = Mistake(
    "no_intercept",
    es=("Falta el término independiente", "Deja `fit_intercept` en su valor por defecto."),
    en=("The intercept is missing", "Leave `fit_intercept` at its default."),
)
OTHER_ESTIMATOR = Mistake(
    "other_estimator",
    es=(
        "Otro estimador",
        "Se pide `Ridge()` sobre las potencias: no `Lasso`, `RidgeCV` ni `KernelRidge`.",
    ),
    en=(
        "Another estimator",
        "`Ridge()` on the powers is asked for: not `Lasso`, `RidgeCV` or `KernelRidge`.",
    ),
)


def curve(x):
    return 5 + 3 * np.sin(2.5 * x) + np.exp(x)


@cache
def problem(seed, size, low, high, degree):
    arguments = *noisy_curve(seed, size, low, high, curve), degree
    return arguments, solution.ridge_predict(*arguments)


def check(ridge_predict, arguments, expected):
    close(ridge_predict(*arguments), expected, tol=1e-3, otherwise=OTHER_MODEL)


@test_case(
    name=Text(es="Una parábola para cuatro puntos", en="A parabola for four points"), points=0.75
)
def test_parabola(ridge_predict):
    X, y = np.array([[-1.0], [0], [1], [2]]), np.array([3.0, 1, 2, 7])
    x_new = np.linspace(-2, 3, 21)
    expected = np.polyval([97 / 70, -1 / 14, 169 / 140], x_new)
    got = ridge_predict(X, y, x_new[:, None], 2)
    require(numbers(got).size != len(X), AT_TRAINING_POINTS)
    got = numbers(got, x_new.shape)
    show(
        Text(es="Tus predicciones con grado 2", en="Your predictions at degree 2"),
        (-2.2, 3.2, -1, 16),
        layer("dots", "context", Text(es="datos", en="data"), X, y),
        layer("line", "truth", Text(es="curva esperada", en="expected curve"), x_new, expected),
        layer("dots", "student", Text(es="tus predicciones", en="your predictions"), x_new, got),
        y_label="y",
    )
    mistakes = {
        ONE_POWER_SHORT: np.polyval([13 / 12, 65 / 24], x_new),
        NO_PENALTY: np.polyval([1.75, -0.45, 0.85], x_new),
    }
    close(got, expected, tol=1e-3, mistakes=mistakes, otherwise=OTHER_MODEL)


@test_case(name=Text(es="Grados bajos", en="Low degrees"), points=1.25, hidden=True)
def test_low_degrees(ridge_predict):
    check(ridge_predict, *problem(1, 18, -1, 4, degree=3))
    check(ridge_predict, *problem(2, 12, 0, 2, degree=1))


@test_case(name=Text(es="Grados altos", en="High degrees"), points=1, hidden=True)
def test_high_degrees(ridge_predict):
    # Narrow ranges keep the powers well conditioned, so that every solver agrees.
    check(ridge_predict, *problem(3, 40, -1.5, 2.5, degree=6))
    check(ridge_predict, *problem(4, 60, -1.4, 1.6, degree=9))


def mistaken(X, y, X_new, degree):
    def fitted(*steps, powers=range(1, degree + 1), at=X_new):
        model = make_pipeline(*steps or [Ridge()])
        return lambda: model.fit(X ** np.array(powers), y).predict(at ** np.array(powers))

    yield AT_TRAINING_POINTS, fitted(at=X)
    yield SORTED_POINTS, fitted(at=np.sort(X_new, axis=0))
    yield ONE_POWER_SHORT, fitted(powers=range(degree))
    yield ONE_POWER_SHORT, fitted(powers=range(1, degree))
    yield ONE_POWER_MORE, fitted(powers=range(degree + 2))
    yield ONLY_HIGHEST, fitted(powers=[degree])
    yield ONLY_HIGHEST, fitted(powers=sorted({1, degree}))
    for fixed in (1, 2, 3, 5):
        yield FIXED_DEGREE, fitted(powers=range(fixed + 1))
    yield NO_PENALTY, fitted(LinearRegression())
    yield PENALISED_INTERCEPT, fitted(Ridge(fit_intercept=False), powers=range(degree + 1))
    yield NO_INTERCEPT, fitted(Ridge(fit_intercept=False))
    yield SCALED, fitted(StandardScaler(), Ridge())
    yield OTHER_ALPHA, fitted(Ridge(degree))


CLUES = {
    OTHER_ESTIMATOR: r"^(Lasso|ElasticNet|RidgeCV|KernelRidge|SVR)\(",
    NO_PENALTY: r"LinearRegression\(|polyfit\(|alpha=0(\.0)?[,)]",
    OTHER_ALPHA: r"Ridge\((alpha=)?(?!1(\.0)?[,)])\d",
    SCALED: r"Scaler\(",
    PART_OF_DATA: r"train_test_split\(",
}
