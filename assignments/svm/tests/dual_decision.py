from tarealab.checks import Mistake
import numpy as np
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "dual_decision"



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


TRANSPOSED = Mistake(
    "transposed",
    es=("Filas y columnas intercambiadas", "Mira en el enunciado qu\xe9 representa cada fila."),
    en=("Rows and columns swapped", "Look in the question at what each row stands for."),
    credit="slip",
)


ONLY_SIGN = Mistake(
    "only_sign",
    es=("Solo el signo", "Usa el valor de la funci\xf3n de decisi\xf3n, no la clase que predice."),
    en=(
        "Only the sign",
        "Use the value of the decision function, and not the class that it predicts.",
    ),
)


@test_case(name=Text(es="Una matriz peque\xf1a", en="A small matrix"), points=0.5)
def test_small_matrix(dual_decision):
    K = np.array([[4.0, 1.0, 0.0], [2.0, 3.0, 1.0], [0.0, 1.0, 5.0]])
    lambdas, y = np.array([3.0, 1.0, 2.0]), np.array([1, -1, -1])
    mistakes = {
        W0_SIGN: [11.5, 1.5, -10.5],
        NO_W0: [11, 1, -11],
        NO_LABELS: [12.5, 10.5, 10.5],
        TRANSPOSED: [9.5, -2.5, -11.5],
        ONLY_SIGN: [1, 1, -1],
    }
    close(dual_decision(K, lambdas, y, 0.5), [10.5, 0.5, -11.5], mistakes=mistakes)
    close(dual_decision(K[:2], lambdas, y, 0.5), [10.5, 0.5])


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
