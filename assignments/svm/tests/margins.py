import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "margins"



W0_SIGN = Mistake(
    "w0_sign",
    es=("`w0` con el signo cambiado", "En esta pr\xe1ctica `w0` se resta: `<x, w> - w0`."),
    en=("`w0` with the wrong sign", "In this assignment `w0` is subtracted: `<x, w> - w0`."),
    credit="slip",
)


NO_W0 = Mistake(
    "no_w0",
    es=("Falta `w0`", "Resta el umbral `w0`, una sola vez por punto."),
    en=("`w0` is missing", "Subtract the threshold `w0`, once for each point."),
)


NO_LABELS = Mistake(
    "no_labels",
    es=("Faltan las etiquetas", "En la f\xf3rmula, cada t\xe9rmino va multiplicado por su `y_i`."),
    en=("The labels are missing", "In the formula, each term is multiplied by its `y_i`."),
)


DISTANCE = Mistake(
    "distance",
    es=("Distancia en vez de margen", "El margen no se divide entre la norma de `w`."),
    en=("Distance in place of margin", "The margin is not divided by the norm of `w`."),
    credit="slip",
)


UNSIGNED = Mistake(
    "unsigned",
    es=(
        "M\xe1rgenes sin signo",
        "Un punto mal clasificado tiene margen negativo: no tomes el valor absoluto ni lo "
        "recortes en 0.",
    ),
    en=(
        "Margins with no sign",
        "A misclassified point has a negative margin: do not take the absolute value, or clip it "
        "at 0.",
    ),
)


@test_case(name=Text(es="Tres puntos", en="Three points"), points=0.5)
def test_three_points(margins):
    X, y = np.array([[1.0, 1.0], [-1.0, 0.0], [2.0, -0.5]]), np.array([1, -1, -1])
    mistakes = {
        W0_SIGN: [9, 1, -6],
        NO_W0: [7, 3, -4],
        NO_LABELS: [5, -5, 2],
        DISTANCE: [1, 1, -0.4],
        UNSIGNED: [5, 5, 2],
    }
    close(margins(X, y, np.array([3.0, 4.0]), 2.0), [5, 5, -2], mistakes=mistakes)


SIGNATURES = {
    'margins': 'margins(X, y, w, w0)',
    'svm_objective': 'svm_objective(X, y, w, w0, C)',
    'fit_linear_svm': 'fit_linear_svm(X, y, C)',
    'kernel_matrix': 'kernel_matrix(A, B, kind, gamma=1.0, degree=3, r=0.0)',
    'dual_decision': 'dual_decision(K, lambdas, y, w0)',
    'rbf_grid_scores': 'rbf_grid_scores(X, y, Cs, gammas)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
