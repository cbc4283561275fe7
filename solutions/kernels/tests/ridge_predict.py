from functools import cache

import numpy as np
import solution
from common import AT_TRAINING_POINTS, SCALED, noisy_curve
from otter.test_files import test_case
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from tarealab.checks import Mistake, Text, close, layer, numbers, require, show

OK_FORMAT = False
name = "ridge_predict"
points = 3

ONE_POWER_SHORT = Mistake(
    "one_power_short",
    es=("Falta la última potencia", "Las potencias llegan hasta `degree`, inclusive."),
    en=("The last power is missing", "The powers go up to and including `degree`."),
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
)


def curve(x):
    return 5 + 3 * np.sin(2.5 * x) + np.exp(x)


@cache
def problem(seed, size, low, high, degree):
    X, y, X_new = noisy_curve(seed, size, low, high, curve)

    def predictions(*steps, degree=degree):
        model = make_pipeline(PolynomialFeatures(degree), *steps)
        return cache(lambda: model.fit(X, y).predict(X_new))

    mistakes = {
        AT_TRAINING_POINTS: cache(lambda: solution.ridge_predict(X, y, X, degree)),
        ONE_POWER_SHORT: predictions(Ridge(), degree=degree - 1),
        NO_PENALTY: predictions(LinearRegression()),
        PENALISED_INTERCEPT: predictions(Ridge(fit_intercept=False)),
        SCALED: predictions(StandardScaler(), Ridge()),
    }
    return (X, y, X_new, degree), solution.ridge_predict(X, y, X_new, degree), mistakes


def check(ridge_predict, arguments, expected, mistakes):
    close(ridge_predict(*arguments), expected, tol=1e-3, mistakes=mistakes, otherwise=OTHER_MODEL)


@test_case(
    name=Text(es="Una parábola para cuatro puntos", en="A parabola for four points"), points=1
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


@test_case(name=Text(es="Grados bajos", en="Low degrees"), points=1, hidden=True)
def test_low_degrees(ridge_predict):
    check(ridge_predict, *problem(1, 18, -1, 4, degree=3))
    check(ridge_predict, *problem(2, 12, 0, 2, degree=1))


@test_case(name=Text(es="Grados altos", en="High degrees"), points=1, hidden=True)
def test_high_degrees(ridge_predict):
    # Narrow ranges keep the powers well conditioned, so that every solver agrees.
    check(ridge_predict, *problem(3, 40, -1.5, 2.5, degree=6))
    check(ridge_predict, *problem(4, 60, -1.4, 1.6, degree=9))
