from functools import cache
import numpy as np
from otter.test_files import test_case
from scipy import stats
from tarealab.checks import (
    Failure,
    Mistake,
    Text,
    close,
    drawn_from,
    fresh,
    histogram,
    is_close,
    layer,
    numbers,
    parts,
    require,
    show,
)
import tarealab.runtime.scripts
import tarealab.testing.cases

OK_FORMAT = False
name = "make_sine"



ENDPOINT = Mistake(
    "endpoint",
    es=("Incluye 2\u03c0", "El intervalo es abierto por la derecha. Mira `endpoint` en `np.linspace`."),
    en=("Includes 2\u03c0", "The interval is open on the right. Look at `endpoint` in `np.linspace`."),
    credit="slip",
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
    credit="slip",
)


VARIANCE = Mistake(
    "variance",
    es=("Toma `noise` por la varianza", "`noise` ya es la desviaci\xf3n t\xedpica: no saques su ra\xedz."),
    en=("`noise` taken as the variance", "`noise` is already the deviation: do not take its root."),
    credit="slip",
)


NO_NOISE = Mistake(
    "no_noise",
    es=("Sin ruido que var\xede", "Suma a cada seno su propio valor aleatorio: `n` valores en total."),
    en=("No varying noise", "Add to each sine its own random value: `n` values in all."),
)


NO_TAILS = Mistake(
    "no_tails",
    es=("Ruido recortado", "Una normal da valores extremos de vez en cuando. No los elimines."),
    en=("Clipped noise", "A normal gives extreme values now and then. Do not remove them."),
)


NOT_INDEPENDENT = Mistake(
    "not_independent",
    es=("Ruido no independiente", "Sortea un valor para cada punto, sin repetirlos ni ordenarlos."),
    en=("Noise not independent", "Draw one value for each point, with no repeating or sorting."),
)


OTHER_RANGE = Mistake(
    "other_range",
    es=("Otro intervalo", "`X` empieza en 0 y avanza de `2\u03c0 / n` en `2\u03c0 / n`, en radianes."),
    en=("Another interval", "`X` starts at 0 and goes up in steps of `2\u03c0 / n`, in radians."),
)


RANDOM_X = Mistake(
    "random_x",
    es=("`X` no est\xe1 equiespaciado", "No lo sortees: usa `np.linspace`."),
    en=("`X` is not evenly spaced", "Do not draw it at random: use `np.linspace`."),
)


OTHER_LENGTH = Mistake(
    "other_length",
    es=(
        "Otro n\xfamero de puntos",
        "`X` debe tener exactamente `n` valores, con el `n` recibido y sin incluir 2\u03c0. "
        "`np.arange` con un paso no entero puede dar uno de m\xe1s.",
    ),
    en=(
        "Another number of points",
        "`X` must have exactly `n` values, for the `n` passed in and without 2\u03c0. "
        "`np.arange` with a step that is not whole may give one too many.",
    ),
)


Y_FIRST = Mistake(
    "y_first",
    es=("Devuelve `y, X`", "Va primero `X`, y despu\xe9s `y`."),
    en=("Returns `y, X`", "`X` comes first, and then `y`."),
    credit="slip",
)


OTHER_CURVE = Mistake(
    "other_curve",
    es=("La curva no es `sin(x)`", "Sin ruido, `y` es el seno de cada valor de `X`, en radianes."),
    en=(
        "The curve is not `sin(x)`",
        "With no noise, `y` is the sine of each value of `X`, in radians.",
    ),
)


NOISE_IGNORED = Mistake(
    "noise_ignored",
    es=(
        "No usa `noise`",
        "Hay ruido incluso con `noise = 0`. P\xe1salo al generador como desviaci\xf3n t\xedpica, con media "
        "0.",
    ),
    en=(
        "`noise` is not used",
        "There is noise even at `noise = 0`. Give it to the generator as the standard deviation, "
        "with a mean of 0.",
    ),
)


NOISE_MISPLACED = Mistake(
    "noise_misplaced",
    es=(
        "El ruido no se suma al seno",
        "Es `sin(x) + ruido`: ni dentro del seno, ni en `X`, ni multiplic\xe1ndolo.",
    ),
    en=(
        "The noise is not added to the sine",
        "It is `sin(x) + noise`: not inside the sine, in `X`, or multiplying it.",
    ),
)


NOISE = Text(es="el ruido (`y` menos el seno)", en="the noise (`y` minus the sine)")


LARGE = 4000


def sample(make_sine, n, noise):
    """`X` and `y`, and whether they came the other way round."""
    X, y = (
        numbers(part, what=name)
        for part, name in zip(parts(make_sine(n, noise), "X", "y"), "Xy", strict=True)
    )
    require(y.shape != (n, n), BROADCAST)
    require(X.size == n, OTHER_LENGTH)
    x, y = numbers(X, (n,), what="X"), numbers(y, (n,), what="y")
    is_swapped = is_close(y, spaced(n)) and not is_close(x, spaced(n))
    return (y, x, True) if is_swapped else (x, y, False)


def noise_of(make_sine, noise):
    """`x`, and what was added to its sine."""
    # A small call first: broadcasting by mistake would fill the memory at a large n.
    x, calm, _ = sample(make_sine, 8, 0.0)
    is_another_curve = not is_close(calm, np.sin(x)) and is_close(
        sample(make_sine, 8, 0.0)[1], calm
    )
    require(not is_another_curve, OTHER_CURVE)
    x, y, _ = sample(make_sine, LARGE, noise)
    return x, y - np.sin(x)


@cache
def normal(mean, deviation):
    return stats.norm(mean, deviation)


def check_normal(make_sine, x, values, noise):
    if np.ptp(values) < 1e-6:
        raise Failure(NO_NOISE if np.ptp(np.diff(x)) < 1e-5 else NOISE_MISPLACED)
    # Added noise is as large on the crests as on the slopes.
    crests, slopes = (values[np.abs(wave(x)) > 0.9] for wave in (np.sin, np.cos))
    if min(len(crests), len(slopes)) > 500:
        require(
            0.75 * slopes.std() < crests.std() < 1.33 * slopes.std()
            and abs(np.corrcoef(values, np.sin(x))[0, 1]) < 0.2
            or is_sorted(values),
            NOISE_MISPLACED,
        )
    require(not is_sorted(values), NOT_INDEPENDENT)
    # All 4,000 normal draws stay within 2.7 deviations with probability 1e-12, and none repeats.
    is_cut = 1.9 * values.std() < np.abs(values - values.mean()).max() < 2.7 * values.std()
    is_cut |= np.count_nonzero(np.abs(values) > (1 - 1e-9) * np.abs(values).max()) > 2
    require(not is_cut or abs(values.mean()) > values.std() / 4, NO_TAILS)
    mistakes = {
        SQUARED: normal(0, noise**2),
        VARIANCE: normal(0, np.sqrt(noise)),
        NOISE_IGNORED: normal(noise, 1),
        **{NOISE_IGNORED.format(): normal(0, fixed) for fixed in (0.1, 0.2, 1)},
    }

    def more():
        return noise_of(make_sine, noise)[1]

    drawn_from(values, normal(0, noise), more=more, what=NOISE, mistakes=mistakes)


def spaced(n):
    return np.arange(n) * 2 * np.pi / n


def check_points(make_sine, n, noise):
    x, y, is_swapped = sample(make_sine, n, noise)
    require(not is_swapped, Y_FIRST)
    is_even = np.ptp(np.diff(x)) < 1e-5
    is_shaken = noise and np.abs(x - spaced(n)).max() < 6 * noise and is_close(y, np.sin(x))
    otherwise = OTHER_RANGE if is_even else NOISE_MISPLACED if is_shaken else RANDOM_X
    mistakes = {ENDPOINT: np.linspace(0, 2 * np.pi, n)}
    close(x, spaced(n), what="X", mistakes=mistakes, otherwise=otherwise)
    if not noise:
        varies = not is_close(y, np.sin(x)) and not is_close(sample(make_sine, n, noise)[1], y)
        close(y, np.sin(x), what="y", otherwise=NOISE_IGNORED if varies else OTHER_CURVE)


def is_sorted(values):
    return np.mean(np.diff(values) > 0) > 0.9


@test_case(name=Text(es="4 y 61 puntos sin ruido", en="4 and 61 points with no noise"), points=0.25)
def test_four_points(make_sine):
    check_points(make_sine, 4, 0.0)
    # Here `np.arange(0, 2 * np.pi, 2 * np.pi / n)` gives one point too many.
    check_points(make_sine, 61, 0.0)


@test_case(name=Text(es="Ruido de desviaci\xf3n 0.2", en="Noise of deviation 0.2"), points=0.5)
def test_lesson_noise(make_sine):
    x, values = noise_of(make_sine, 0.2)
    edges = np.linspace(-0.8, 0.8, 41)
    show(
        Text(es="Tu ruido y la densidad pedida", en="Your noise and the density asked for"),
        (-0.8, 0.8, 0, 3),
        histogram("student", Text(es="tu ruido", en="your noise"), values, edges),
        layer("line", "truth", "N(0, 0.2\xb2)", edges, stats.norm.pdf(edges, 0, 0.2)),
        x_label="y - sin(x)",
    )
    check_normal(make_sine, x, values, 0.2)


@test_case(name=Text(es="Ruido nuevo en cada llamada", en="New noise at each call"), points=0.25)
def test_fresh(make_sine):
    (x, first, _), (_, second, _) = sample(make_sine, 120, 0.2), sample(make_sine, 120, 0.2)
    require(not is_close(first, second) or np.ptp(first - np.sin(x)) > 1e-6, NO_NOISE)
    fresh(first, second)


SIGNATURES = {
    'make_labels': 'make_labels(X, rule)',
    'linear_score': 'linear_score(X, y)',
    'tune_rbf': 'tune_rbf(X, y, Cs, gammas)',
    'make_sine': 'make_sine(n, noise)',
    'svr_predict': 'svr_predict(X, y, X_new)',
    'ridge_predict': 'ridge_predict(X, y, X_new, degree)',
}
RULES = {'forbid': [], 'supplied': [], 'also': [], 'as_checked': [], 'is_kept': False, 'sources': [], 'is_choice': False, 'partial': True, 'may_return_none': [], 'personal': {}}
__tarea_cases__ = tarealab.testing.cases.adopt(globals(), SIGNATURES, lambda c: lambda env: c(env))
