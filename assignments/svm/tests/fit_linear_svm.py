import numpy as np
from tarealab.checks import Mistake
from otter.test_files import test_case
from tarealab.checks import (
    Failure,
    Mistake,
    Text,
    close,
    is_close,
    layer,
    numbers,
    parts,
    require,
    show,
)
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "fit_linear_svm"



W0_SIGN = Mistake(
    "w0_sign",
    es=("`w0` con el signo cambiado", "En esta pr\xe1ctica `w0` se resta: `<x, w> - w0`."),
    en=("`w0` with the wrong sign", "In this assignment `w0` is subtracted: `<x, w> - w0`."),
    credit="slip",
)


TOLERANCE = 0.02


NOT_OPTIMAL = Mistake(
    "not_optimal",
    es=(
        "No es el m\xednimo de `Q`",
        "Revisa que usas la p\xe9rdida bisagra, el `C` que recibes y los datos tal cual. Si programas "
        "t\xfa el optimizador, comprueba que converge.",
    ),
    en=(
        "Not the minimum of `Q`",
        "Check that you use the hinge loss, the `C` that you receive and the data as they are. If "
        "you wrote the optimiser, check that it converges.",
    ),
    vague=True,
)


C_IGNORED = Mistake(
    "c_ignored",
    es=("No usa `C`", "El resultado es el de `C = 1`: pasa al modelo el `C` que recibes."),
    en=("`C` is not used", "This is the result for `C = 1`: pass on the `C` that you receive."),
)


C_INVERTED = Mistake(
    "c_inverted",
    es=("`1 / C` en vez de `C`", "`C` es el precio de la holgura, igual que en scikit-learn."),
    en=("`1 / C` in place of `C`", "`C` is the price of slack, just as in scikit-learn."),
    credit="slip",
)


LINEAR_SVC = Mistake(
    "linear_svc",
    es=("Es el resultado de `LinearSVC`", "Eleva la p\xe9rdida al cuadrado y penaliza tambi\xe9n `w0`."),
    en=("This is the result of `LinearSVC`", "It squares the loss, and it penalises `w0` too."),
)


NOT_INDICES = Mistake(
    "not_indices",
    es=(
        "`support` no son \xedndices",
        "Devuelve n\xfameros de fila, desde 0: ni los puntos, ni una m\xe1scara, ni cu\xe1ntos hay.",
    ),
    en=(
        "`support` is not indices",
        "Return row numbers, from 0: not the points, a mask, or how many there are.",
    ),
    credit="slip",
)


SUPPORT_MISSING = Mistake(
    "support_missing",
    es=("Faltan vectores de soporte", "Lo son tambi\xe9n los de dentro de la franja y los errores."),
    en=("Support vectors missing", "Points inside the band and misclassified ones count too."),
)


SUPPORT_EXTRA = Mistake(
    "support_extra",
    es=("Sobran vectores de soporte", "Un punto con margen mayor que 1 no es vector de soporte."),
    en=("Too many support vectors", "A point with a margin above 1 is not a support vector."),
)


def fitted(fit_linear_svm, X, y, C):
    """`w` followed by `w0`, and the support vectors as they were returned."""
    w, w0, support = parts(fit_linear_svm(X, y, C), "w", "w0", "support")
    return np.append(numbers(w, X.shape[1:], what="w"), numbers(w0, (), what="w0")), support


def check_support(support, required, allowed):
    """`required` and `allowed` are masks over the rows."""
    rows = numbers(support, what="support").squeeze()
    is_mask = rows.size == len(allowed) and np.isin(rows, [0, 1]).all()
    require(
        rows.ndim <= 1 and not is_mask and np.isin(rows, range(len(allowed))).all(), NOT_INDICES
    )
    listed, shifted = (np.isin(range(len(allowed)), rows - start) for start in (0, 1))
    if listed[required].all() and allowed[listed].all():
        return
    # Counted from 1, or just how many each class has.
    is_shifted = shifted[required].all() and allowed[shifted].all()
    require(
        not is_shifted and not (rows.size == 2 and required.sum() <= rows.sum() <= allowed.sum()),
        NOT_INDICES,
    )
    require(listed[required].all(), SUPPORT_MISSING)
    require(allowed[listed].all(), SUPPORT_EXTRA)


def boundary(w1, w2, w0):
    """The two ends of a long piece of the line."""
    norm = max(np.hypot(w1, w2), 1e-9)
    along, foot = np.array([-50, 50]) / norm, w0 / norm**2
    return foot * w1 - along * w2, foot * w2 + along * w1


@test_case(name=Text(es="Ocho puntos", en="Eight points"), points=1)
def test_eight_points(fit_linear_svm):
    X = np.array([[0, 0], [4, 0], [1, 2], [1, 1], [3, 2], [5, 1], [0, 2], [6, 6]], dtype=float)
    y = np.array([-1, -1, -1, -1, 1, 1, 1, 1])
    line, support = fitted(fit_linear_svm, X, y, 4.0)
    best = [0.5, 1.5, 3]
    show(
        Text(es="Tu frontera y la \xf3ptima", en="Your boundary and the optimal one"),
        (-1, 7, -1, 7),
        layer("dots", "context", Text(es="clase -1", en="class -1"), *X[y < 0].T),
        layer("dots", "missing", Text(es="clase +1", en="class +1"), *X[y > 0].T),
        layer("line", "truth", Text(es="frontera \xf3ptima", en="optimal boundary"), *boundary(*best)),
        layer("line", "student", Text(es="tu frontera", en="your boundary"), *boundary(*line)),
        x_label="X[:, 0]",
        y_label="X[:, 1]",
        square=True,
    )
    mistakes = {
        W0_SIGN: [0.5, 1.5, -3],
        C_IGNORED: [0.4, 1.2, 2.6],
        C_INVERTED: [0.5, 0.5, 2],
        LINEAR_SVC: [0.286, 0.878, 1.801],
    }
    what = Text(es="`w` seguido de `w0`", en="`w` followed by `w0`")
    close(line, best, TOLERANCE, what=what, mistakes=mistakes, otherwise=NOT_OPTIMAL)
    margins = np.array([3, 1, -0.5, 1, 1.5, 1, 0, 9])
    check_support(support, required=margins < 1, allowed=margins <= 1)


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
