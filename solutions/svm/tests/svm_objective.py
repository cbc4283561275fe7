import numpy as np
import solution
from common import W0_SIGN, any_line, mistaken_margins
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "svm_objective"
points = 3

C_MISPLACED = Mistake(
    "c_misplaced",
    es=(
        "`C` en otro sitio",
        "En `Q`, `C` solo aparece dividiendo el término de la norma: `/ (2 * C)`, con esos "
        "paréntesis.",
    ),
    en=(
        "`C` in the wrong place",
        "In `Q`, `C` appears only as a divisor of the norm's term: `/ (2 * C)`, with those "
        "brackets.",
    ),
)
MEAN_LOSS = Mistake(
    "mean_loss",
    es=("Media en vez de suma", "Las pérdidas de los puntos se suman."),
    en=("Mean in place of sum", "The losses of the points are added up."),
    credit="slip",
)
SQUARED_HINGE = Mistake(
    "squared_hinge",
    es=("Pérdida al cuadrado", "La pérdida bisagra no se eleva al cuadrado; la norma, sí."),
    en=("Squared loss", "The hinge loss is not squared; the norm is."),
)
NO_HINGE = Mistake(
    "no_hinge",
    es=("Pérdidas negativas", "Un punto con margen mayor que 1 aporta 0, no un valor negativo."),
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
        "Es la forma con holguras, que tiene el mismo mínimo. Se pide `Q`, que está dividida "
        "entre `C`.",
    ),
    en=(
        "`C` times the objective",
        "That is the form with slack, which has the same minimum. `Q` is asked for, which is "
        "divided by `C`.",
    ),
    credit="slip",
)
NO_HALF = Mistake(
    "no_half",
    es=("Falta el 2 del denominador", "La norma al cuadrado se divide entre `2 * C`."),
    en=("The 2 of the denominator is missing", "The squared norm is divided by `2 * C`."),
    credit="slip",
)
W0_PENALISED = Mistake(
    "w0_penalised",
    es=("`w0` entra en la norma", "Solo se penaliza `w`."),
    en=("`w0` is part of the norm", "Only `w` is penalised."),
)
TERM_MISSING = Mistake(
    "term_missing",
    es=(
        "Falta uno de los dos términos",
        "`Q` es la suma de las pérdidas más el término de la norma.",
    ),
    en=("One of the two terms is missing", "`Q` is the sum of the losses plus the norm's term."),
)
NORM_REPEATED = Mistake(
    "norm_repeated",
    es=("El término de la norma, dentro de la suma", "Se añade una sola vez, y no una por punto."),
    en=("The norm's term is inside the sum", "It is added once, and not once for each point."),
)
NORM_SUBTRACTED = Mistake(
    "norm_subtracted",
    es=("La norma va restando", "Los dos términos de `Q` se suman."),
    en=("The norm is subtracted", "The two terms of `Q` are added."),
)
OTHER_NORM = Mistake(
    "other_norm",
    es=("Otra norma", "La norma al cuadrado es la suma de los cuadrados, `w @ w`."),
    en=("Another norm", "The squared norm is the sum of the squares, `w @ w`."),
)
OTHER_LOSS = Mistake(
    "other_loss",
    es=(
        "Otra pérdida",
        "La bisagra es `max(0, 1 - M)`, punto a punto (`np.maximum`), y la pagan también los "
        "puntos bien clasificados con `M < 1`.",
    ),
    en=(
        "Another loss",
        "The hinge is `max(0, 1 - M)`, point by point (`np.maximum`), and rightly classified "
        "points with `M < 1` pay it too.",
    ),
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


def check(svm_objective, *arguments):
    close(svm_objective(*arguments), solution.svm_objective(*arguments))


@test_case(name=Text(es="Otros datos, con C = 1", en="Other data, at C = 1"), points=1, hidden=True)
def test_other_data(svm_objective):
    for seed, (rows, columns) in enumerate([(40, 2), (25, 5), (6, 6), (9, 1)]):
        check(svm_objective, *any_line(seed, rows, columns), 1.0)


@test_case(name=Text(es="Otros valores de C", en="Other values of C"), points=1.5, hidden=True)
def test_other_prices(svm_objective):
    for seed, C in enumerate([0.02, 0.7, 150.0]):
        check(svm_objective, *any_line(seed, 30, 3), C)
    # No point has a loss, so the norm's term stands alone.
    X, y = np.array([[3.0, 1.0], [-4.0, 0.5]]), np.array([1, -1])
    check(svm_objective, X, y, np.array([1.5, -0.5]), 0.25, 4.0)


def mistaken(X, y, w, w0, C):
    M = solution.margins(X, y, w, w0)
    losses, penalty = (1 - M).clip(0), w @ w / (2 * C)
    loss = losses.sum()
    for mistake, margins in mistaken_margins(X, y, w, w0):
        yield mistake, (1 - margins).clip(0).sum() + penalty
    yield TIMES_C, C * (loss + penalty)
    for wrong in (
        loss + penalty * C**2,
        C * loss + penalty,
        loss / C + penalty * C,
        loss / C + penalty,
    ):
        yield C_MISPLACED, wrong
    yield C_MISPLACED, (loss + w @ w) / (2 * C)
    yield C_MISPLACED, loss + 2 * C * w @ w
    yield NO_HALF, loss + 2 * penalty
    yield MEAN_LOSS, losses.mean() + penalty
    yield SQUARED_HINGE, losses @ losses + penalty
    yield NO_HINGE, (1 - M).sum() + penalty
    yield NORM_NOT_SQUARED, loss + np.linalg.norm(w) / (2 * C)
    yield W0_PENALISED, loss + penalty + w0**2 / (2 * C)
    yield TERM_MISSING, loss
    yield TERM_MISSING, penalty
    yield NORM_REPEATED, loss + len(y) * penalty
    yield NORM_SUBTRACTED, loss - penalty
    for size in (
        w.sum() ** 2,
        np.abs(w).sum(),
        np.abs(w).sum() ** 2,
        (w @ w) ** 2,
        w.sum(),
        np.mean(w**2),
    ):
        yield OTHER_NORM, loss + size / (2 * C)
    others = [(-M).clip(0), (M - 1).clip(0), (1 + M).clip(0), (1 - M).clip(None, 0), np.abs(1 - M)]
    others += [M < 0, M < 1, losses * (M < 0), losses.max(), (1 - M).max(), (1 - M).sum().clip(0)]
    for other in (*others, losses[-1], (1 - M.sum()).clip(0)):
        yield OTHER_LOSS, other.sum() + penalty
