import numpy as np
from otter.test_files import test_case
from tarealab.checks import Failure, Mistake, Text, numbers, require
import tarealab.cases
import tarealab.scripts

OK_FORMAT = False
name = "estimate_boundary"


INDEX = Mistake(
    "index",
    es=("Un \xedndice en vez de un valor", "Devuelve el valor de `Xr` en esa posici\xf3n."),
    en=("An index for a value", "Return the value of `Xr` at that position."),
)


ONE_DIRECTION = Mistake(
    "one_direction",
    es=("Solo ve el cambio de 0 a 1", "La predicci\xf3n tambi\xe9n puede empezar en 1 y pasar a 0."),
    en=("Only sees a change from 0 to 1", "The prediction may also start at 1 and change to 0."),
)


OFF_BY_ONE = Mistake(
    "off_by_one",
    es=("Desplazado una posici\xf3n", "Si `yr[i] != yr[i + 1]`, los vecinos son `i` e `i + 1`."),
    en=("Off by one position", "If `yr[i] != yr[i + 1]`, the neighbours are `i` and `i + 1`."),
)


ELSEWHERE = Mistake(
    "not_at_change",
    es=(
        "Ah\xed no cambia la predicci\xf3n",
        "Busca las dos posiciones consecutivas con distinto `yr`, y lee sus valores en el `Xr` que "
        "recibe la funci\xf3n.",
    ),
    en=(
        "The prediction does not change there",
        "Find the two consecutive positions where `yr` differs, and read their values from the "
        "`Xr` that the function receives.",
    ),
)


BETWEEN = Text(
    es="La predicci\xf3n cambia entre {low:g} y {high:g}, y has devuelto {got:g}.",
    en="The prediction changes between {low:g} and {high:g}, and you returned {got:g}.",
)


def check(estimate_boundary, grid, *labels):
    yr = np.concatenate(labels)
    after = len(labels[0])
    low, high = grid[after - 1], grid[after]
    got = float(numbers(estimate_boundary(np.reshape(grid, (-1, 1)), yr), ()))
    # Room for float32.
    slack = 1e-6 * max(abs(low), abs(high))
    if low - slack <= got <= high + slack:
        return
    detail = BETWEEN.format(low=low, high=high, got=got)
    require(got not in (after - 1, after - 0.5, after), INDEX, detail)
    require(not (yr[0] == 1 and got in (grid[0], grid[-1])), ONE_DIRECTION, detail)
    nearby = grid[max(after - 2, 0) : after + 2]
    raise Failure(OFF_BY_ONE if nearby[0] <= got <= nearby[-1] else ELSEWHERE, detail)


@test_case(name=Text(es="De 0 a 1", en="From 0 to 1"), points=0.25)
def test_rising(estimate_boundary):
    check(estimate_boundary, np.linspace(10, 18, 9), [0, 0, 0], [1, 1, 1, 1, 1, 1])


@test_case(name=Text(es="De 1 a 0", en="From 1 to 0"), points=0.25)
def test_falling(estimate_boundary):
    check(estimate_boundary, np.linspace(10, 18, 9), [1, 1, 1, 1, 1, 1], [0, 0, 0])


SIGNATURES = {
    'bayes_boundary_1d': 'bayes_boundary_1d(mean1, desv1, mean2, desv2)',
    'error_rates': 'error_rates(threshold, mean1, desv1, mean2, desv2)',
    'train_values': 'train_values(m)',
    'main': 'main(X, y, Xr, m)',
    'estimate_boundary': 'estimate_boundary(Xr, yr)',
    'boundary_experiment': 'boundary_experiment(m, n_experiments)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'unlent': [], 'is_choice': False, 'partial': False, 'may_return_none': []}
__tarea_cases__ = tarealab.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
