import functools
import numpy as np
from scipy.stats import norm
from tarealab.checks import Mistake, Text, layer, numbers, parts, require, show
from otter.test_files import test_case
from scipy.optimize import linear_sum_assignment
from tarealab.checks import (
    Failure,
    Mistake,
    Text,
    calls_made_by,
    drawn_from,
    layer,
    numbers,
    recognise,
    require,
)
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "boundary_experiment"



CLASSES = (norm(12, 1), norm(17, 2))


BAYES_BOUNDARY = 13.93326


M_IN_TOTAL = Mistake(
    "m_in_total",
    es=("`m` puntos en total", "Se piden `m` puntos de cada clase: `2 * m` en total."),
    en=("`m` points in total", "Each class needs `m` points: `2 * m` in total."),
    credit="slip",
)


SIZES = Text(
    es="Con m = {m}, la clase 0 tiene tama\xf1o {zeros} y la clase 1, {ones}.",
    en="With m = {m}, class 0 has size {zeros} and class 1 has size {ones}.",
)


@functools.cache
def density_layers():
    x = np.linspace(5, 25, 101)
    label = Text(es="densidades verdaderas", en="true densities")
    return [layer("line", "truth", "" if k else label, x, f.pdf(x)) for k, f in enumerate(CLASSES)]


def show_on_densities(title, *layers):
    show(title, (5, 25, 0, 0.5), *density_layers(), *layers)


def bayes_rule():
    return layer(
        "rule", "context", Text(es="frontera de Bayes", en="Bayes boundary"), BAYES_BOUNDARY
    )


REPEATED = Mistake(
    "repeated_estimate",
    es=(
        "Estimaciones repetidas",
        "Cada experimento necesita su propia muestra: sort\xe9ala dentro del bucle, y no fijes la "
        "semilla en ninguna de las funciones que llamas.",
    ),
    en=(
        "Repeated estimates",
        "Each experiment needs its own sample: draw it inside the loop, and do not fix the seed in "
        "any function that you call.",
    ),
)


SAME_RESULTS = Mistake(
    "same_sample",
    es=("Los mismos resultados en cada llamada", "No fijes la semilla ni guardes los resultados."),
    en=("The same results at every call", "Do not fix the seed, or keep the results for reuse."),
)


COARSE_GRID = Mistake(
    "coarse_grid",
    es=(
        "Rejilla demasiado gruesa",
        "Predice en `Xr`, o en una rejilla m\xe1s fina: no en una de mayor paso ni en los puntos de "
        "la muestra.",
    ),
    en=(
        "Grid too coarse",
        "Predict on `Xr`, or on a finer grid: not on one with a larger step, nor at the sample's "
        "points.",
    ),
)


NO_TREE = Mistake(
    "no_tree",
    es=(
        "Las estimaciones no salen de un \xe1rbol",
        "Cada experimento debe llamar a `main` o ajustar un `DecisionTreeClassifier`. No vale la "
        "frontera de Bayes, con ruido o sin \xe9l, ni otro estimador.",
    ),
    en=(
        "The estimates do not come from a tree",
        "Each experiment must call `main` or fit a `DecisionTreeClassifier`. The Bayes boundary, "
        "with or without noise, will not do, nor will another estimator.",
    ),
    credit="made_up",
)


OTHER_M = Mistake(
    "other_m",
    es=(
        "Muestras de otro tama\xf1o",
        "Cada \xe1rbol se ajusta con exactamente `m` puntos de cada clase, con el `m` recibido: ni "
        "el doble, ni un n\xfamero fijo, ni una parte, ni los de experimentos anteriores.",
    ),
    en=(
        "Samples of another size",
        "Each tree is fitted to exactly `m` points of each class, for the `m` passed in: not "
        "twice that, a fixed number, a part of them or those of earlier experiments.",
    ),
)


OTHER_TREE = Mistake(
    "other_tree",
    es=(
        "Otro \xe1rbol",
        "Usa el de la tarea 4: `DecisionTreeClassifier(max_depth=1)`, con el \xedndice de Gini y sin "
        "m\xe1s opciones.",
    ),
    en=(
        "Another tree",
        "Use that of task 4: `DecisionTreeClassifier(max_depth=1)`, with the Gini index and no "
        "other option.",
    ),
)


COUNT = Mistake(
    "count",
    es=(
        "Otro n\xfamero de estimaciones",
        "Devuelve una por experimento, `n_experiments` en total. Revisa el rango del bucle, y que "
        "el `append` est\xe1 dentro y el `return`, fuera.",
    ),
    en=(
        "Another number of estimates",
        "Return one for each experiment, `n_experiments` in all. Check the range of the loop, and "
        "that the `append` is inside it and the `return` outside.",
    ),
)


ONE_SHORT = Mistake(
    "one_short",
    es=("Falta un experimento", "Una estimaci\xf3n se queda en 0: revisa el rango del bucle."),
    en=("One experiment is missing", "One estimate is left at 0: check the range of the loop."),
)


SUMMARY = Mistake(
    "summary",
    es=(
        "Un resumen en vez de las estimaciones",
        "Devuelve todas las estimaciones, y no su media, su desviaci\xf3n ni solo una de ellas.",
    ),
    en=(
        "A summary in place of the estimates",
        "Return all the estimates, and not their mean, their deviation or only one of them.",
    ),
)


EXCHANGED = Mistake(
    "exchanged",
    es=(
        "`m` y `n_experiments` intercambiados",
        "El bucle se repite `n_experiments` veces, y cada muestra tiene `m` puntos por clase.",
    ),
    en=(
        "`m` and `n_experiments` swapped",
        "The loop runs `n_experiments` times, and each sample has `m` points per class.",
    ),
    credit="slip",
)


INDEX = Mistake(
    "index",
    es=(
        "\xcdndices en vez de valores",
        "Devuelve el valor de la rejilla donde cambia la predicci\xf3n, no su posici\xf3n.",
    ),
    en=(
        "Indices for values",
        "Return the value of the grid where the prediction changes, and not its position.",
    ),
    credit="slip",
)


DISTANCE = Mistake(
    "distance",
    es=(
        "Distancias a la frontera de Bayes",
        "Devuelve cada estimaci\xf3n tal cual, sin restarle la frontera.",
    ),
    en=(
        "Distances to the Bayes boundary",
        "Return each estimate as it is, without subtracting the boundary.",
    ),
)


NOT_THE_CUT = Mistake(
    "not_the_cut",
    es=(
        "Las estimaciones no son los cortes de tus \xe1rboles",
        "Cada una es el punto de la rejilla donde cambia la predicci\xf3n de su \xe1rbol. B\xfascalo en la "
        "misma rejilla en que predices, y no lo redondees, lo promedies ni lo guardes en un array "
        "de enteros.",
    ),
    en=(
        "The estimates are not your trees' cuts",
        "Each is the point of the grid where its own tree's prediction changes. Look for it on "
        "the same grid that you predict on, and do not round it, average it or store it in an "
        "array of integers.",
    ),
)


TREE = "sklearn.tree.DecisionTreeClassifier"


STUMP = {"max_depth": 1, "criterion": "gini", "splitter": "best", "min_samples_leaf": 1}


CUTS = Text(
    es="Tus \xe1rboles cortan en {cuts}, y has devuelto {estimates}.",
    en="Your trees cut at {cuts}, and you returned {estimates}.",
)


STEP = 20 / 99


MAX_STEP = STEP + 0.011


def experiment(boundary_experiment, m, count):
    """Its estimates, the samples that it fitted trees to, and the grids that it predicted on."""
    result, calls = calls_made_by(
        boundary_experiment, (m, count), "main", f"{TREE}.fit", f"{TREE}.predict"
    )
    through_main = [given for name, given in calls if name == "main" and len(given) > 2]
    fits = [given for name, given in calls if name.endswith(".fit") and len(given) > 2]
    require(len(through_main or fits) != count - 1 or numbers(result).all(), ONE_SHORT)
    require(through_main or fits, NO_TREE if np.size(numbers(result)) else COUNT)
    # What `main` does with its arguments is that question's concern.
    for options, *_ in () if through_main else fits:
        require(isinstance(options, dict) and options == options | STUMP, OTHER_TREE)
    samples = {}
    for X, y, *_ in through_main or [given[1:] for given in fits]:
        y = numbers(y, (None,), what="y")
        X = numbers(X, y.shape, what="X")
        samples[np.sort(X).tobytes()] = X, y
    grids = [given[2] for given in through_main] or [
        given[-1] for name, given in calls if name.endswith(".predict")
    ]
    estimates = numbers(result).ravel()
    if len(estimates) != count:
        require(len(estimates) != m, EXCHANGED)
        raise Failure(SUMMARY if len(estimates) < 3 and len(samples) == count else COUNT)
    require(len(samples) >= count, REPEATED)
    return estimates, list(samples.values()), grids


def classes_of(samples, m):
    for _, y in samples:
        sizes = SIZES.format(m=m, zeros=np.sum(y == 0), ones=np.sum(y == 1))
        require(
            np.sum(y == 0) == np.sum(y == 1) == m, M_IN_TOTAL if len(y) == m else OTHER_M, sizes
        )
    return [np.concatenate([X[y == k] for X, y in samples]) for k in (0, 1)]


def best_cuts(X, y):
    """All those of least Gini cost, since any may win a tie."""
    x, ones = np.sort(X), y[np.argsort(X)].cumsum()
    left, rest = np.arange(1, len(x)), ones[-1] - ones[:-1]
    cost = ones[:-1] * (1 - ones[:-1] / left) + rest * (1 - rest / left[::-1])
    return ((x[1:] + x[:-1]) / 2)[cost <= cost.min() + 1e-9]


def are_cuts(estimates, cuts, within=MAX_STEP):
    """Each has a tree of its own, in any order."""
    misses = np.array([np.abs(each[:, None] - estimates).min(axis=0) > within for each in cuts])
    return not misses[linear_sum_assignment(misses)].any()


def check_cuts(estimates, samples, grids):
    grids = [np.sort(numbers(grid).ravel()) for grid in grids]
    distinct = {x.tobytes(): x for x in grids}.values()
    # A tree may be scored on its own sample, and its cut may be read with no grid at all.
    grids = [x for x in distinct if not any(np.isin(x, X).all() for X, _ in samples)]
    steps = [np.diff(x)[(x[1:] > 12) & (x[:-1] < 17)].max(initial=0) for x in grids]
    require(min(steps, default=0) < MAX_STEP, COARSE_GRID)
    require(all(len(y) > 1 for _, y in samples), OTHER_M)
    cuts = [best_cuts(X, y) for X, y in samples]
    if not are_cuts(estimates, cuts):
        shown = [round(each[0].item(), 2) for each in cuts[:5]]
        detail = CUTS.format(cuts=shown, estimates=estimates[:5].round(2).tolist())
        mistakes = {INDEX: 5 + estimates * STEP, DISTANCE: np.abs(estimates)}
        distances = [np.abs(each - BAYES_BOUNDARY) for each in cuts]
        raise recognise(
            Failure(NOT_THE_CUT, detail),
            mistakes,
            lambda meant: are_cuts(meant, cuts) or are_cuts(meant, distances),
        )


@test_case(
    name=Text(es="Cada estimaci\xf3n es el corte de un \xe1rbol", en="Each estimate is a tree's cut"),
    points=0.5,
)
def test_cuts(boundary_experiment):
    estimates, samples, grids = experiment(boundary_experiment, 80, 5)
    label = Text(es="tus estimaciones", en="your estimates")
    show_on_densities(
        Text(es="Tus estimaciones con m = 80", en="Your estimates at m = 80"),
        bayes_rule(),
        layer("dots", "student", label, estimates, np.linspace(0.15, 0.35, 5)),
    )
    classes_of(samples, 80)
    check_cuts(estimates, samples, grids)


@test_case(name=Text(es="Muestras nuevas", en="New samples"), points=0.25)
def test_new_samples(boundary_experiment):
    first, second = (experiment(boundary_experiment, 10, 3)[1] for _ in range(2))
    values = np.concatenate([X for X, _ in first])
    require(len(np.unique(values)) > 0.8 * len(values), REPEATED)
    require(np.isin(values, np.concatenate([X for X, _ in second])).mean() < 0.25, SAME_RESULTS)


SIGNATURES = {
    'bayes_boundary_1d': 'bayes_boundary_1d(mean1, desv1, mean2, desv2)',
    'error_rates': 'error_rates(threshold, mean1, desv1, mean2, desv2)',
    'train_values': 'train_values(m)',
    'main': 'main(X, y, Xr, m)',
    'estimate_boundary': 'estimate_boundary(Xr, yr)',
    'boundary_experiment': 'boundary_experiment(m, n_experiments)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': ['estimate_boundary', 'main', 'train_values'], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
