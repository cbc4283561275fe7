from functools import cache

import numpy as np
import solution
from common import NO_W0, SCALED, W0_SIGN, two_clouds
from otter.test_files import test_case
from sklearn.preprocessing import scale
from sklearn.svm import SVC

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

OK_FORMAT = False
name = "fit_linear_svm"
points = 5

TOLERANCE = 0.02

NOT_OPTIMAL = Mistake(
    "not_optimal",
    es=(
        "No es el mínimo de `Q`",
        "Revisa que usas la pérdida bisagra, el `C` que recibes y los datos tal cual. Si programas "
        "tú el optimizador, comprueba que converge.",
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
    es=("Es el resultado de `LinearSVC`", "Eleva la pérdida al cuadrado y penaliza también `w0`."),
    en=("This is the result of `LinearSVC`", "It squares the loss, and it penalises `w0` too."),
)
NOT_INDICES = Mistake(
    "not_indices",
    es=(
        "`support` no son índices",
        "Devuelve números de fila, desde 0: ni los puntos, ni una máscara, ni cuántos hay.",
    ),
    en=(
        "`support` is not indices",
        "Return row numbers, from 0: not the points, a mask, or how many there are.",
    ),
    credit="slip",
)
SUPPORT_MISSING = Mistake(
    "support_missing",
    es=("Faltan vectores de soporte", "Lo son también los de dentro de la franja y los errores."),
    en=("Support vectors missing", "Points inside the band and misclassified ones count too."),
)
SUPPORT_EXTRA = Mistake(
    "support_extra",
    es=("Sobran vectores de soporte", "Un punto con margen mayor que 1 no es vector de soporte."),
    en=("Too many support vectors", "A point with a margin above 1 is not a support vector."),
)
OTHER_C = Mistake(
    "other_c",
    es=(
        "Otro valor de `C`",
        "Tu recta es la óptima para otro `C`. Pasa al modelo el que recibes, sin cambiarlo ni "
        "fijarlo.",
    ),
    en=(
        "Another value of `C`",
        "Your line is the optimum for another `C`. Give the model the one that you receive, "
        "neither changed nor fixed.",
    ),
)
UNIT_W = Mistake(
    "unit_w",
    es=(
        "`w` normalizado",
        "No dividas `w` ni `w0` por la norma: su tamaño fija la anchura de la franja.",
    ),
    en=(
        "`w` normalised",
        "Do not divide `w` or `w0` by the norm: their size sets the width of the band.",
    ),
    credit="slip",
)
ALL_NEGATED = Mistake(
    "all_negated",
    es=(
        "`w` con el signo cambiado",
        "La clase +1 queda donde `<x, w> - w0` es positivo. Solo el término independiente de "
        "scikit-learn cambia de signo.",
    ),
    en=(
        "`w` with the wrong sign",
        "Class +1 lies where `<x, w> - w0` is positive. Only scikit-learn's intercept changes "
        "sign.",
    ),
    credit="slip",
)
W0_FROM_ANY = Mistake(
    "w0_from_any",
    es=(
        "`w0` sale de vectores de soporte cualesquiera",
        "`w0 = <x, w> - y` solo vale en el borde de la franja, donde `0 < λ < C`.",
    ),
    en=(
        "`w0` comes from any support vectors",
        "`w0 = <x, w> - y` holds only on the edge of the band, where `0 < λ < C`.",
    ),
)
LABELS_TWICE = Mistake(
    "labels_twice",
    es=(
        "`w` mal reconstruido",
        "`w` es la suma de `λ_i y_i x_i`, y `dual_coef_` ya contiene el producto `λ_i y_i`.",
    ),
    en=(
        "`w` is rebuilt wrongly",
        "`w` is the sum of `λ_i y_i x_i`, and `dual_coef_` already holds the product `λ_i y_i`.",
    ),
)
WEIGHTED_CLASSES = Mistake(
    "weighted_classes",
    es=("Pondera las clases", "Todas las holguras cuestan lo mismo: no uses `class_weight`."),
    en=("The classes are weighted", "All slack costs the same: do not use `class_weight`."),
)
OTHER_MODEL = Mistake(
    "other_model",
    es=(
        "Otro modelo lineal",
        "La regresión logística, el perceptrón y `SGDClassifier` no dan el mínimo de `Q`. Usa "
        '`SVC(kernel="linear")`.',
    ),
    en=(
        "Another linear model",
        "Logistic regression, the perceptron and `SGDClassifier` do not give the minimum of "
        '`Q`. Use `SVC(kernel="linear")`.',
    ),
)
NOT_CONVERGED = Mistake(
    "not_converged",
    es=(
        "El optimizador no llega al mínimo",
        "`Q` no es derivable, y un descenso de gradiente o `minimize` se atascan. Resuelve el "
        "dual o el problema con holguras, o usa `SVC`.",
    ),
    en=(
        "The optimiser does not reach the minimum",
        "`Q` is not differentiable, and gradient descent or `minimize` stalls on it. Solve the "
        "dual or the slack problem, or use `SVC`.",
    ),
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
        Text(es="Tu frontera y la óptima", en="Your boundary and the optimal one"),
        (-1, 7, -1, 7),
        layer("dots", "context", Text(es="clase -1", en="class -1"), *X[y < 0].T),
        layer("dots", "missing", Text(es="clase +1", en="class +1"), *X[y > 0].T),
        layer("line", "truth", Text(es="frontera óptima", en="optimal boundary"), *boundary(*best)),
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


# By C: the seed, rows, columns and distance of data whose optimum, w0 included, is sharp.
PROBLEMS = {
    0.06: (2, 60, 2, 2.5),
    0.5: (29, 50, 4, 2.0),
    2.5: (1, 40, 2, 2.5),
    20.0: (190, 30, 3, 4.0),
}


@cache
def optimum(C):
    return np.append(*solution.fit_linear_svm(*two_clouds(*PROBLEMS[C]), C)[:2])


def check_line(fit_linear_svm, C):
    line, _ = fitted(fit_linear_svm, *two_clouds(*PROBLEMS[C]), C)
    compare_line(line, C)


def compare_line(line, C):
    close(line, optimum(C), TOLERANCE, otherwise=NOT_OPTIMAL)


@test_case(
    name=Text(es="La recta, con C pequeño", en="The line, at a small C"), points=1.25, hidden=True
)
def test_small_c(fit_linear_svm):
    check_line(fit_linear_svm, 0.06)
    check_line(fit_linear_svm, 0.5)


@test_case(
    name=Text(es="La recta, con C grande", en="The line, at a large C"), points=1.25, hidden=True
)
def test_large_c(fit_linear_svm):
    check_line(fit_linear_svm, 2.5)
    check_line(fit_linear_svm, 20.0)


@test_case(
    name=Text(es="Los vectores de soporte", en="The support vectors"), points=1.5, hidden=True
)
def test_support_vectors(fit_linear_svm):
    for C in (0.06, 0.5, 2.5):
        X, y = two_clouds(*PROBLEMS[C])
        line, support = fitted(fit_linear_svm, X, y, C)
        # A line within the tolerance may move a row across the edge: either margin can excuse it.
        lines = [optimum(C), line] if is_close(line, optimum(C), TOLERANCE) else [optimum(C)]
        margins = np.array([solution.margins(X, y, line[:-1], line[-1]) for line in lines])
        try:
            check_support(support, margins.max(axis=0) < 0.98, margins.min(axis=0) <= 1.02)
        except Failure:
            # Another line has other support vectors, so that is the mistake to name.
            compare_line(line, C)
            raise


def comparable(result, X, y, C):
    """The line alone, since rows on the edge may be listed or not."""
    return tuple(map(numbers, parts(result, "w", "w0", "support")[:2]))


def mistaken(X, y, C):
    def line(model, X=X):
        return lambda: (model.fit(X, y).coef_[0], -model.intercept_[0], ...)

    def svc(C=C, **options):
        return SVC(kernel="linear", C=C, **options)

    model = svc().fit(X, y)
    w, w0, rows = model.coef_[0], -model.intercept_[0], model.support_
    yield W0_SIGN, (w, -w0, ...)
    yield NO_W0, (w, 0, ...)
    yield ALL_NEGATED, (-w, -w0, ...)
    yield ALL_NEGATED, (-w, w0, ...)
    for other in (w0, w0 / np.linalg.norm(w)):
        yield UNIT_W, (w / np.linalg.norm(w), other, ...)
    offsets = X[rows] @ w - y[rows]
    for other in (offsets.mean(), offsets[0], np.median(offsets)):
        yield W0_FROM_ANY, (w, other, ...)
    yield LABELS_TWICE, (np.abs(model.dual_coef_[0]) @ X[rows], w0, ...)
    yield C_IGNORED, line(svc(1))
    yield C_INVERTED, line(svc(1 / C))
    for other in (2 * C, C / 2, 1 / (2 * C), C / len(y), min(C, 10), 100):
        yield OTHER_C, line(svc(other))
    yield SCALED, line(svc(), scale(X))
    yield WEIGHTED_CLASSES, line(svc(class_weight="balanced"))


CLUES = {
    LINEAR_SVC: r"LinearSVC\(",
    OTHER_MODEL: r"(LogisticRegression|SGDClassifier|Perceptron|RidgeClassifier)\(",
    SCALED: r"Scaler\(|\.std\(",
    OTHER_C: r"\bC=(?!C\b|float\(C\))",
    NOT_CONVERGED: r"minimize\((?!.*(constraints|bounds)=)|\b(lr|eta|learning_rate)\b|max_iter=\d",
}
