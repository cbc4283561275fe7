import numpy as np
from common import BAYES_BOUNDARY, CLASSES, M_IN_TOTAL, SIZES, bayes_rule, show_on_densities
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

OK_FORMAT = False
name = "boundary_experiment"
points = 3

REPEATED = Mistake(
    "repeated_estimate",
    es=(
        "Estimaciones repetidas",
        "Cada experimento necesita su propia muestra: sortéala dentro del bucle, y no fijes la "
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
        "Predice en `Xr`, o en una rejilla más fina: no en una de mayor paso ni en los puntos de "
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
        "Las estimaciones no salen de un árbol",
        "Cada experimento debe llamar a `main` o ajustar un `DecisionTreeClassifier`. No vale la "
        "frontera de Bayes, con ruido o sin él, ni otro estimador.",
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
        "Muestras de otro tamaño",
        "Cada árbol se ajusta con exactamente `m` puntos de cada clase, con el `m` recibido: ni "
        "el doble, ni un número fijo, ni una parte, ni los de experimentos anteriores.",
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
        "Otro árbol",
        "Usa el de la tarea 4: `DecisionTreeClassifier(max_depth=1)`, con el índice de Gini y sin "
        "más opciones.",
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
        "Otro número de estimaciones",
        "Devuelve una por experimento, `n_experiments` en total. Revisa el rango del bucle, y que "
        "el `append` está dentro y el `return`, fuera.",
    ),
    en=(
        "Another number of estimates",
        "Return one for each experiment, `n_experiments` in all. Check the range of the loop, and "
        "that the `append` is inside it and the `return` outside.",
    ),
)
ONE_SHORT = Mistake(
    "one_short",
    es=("Falta un experimento", "Una estimación se queda en 0: revisa el rango del bucle."),
    en=("One experiment is missing", "One estimate is left at 0: check the range of the loop."),
)
SUMMARY = Mistake(
    "summary",
    es=(
        "Un resumen en vez de las estimaciones",
        "Devuelve todas las estimaciones, y no su media, su desviación ni solo una de ellas.",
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
        "Índices en vez de valores",
        "Devuelve el valor de la rejilla donde cambia la predicción, no su posición.",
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
        "Devuelve cada estimación tal cual, sin restarle la frontera.",
    ),
    en=(
        "Distances to the Bayes boundary",
        "Return each estimate as it is, without subtracting the boundary.",
    ),
)
NOT_THE_CUT = Mistake(
    "not_the_cut",
    es=(
        "Las estimaciones no son los cortes de tus árboles",
        "Cada una es el punto de la rejilla donde cambia la predicción de su árbol. Búscalo en la "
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

CLASS = Text(es="la clase {k} de tus muestras", en="class {k} of your samples")

CUTS = Text(
    es="Tus árboles cortan en {cuts}, y has devuelto {estimates}.",
    en="Your trees cut at {cuts}, and you returned {estimates}.",
)

# The step of the lesson's grid, and that with room for rounding to two decimals.
STEP = 20 / 99
MAX_STEP = STEP + 0.011

# The results are random.
comparable = None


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


def are_exact(estimates, samples):
    """Each is its tree's cut, or an end or the middle of the step of `Xr` that holds the cut."""
    readings = []
    for cuts in (best_cuts(X, y) for X, y in samples):
        below = cuts - (cuts - 5) % STEP
        readings.append(np.concatenate([cuts, below, below + STEP / 2, below + STEP]))
    return are_cuts(estimates, readings, within=1e-4)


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


def check(boundary_experiment, m, count):
    estimates, samples, grids = experiment(boundary_experiment, m, count)
    classes = classes_of(samples, m)
    check_cuts(estimates, samples, grids)
    return classes


@test_case(
    name=Text(es="Cada estimación es el corte de un árbol", en="Each estimate is a tree's cut"),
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


@test_case(name=Text(es="Un solo experimento", en="A single experiment"), points=0.5, hidden=True)
def test_single(boundary_experiment):
    check(boundary_experiment, 250, 1)


@test_case(name=Text(es="Muestras grandes", en="Large samples"), points=0.75, hidden=True)
def test_large_samples(boundary_experiment):
    for k, values in enumerate(check(boundary_experiment, 1200, 4)):

        def more(k=k):
            return check(boundary_experiment, 1200, 4)[k]

        drawn_from(values, CLASSES[k], more=more, what=CLASS.format(k=k))


@test_case(name=Text(es="Muestras pequeñas", en="Small samples"), points=1, hidden=True)
def test_small_samples(boundary_experiment):
    estimates, samples, grids = experiment(boundary_experiment, 6, 4)
    classes_of(samples, 6)
    check_cuts(estimates, samples, grids)
    # Estimates that are only near their cuts may be a step too far out, and have passed by luck.
    if not are_exact(estimates, samples):
        check(boundary_experiment, 6, 10)
