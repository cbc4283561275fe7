import numpy as np
import solution
from common import NO_LABELS, NO_W0, W0_SIGN, any_line
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "margins"
points = 2

DISTANCE = Mistake(
    "distance",
    es=("Distancia en vez de margen", "El margen no se divide entre la norma de `w`."),
    en=("Distance in place of margin", "The margin is not divided by the norm of `w`."),
)
UNSIGNED = Mistake(
    "unsigned",
    es=("Márgenes sin signo", "Un punto mal clasificado tiene margen negativo."),
    en=("Margins with no sign", "A misclassified point has a negative margin."),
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


def check(margins, X, y, w, w0):
    expected = solution.margins(X, y, w, w0)
    mistakes = {
        W0_SIGN: solution.margins(X, y, w, -w0),
        NO_W0: solution.margins(X, y, w, 0),
        NO_LABELS: expected * y,
        DISTANCE: expected / np.linalg.norm(w),
        UNSIGNED: np.abs(expected),
    }
    close(margins(X, y, w, w0), expected, mistakes=mistakes)


@test_case(name=Text(es="Otras rectas", en="Other lines"), points=0.75, hidden=True)
def test_other_lines(margins):
    check(margins, *any_line(0, 30, 2))
    check(margins, *any_line(1, 17, 2))


@test_case(name=Text(es="Otras dimensiones", en="Other dimensions"), points=0.75, hidden=True)
def test_other_dimensions(margins):
    for seed, (rows, columns) in enumerate([(20, 3), (6, 6), (4, 9), (9, 1), (1, 3)]):
        check(margins, *any_line(seed, rows, columns))
