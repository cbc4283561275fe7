import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "svm_objective"



W0_SIGN = Mistake(
    "w0_sign",
    es=("`w0` con el signo cambiado", "En esta pr\xe1ctica `w0` se resta: `<x, w> - w0`."),
    en=("`w0` with the wrong sign", "In this assignment `w0` is subtracted: `<x, w> - w0`."),
    credit="slip",
)


MEAN_LOSS = Mistake(
    "mean_loss",
    es=("Media en vez de suma", "Las p\xe9rdidas de los puntos se suman."),
    en=("Mean in place of sum", "The losses of the points are added up."),
    credit="slip",
)


SQUARED_HINGE = Mistake(
    "squared_hinge",
    es=("P\xe9rdida al cuadrado", "La p\xe9rdida bisagra no se eleva al cuadrado; la norma, s\xed."),
    en=("Squared loss", "The hinge loss is not squared; the norm is."),
)


NO_HINGE = Mistake(
    "no_hinge",
    es=("P\xe9rdidas negativas", "Un punto con margen mayor que 1 aporta 0, no un valor negativo."),
    en=("Negative losses", "A point with a margin above 1 adds 0, not a negative value."),
)


NORM_NOT_SQUARED = Mistake(
    "norm_not_squared",
    es=("Norma sin elevar al cuadrado", "`np.linalg.norm` da la norma, y `Q` lleva su cuadrado."),
    en=("Norm not squared", "`np.linalg.norm` gives the norm, and `Q` holds its square."),
)


TIMES_C = Mistake(
    "times_c",
    es=(
        "`C` veces el objetivo",
        "Es la forma con holguras, que tiene el mismo m\xednimo. Se pide `Q`, que est\xe1 dividida "
        "entre `C`.",
    ),
    en=(
        "`C` times the objective",
        "That is the form with slack, which has the same minimum. `Q` is asked for, which is "
        "divided by `C`.",
    ),
    credit="slip",
)


@test_case(name=Text(es="Tres puntos", en="Three points"), points=0.5)
def test_three_points(svm_objective):
    # The margins are 5, 0.5 and -2.
    X, y = np.array([[1.0, 1.0], [0.5, 0.0], [2.0, -0.5]]), np.array([1, -1, -1])
    mistakes = {
        W0_SIGN: 14,
        TIMES_C: 30,
        MEAN_LOSS: 11 / 3,
        SQUARED_HINGE: 11.75,
        NO_HINGE: 2,
        NORM_NOT_SQUARED: 4,
    }
    close(svm_objective(X, y, np.array([3.0, 4.0]), 2.0, 5.0), 6, mistakes=mistakes)


SIGNATURES = {
    'margins': 'margins(X, y, w, w0)',
    'svm_objective': 'svm_objective(X, y, w, w0, C)',
    'fit_linear_svm': 'fit_linear_svm(X, y, C)',
    'kernel_matrix': 'kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0)',
    'dual_decision': 'dual_decision(K, lambdas, y, w0)',
    'rbf_grid_scores': 'rbf_grid_scores(X, y, Cs, gammas)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': ['margins'], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
