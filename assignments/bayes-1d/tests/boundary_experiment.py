import functools
import numpy as np
from scipy.stats import norm
from tarealab.checks import Mistake, Text, layer, numbers, parts, require, show
from otter.test_files import test_case
from tarealab.checks import Failure, Mistake, Text, layer, numbers, require
import tarealab.cases
import tarealab.scripts

OK_FORMAT = False
name = "boundary_experiment"


CLASSES = (norm(12, 1), norm(17, 2))


BAYES_BOUNDARY = 13.93326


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


OFF_CENTRE = Mistake(
    "off_centre",
    es=(
        "Estimaciones descentradas",
        "No se centran donde corta el \xe1rbol. Revisa que devuelves valores de `x`, y que cada uno "
        "sale de un \xe1rbol de profundidad 1 ajustado a `m` puntos de cada clase.",
    ),
    en=(
        "Estimates off centre",
        "They do not centre where the tree cuts. Check that you return values of `x`, each from a "
        "tree of depth 1 fitted to `m` points of each class.",
    ),
)


MEAN = Text(
    es="Su media es {mean:.2f}, y la frontera de Bayes est\xe1 en {bayes:.2f}.",
    en="Their mean is {mean:.2f}, and the Bayes boundary is at {bayes:.2f}.",
)


def estimates_of(boundary_experiment, m, count):
    return numbers(boundary_experiment(m, count), (count,))


@test_case(name=Text(es="Cerca de la frontera de Bayes", en="Near the Bayes boundary"), points=0.25)
def test_near_bayes(boundary_experiment):
    estimates = estimates_of(boundary_experiment, 80, 5)
    show_on_densities(
        Text(es="Tus estimaciones con m = 80", en="Your estimates at m = 80"),
        bayes_rule(),
        layer(
            "dots",
            "student",
            Text(es="tus estimaciones", en="your estimates"),
            estimates,
            np.linspace(0.15, 0.35, 5),
        ),
    )
    detail = MEAN.format(mean=estimates.mean(), bayes=BAYES_BOUNDARY)
    require(abs(estimates.mean() - BAYES_BOUNDARY) < 1.5, OFF_CENTRE, detail)


@test_case(name=Text(es="Muestras nuevas", en="New samples"), points=0.5)
def test_new_samples(boundary_experiment):
    # Estimates on a grid may coincide by chance, but not in twelve calls.
    seen = set()
    for _ in range(12):
        seen.add(tuple(estimates_of(boundary_experiment, 10, 2)))
        varied = any(first != second for first, second in seen)
        if varied and len(seen) > 1:
            return
    raise Failure(SAME_RESULTS if varied else REPEATED)


SIGNATURES = {
    'bayes_boundary_1d': 'bayes_boundary_1d(mean1, desv1, mean2, desv2)',
    'error_rates': 'error_rates(threshold, mean1, desv1, mean2, desv2)',
    'train_values': 'train_values(m)',
    'main': 'main(X, y, Xr, m)',
    'estimate_boundary': 'estimate_boundary(Xr, yr)',
    'boundary_experiment': 'boundary_experiment(m, n_experiments)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': ['estimate_boundary', 'main', 'train_values'], 'unlent': [], 'is_choice': False, 'partial': False, 'may_return_none': []}
__tarea_cases__ = tarealab.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
