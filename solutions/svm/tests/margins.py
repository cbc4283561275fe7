import numpy as np
import solution
from common import DISTANCE, NO_LABELS, NO_W0, UNSIGNED, W0_SIGN, any_line, mistaken_margins
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close

OK_FORMAT = False
name = "margins"
points = 2
LOSSES = Mistake(
    "losses",
    es=("Pérdidas en vez de márgenes", "Aquí se pide `M`, no `1 - M` ni `max(0, 1 - M)`."),
    en=("Losses in place of margins", "`M` is asked for here, and not `1 - M` or `max(0, 1 - M)`."),
)
ELEMENTWISE = Mistake(
    "elementwise",
    es=(
        "Producto elemento a elemento",
        "`X * w` no suma sobre las columnas. El producto escalar de cada fila es `X @ w`.",
    ),
    en=(
        "Element-wise product",
        "`X * w` does not sum over the columns. Each row's inner product is `X @ w`.",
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


def check(margins, *arguments):
    close(margins(*arguments), solution.margins(*arguments))


@test_case(name=Text(es="Otras rectas", en="Other lines"), points=0.75, hidden=True)
def test_other_lines(margins):
    check(margins, *any_line(0, 30, 2))
    check(margins, *any_line(1, 17, 2))


@test_case(name=Text(es="Otras dimensiones", en="Other dimensions"), points=0.75, hidden=True)
def test_other_dimensions(margins):
    for seed, (rows, columns) in enumerate([(20, 3), (6, 6), (4, 9), (9, 1), (1, 3)]):
        check(margins, *any_line(seed, rows, columns))


def mistaken(X, y, w, w0):
    yield from mistaken_margins(X, y, w, w0)
    shortfalls = 1 - solution.margins(X, y, w, w0)
    yield LOSSES, shortfalls
    yield LOSSES, shortfalls.clip(0)
    yield ELEMENTWISE, y[:, None] * (X * w - w0)
    yield ELEMENTWISE, lambda: y * (X * w - w0)
    yield ELEMENTWISE, y * ((X * w).sum() - w0)
