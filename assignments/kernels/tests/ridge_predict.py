import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close, layer, numbers, require, show
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "ridge_predict"



AT_TRAINING_POINTS = Mistake(
    "at_training_points",
    es=("Predice en `X`", "Ajusta el modelo con `X` e `y`, pero predice en `X_new`."),
    en=("Predicts at `X`", "Fit the model to `X` and `y`, but predict at `X_new`."),
)


ONE_POWER_SHORT = Mistake(
    "one_power_short",
    es=("Falta la \xfaltima potencia", "Las potencias llegan hasta `degree`, inclusive."),
    en=("The last power is missing", "The powers go up to and including `degree`."),
    credit="slip",
)


NO_PENALTY = Mistake(
    "no_penalty",
    es=("Sin penalizaci\xf3n", "Eso son m\xednimos cuadrados ordinarios. Se pide `Ridge`, con \u03b1 = 1."),
    en=("No penalty", "That is ordinary least squares. The question asks for `Ridge`, with \u03b1 = 1."),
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


@test_case(
    name=Text(es="Una par\xe1bola para cuatro puntos", en="A parabola for four points"), points=0.75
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


SIGNATURES = {
    'make_labels': 'make_labels(X, rule)',
    'linear_score': 'linear_score(X, y)',
    'tune_rbf': 'tune_rbf(X, y, Cs, gammas)',
    'make_sine': 'make_sine(n, noise)',
    'svr_predict': 'svr_predict(X, y, X_new)',
    'ridge_predict': 'ridge_predict(X, y, X_new, degree)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
