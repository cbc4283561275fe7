import numpy as np
from otter.test_files import test_case
from tarealab.checks import Mistake, Text, close, numbers
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "estimate_boundary"



INDEX = Mistake(
    "index",
    es=("Un \xedndice en vez de un valor", "Devuelve el valor de `Xr` en esa posici\xf3n."),
    en=("An index for a value", "Return the value of `Xr` at that position."),
    credit="slip",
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
    vague=True,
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


SIGNATURES = {
    'bayes_boundary_1d': 'bayes_boundary_1d(mean1, desv1, mean2, desv2)',
    'error_rates': 'error_rates(threshold, mean1, desv1, mean2, desv2)',
    'train_values': 'train_values(m)',
    'main': 'main(X, y, Xr, m)',
    'estimate_boundary': 'estimate_boundary(Xr, yr)',
    'boundary_experiment': 'boundary_experiment(m, n_experiments)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
