import numpy as np
import solution
from common import W0_SIGN, any_line
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "svm_objective"
points = 3

C_MISPLACED = Mistake(
    "c_misplaced",
    es=("`C` en otro sitio", "En `Q`, `C` solo aparece dividiendo el término de la norma."),
    en=("`C` in the wrong place", "In `Q`, `C` appears only as a divisor of the norm's term."),
)
MEAN_LOSS = Mistake(
    "mean_loss",
    es=("Media en vez de suma", "Las pérdidas de los puntos se suman."),
    en=("Mean in place of sum", "The losses of the points are added up."),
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


@test_case(name=Text(es="Tres puntos", en="Three points"), points=0.5)
def test_three_points(svm_objective):
    # The margins are 5, 0.5 and -2.
    X, y = np.array([[1.0, 1.0], [0.5, 0.0], [2.0, -0.5]]), np.array([1, -1, -1])
    mistakes = {
        W0_SIGN: 14,
        C_MISPLACED: 30,
        MEAN_LOSS: 11 / 3,
        SQUARED_HINGE: 11.75,
        NO_HINGE: 2,
        NORM_NOT_SQUARED: 4,
    }
    close(svm_objective(X, y, np.array([3.0, 4.0]), 2.0, 5.0), 6, mistakes=mistakes)


def check(svm_objective, X, y, w, w0, C):
    shortfalls = 1 - solution.margins(X, y, w, w0)
    losses, penalty = shortfalls.clip(0), w @ w / (2 * C)
    mistakes = {
        W0_SIGN: solution.svm_objective(X, y, w, -w0, C),
        C_MISPLACED: C * (losses.sum() + penalty),
        MEAN_LOSS: losses.mean() + penalty,
        SQUARED_HINGE: losses @ losses + penalty,
        NO_HINGE: shortfalls.sum() + penalty,
        NORM_NOT_SQUARED: losses.sum() + np.linalg.norm(w) / (2 * C),
    }
    expected = solution.svm_objective(X, y, w, w0, C)
    close(svm_objective(X, y, w, w0, C), expected, mistakes=mistakes)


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
