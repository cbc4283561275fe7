import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "svr_predict"



AT_TRAINING_POINTS = Mistake(
    "at_training_points",
    es=("Predice en `X`", "Ajusta el modelo con `X` e `y`, pero predice en `X_new`."),
    en=("Predicts at `X`", "Fit the model to `X` and `y`, but predict at `X_new`."),
)


OTHER_GAMMA = Mistake(
    "other_gamma",
    es=("Otro `gamma`", "Deja el valor por defecto, que se adapta a la dispersi\xf3n de `X`."),
    en=("Another `gamma`", "Keep the default, which adapts to the spread of `X`."),
)


LINEAR_KERNEL = Mistake(
    "linear_kernel",
    es=("Kernel lineal", "Tus predicciones est\xe1n sobre una recta. Se pide el kernel RBF."),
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
