import numpy as np
from otter.test_files import test_case
from scipy import stats
from tarealab.checks import (
    Mistake,
    Text,
    close,
    drawn_from,
    fresh,
    histogram,
    layer,
    numbers,
    parts,
    require,
    show,
)
import tarealab.cases
import tarealab.scripts

OK_FORMAT = False
name = "make_sine"


ENDPOINT = Mistake(
    "endpoint",
    es=("Incluye 2\u03c0", "El intervalo es abierto por la derecha. Mira `endpoint` en `np.linspace`."),
    en=("Includes 2\u03c0", "The interval is open on the right. Look at `endpoint` in `np.linspace`."),
)


BROADCAST = Mistake(
    "broadcast",
    es=(
        "`y` es una matriz",
        "Sumar una columna `(n, 1)` y un vector `(n,)` da una matriz `(n, n)`.",
    ),
    en=("`y` is a matrix", "Adding a column `(n, 1)` to a vector `(n,)` gives a matrix `(n, n)`."),
)


SQUARED = Mistake(
    "squared",
    es=("Varianza por desviaci\xf3n", "El generador espera la desviaci\xf3n t\xedpica, no su cuadrado."),
    en=("Variance for deviation", "The generator expects the standard deviation, not its square."),
)


VARIANCE = Mistake(
    "variance",
    es=("Toma `noise` por la varianza", "`noise` ya es la desviaci\xf3n t\xedpica: no saques su ra\xedz."),
    en=("`noise` taken as the variance", "`noise` is already the deviation: do not take its root."),
)


UNIFORM = Mistake(
    "uniform",
    es=("Ruido uniforme", "El ruido debe ser normal. `rand`, `random` y `uniform` no lo son."),
    en=("Uniform noise", "The noise must be normal. `rand`, `random` and `uniform` are not."),
)


NO_NOISE = Mistake(
    "no_noise",
    es=("Sin ruido que var\xede", "Suma a cada seno su propio valor aleatorio: `n` valores en total."),
    en=("No varying noise", "Add to each sine its own random value: `n` values in all."),
)


NOISE = Text(es="el ruido (`y` menos el seno)", en="the noise (`y` minus the sine)")


def sample(make_sine, n, noise):
    X, y = parts(make_sine(n, noise), "X", "y")
    x = numbers(X, (n,), what="X")
    require(numbers(y, what="y").shape != (n, n), BROADCAST)
    return x, numbers(y, (n,), what="y")


def noise_of(make_sine, n, noise):
    # A small call first: broadcasting by mistake would fill the memory at a large n.
    sample(make_sine, 8, noise)
    x, y = sample(make_sine, n, noise)
    return y - np.sin(x)


def check_normal(values, noise):
    width = np.ptp(values)
    require(width > 1e-6, NO_NOISE)
    mistakes = {
        SQUARED: lambda: stats.norm(0, noise**2),
        VARIANCE: lambda: stats.norm(0, np.sqrt(noise)),
        UNIFORM: lambda: stats.uniform(values.min() - width / 1000, 1.002 * width),
    }
    drawn_from(values, stats.norm(0, noise), what=NOISE, mistakes=mistakes)


@test_case(name=Text(es="Cuatro puntos sin ruido", en="Four points with no noise"), points=0.5)
def test_four_points(make_sine):
    x, y = sample(make_sine, 4, 0.0)
    mistakes = {ENDPOINT: np.pi * np.array([0, 2 / 3, 4 / 3, 2])}
    close(x, np.pi * np.array([0, 0.5, 1, 1.5]), what="X", mistakes=mistakes)
    close(y, [0, 1, 0, -1], what="y")


@test_case(name=Text(es="Ruido de desviaci\xf3n 0.2", en="Noise of deviation 0.2"), points=0.5)
def test_lesson_noise(make_sine):
    values = noise_of(make_sine, 2000, 0.2)
    edges = np.linspace(-0.8, 0.8, 41)
    show(
        Text(es="Tu ruido y la densidad pedida", en="Your noise and the density asked for"),
        (-0.8, 0.8, 0, 3),
        histogram("student", Text(es="tu ruido", en="your noise"), values, edges),
        layer("line", "truth", "N(0, 0.2\xb2)", edges, stats.norm.pdf(edges, 0, 0.2)),
        x_label="y - sin(x)",
    )
    check_normal(values, 0.2)


@test_case(name=Text(es="Ruido nuevo en cada llamada", en="New noise at each call"), points=0.5)
def test_fresh(make_sine):
    fresh(sample(make_sine, 120, 0.2)[1], sample(make_sine, 120, 0.2)[1])


SIGNATURES = {
    'make_labels': 'make_labels(X, rule)',
    'linear_score': 'linear_score(X, y)',
    'tune_rbf': 'tune_rbf(X, y, Cs, gammas)',
    'make_sine': 'make_sine(n, noise)',
    'svr_predict': 'svr_predict(X, y, X_new)',
    'ridge_predict': 'ridge_predict(X, y, X_new, degree)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'unlent': [], 'is_choice': False, 'partial': False, 'may_return_none': []}
__tarea_cases__ = tarealab.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
