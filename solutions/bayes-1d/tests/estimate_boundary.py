import numpy as np
from otter.test_files import test_case

from tarealab.checks import Mistake, Text, close, numbers

OK_FORMAT = False
name = "estimate_boundary"
points = 2

INDEX = Mistake(
    "index",
    es=("Un índice en vez de un valor", "Devuelve el valor de `Xr` en esa posición."),
    en=("An index for a value", "Return the value of `Xr` at that position."),
    credit="slip",
)
ONE_DIRECTION = Mistake(
    "one_direction",
    es=("Solo ve el cambio de 0 a 1", "La predicción también puede empezar en 1 y pasar a 0."),
    en=("Only sees a change from 0 to 1", "The prediction may also start at 1 and change to 0."),
)
OFF_BY_ONE = Mistake(
    "off_by_one",
    es=("Desplazado una posición", "Si `yr[i] != yr[i + 1]`, los vecinos son `i` e `i + 1`."),
    en=("Off by one position", "If `yr[i] != yr[i + 1]`, the neighbours are `i` and `i + 1`."),
    credit="slip",
)
ELSEWHERE = Mistake(
    "not_at_change",
    es=(
        "Ahí no cambia la predicción",
        "Busca las dos posiciones consecutivas con distinto `yr`, y lee sus valores en el `Xr` que "
        "recibe la función.",
    ),
    en=(
        "The prediction does not change there",
        "Find the two consecutive positions where `yr` differs, and read their values from the "
        "`Xr` that the function receives.",
    ),
    vague=True,
)
OTHER_GRID = Mistake(
    "other_grid",
    es=(
        "No lee el valor en el `Xr` recibido",
        "La rejilla puede ser otra, y de paso variable. Toma el valor de `Xr[i]`, sin calcularlo "
        "a partir de `i`.",
    ),
    en=(
        "The value is not read from the `Xr` passed in",
        "The grid may be another, and unevenly spaced. Take the value from `Xr[i]`, and do not "
        "work it out from `i`.",
    ),
)
AVERAGE = Mistake(
    "average",
    es=(
        "Un promedio en vez del punto del cambio",
        "La media de la rejilla, o de los puntos de cada clase, no dice dónde cambia `yr`. Busca "
        "los dos vecinos con distinta predicción.",
    ),
    en=(
        "An average in place of the point of change",
        "The mean of the grid, or of each class's points, does not say where `yr` changes. Find "
        "the two neighbours whose predictions differ.",
    ),
)
NOT_A_MIDPOINT = Mistake(
    "not_a_midpoint",
    es=(
        "El punto medio, mal calculado",
        "El punto medio de los dos vecinos es `(a + b) / 2`, con esos paréntesis y con una suma.",
    ),
    en=(
        "The midpoint is miscalculated",
        "The midpoint of the two neighbours is `(a + b) / 2`, with those brackets and with a sum.",
    ),
)
LABEL = Mistake(
    "label",
    es=("Una etiqueta en vez de un valor", "Lee en esa posición el valor de `Xr`, no el de `yr`."),
    en=("A label for a value", "Read the value of `Xr` at that position, and not that of `yr`."),
)
BOTH_NEIGHBOURS = Mistake(
    "both_neighbours",
    es=("Los dos vecinos en vez de un número", "Devuelve solo uno de ellos, o su punto medio."),
    en=("Both neighbours in place of one number", "Return only one of them, or their midpoint."),
    credit="slip",
)
ENDS_MISSED = Mistake(
    "ends_missed",
    es=(
        "No ve un cambio en un extremo",
        "El cambio puede estar entre los dos primeros puntos o entre los dos últimos: revisa los "
        "límites del bucle.",
    ),
    en=(
        "A change at one end is missed",
        "The change may be between the first two points or the last two: check the limits of the "
        "loop.",
    ),
)
WRAPS_ROUND = Mistake(
    "wraps_round",
    es=(
        "Compara el primer punto con el último",
        "Con `i = 0`, `yr[i - 1]` es el último elemento, y `np.roll` también da la vuelta. "
        "Empieza en el segundo punto.",
    ),
    en=(
        "The first point is compared with the last",
        "At `i = 0`, `yr[i - 1]` is the last element, and `np.roll` wraps round too. Start at the "
        "second point.",
    ),
)

CHANGE = Text(
    es="el punto del cambio (vale de {low:g} a {high:g})",
    en="the point of change (anything from {low:g} to {high:g})",
)


def check(estimate_boundary, grid, *labels):
    Xr, yr, after = np.reshape(grid, (-1, 1)), np.concatenate(labels), len(labels[0])
    got, (low, high) = comparable(estimate_boundary(Xr, yr), Xr, yr), neighbours(Xr, yr)
    mistakes = {INDEX: after, INDEX.format(): after - 1}
    what = CHANGE.format(low=low, high=high)
    close(got, (low + high) / 2, what=what, mistakes=mistakes, otherwise=ELSEWHERE)


def neighbours(Xr, yr):
    after = np.count_nonzero(yr == yr[0])
    return Xr[after - 1, 0], Xr[after, 0]


def comparable(result, Xr, yr):
    """Any value between the two neighbours stands for their midpoint."""
    if result is None or numbers(result).size != 1:
        return result
    got, (low, high) = float(numbers(result, ())), neighbours(Xr, yr)
    # Room for float32.
    slack = 1e-6 * max(abs(low), abs(high))
    return (low + high) / 2 if low - slack <= got <= high + slack else got


@test_case(name=Text(es="De 0 a 1", en="From 0 to 1"), points=0.25)
def test_rising(estimate_boundary):
    check(estimate_boundary, np.linspace(10, 18, 9), [0, 0, 0], [1, 1, 1, 1, 1, 1])


@test_case(name=Text(es="De 1 a 0", en="From 1 to 0"), points=0.25)
def test_falling(estimate_boundary):
    check(estimate_boundary, np.linspace(10, 18, 9), [1, 1, 1, 1, 1, 1], [0, 0, 0])


@test_case(name=Text(es="Otras rejillas", en="Other grids"), points=0.75, hidden=True)
def test_other_grids(estimate_boundary):
    check(estimate_boundary, np.linspace(-7.3, 1.9, 701), [0] * 263, [1] * 438)
    check(estimate_boundary, np.geomspace(30, 900, 60), [1] * 41, [0] * 19)


@test_case(
    name=Text(es="Un cambio en un extremo", en="A change at one end"), points=0.75, hidden=True
)
def test_ends(estimate_boundary):
    grid = np.linspace(5, 25, 100)
    for first, last in ((0, 1), (1, 0)):
        check(estimate_boundary, grid, [first], [last] * 99)
        check(estimate_boundary, grid, [first] * 99, [last])


def mistaken(Xr, yr):
    x, after, rises = Xr[:, 0], np.count_nonzero(yr == yr[0]), yr[0] == 0
    low, high = neighbours(Xr, yr)
    zeros, ones, last = x[yr == 0], x[yr == 1], len(x) - 1
    for share in (0, 0.5, 1):
        position = after - 1 + share
        yield INDEX, position
        yield OTHER_GRID, 5 + position * 20 / 99
        yield OTHER_GRID, 5 + position * 20 / last
        yield OTHER_GRID, x[0] + position * (x[-1] - x[0]) / last
        yield OTHER_GRID, x[0] + position * (x[1] - x[0])
    ends = x[0], x[1], x[-1], x[:2].mean(), x[[0, -1]].mean(), x[-2:].mean()
    for falling in (*ends, x[len(zeros)], x[len(zeros) - 1], x[len(zeros) - 1 :][:2].mean(), None):
        yield ONE_DIRECTION, low if rises else falling
    yield ONE_DIRECTION, lambda: np.flatnonzero(np.diff(yr) == 1)[0] * 0 + low
    for step in ([-2], [1], [-2, -1], [0, 1]):
        yield OFF_BY_ONE, lambda step=step: x[after + np.array(step)].mean()
    for wrong in (
        x.mean(),
        np.median(x),
        zeros.mean(),
        ones.mean(),
        (zeros.mean() + ones.mean()) / 2,
    ):
        yield AVERAGE, wrong
    for wrong in (low + high, low + high / 2, (high - low) / 2):
        yield NOT_A_MIDPOINT, wrong
    yield LABEL, yr[0]
    yield LABEL, yr[-1]
    yield BOTH_NEIGHBOURS, [low, high]
    yield ENDS_MISSED, None if after == 1 else low
    yield ENDS_MISSED, None if after == last else low
    for wrong in (x[0], x[-1], x[[0, -1]].mean()):
        yield WRAPS_ROUND, wrong
