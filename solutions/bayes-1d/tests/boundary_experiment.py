from typing import NamedTuple

import numpy as np
from common import BAYES_BOUNDARY, M_IN_TOTAL, bayes_rule, show_on_densities
from otter.test_files import test_case

from tarealab.checks import Failure, Mistake, Text, layer, numbers, require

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
    es=("Rejilla demasiado gruesa", "Usa un paso como el de `Xr` o menor, y no redondees."),
    en=("Grid too coarse", "Use a step like that of `Xr` or smaller, and do not round."),
)
OFF_CENTRE = Mistake(
    "off_centre",
    es=(
        "Estimaciones descentradas",
        "No se centran donde corta el árbol. Revisa que devuelves valores de `x`, y que cada uno "
        "sale de un árbol de profundidad 1 ajustado a `m` puntos de cada clase.",
    ),
    en=(
        "Estimates off centre",
        "They do not centre where the tree cuts. Check that you return values of `x`, each from a "
        "tree of depth 1 fitted to `m` points of each class.",
    ),
)
WRONG_SPREAD = Mistake(
    "estimates_spread",
    es=(
        "Estimaciones con otra dispersión",
        "No varían como el corte del árbol. Usa el `m` recibido, una muestra nueva por experimento "
        "y el árbol de profundidad 1, y no promedies ni simules las estimaciones.",
    ),
    en=(
        "Estimates with another spread",
        "They do not vary as the tree's cut does. Use the `m` passed in, a new sample for each "
        "experiment and the tree of depth 1, and do not average or make up the estimates.",
    ),
)
MEAN = Text(
    es="Su media es {mean:.2f}, y la frontera de Bayes está en {bayes:.2f}.",
    en="Their mean is {mean:.2f}, and the Bayes boundary is at {bayes:.2f}.",
)


class Band(NamedTuple):
    """Where a statistic of one batch of estimates falls, averaged over the batches."""

    # Inside this there is no reason to look further.
    usual: tuple[float, float]
    # Its expected value, from the lowest to the highest that any allowed grid, choice between
    # neighbours and tie-break can give.
    allowed: tuple[float, float]
    # About six standard deviations of one batch's value.
    noise: float

    def limits(self, batches):
        # Few batches are far from normal, so they get a wider margin.
        margin = self.noise / np.sqrt(batches) * (2 if batches < ENOUGH_BATCHES else 1)
        return self.allowed[0] - margin, self.allowed[1] + margin


BATCH = 30
# After how many batches the estimates are judged. A right answer's chance of failing at any of
# these is under 2e-7 in all.
LOOKS = (1, 2, 3, 4, 5, 6, 8, 11, 16, 32, 64, 128, 256)
# With fewer than this, only a gross mistake fails.
ENOUGH_BATCHES = 4
# Only estimates that may come from twice the points go on past this.
USUAL_END = 64
# Estimates are clipped to this, so that one wild value does not decide.
WINDOW = (11, 18)
# The step of the lesson's grid, with room for rounding to two decimals.
MAX_STEP = 20 / 99 + 0.011
# For each m, the bands of the mean and of the standard deviation, from simulated cuts. At m = 1 the
# cut is far from the Bayes boundary; at m = 100 it varies twice as much as a smooth model's.
BANDS = {
    1: (Band((14.25, 14.95), (14.40, 14.61), 1.27), Band((0.82, 1.40), (1.00, 1.20), 0.88)),
    100: (Band((13.75, 14.20), (13.87, 14.09), 0.36), Band((0.23, 0.42), (0.222, 0.405), 0.24)),
}
# Twice the points at m = 1 land within the usual bands, so that mistake has a test of its own: the
# estimates must be 50 times likelier under the first of these means and deviations than the second.
AS_ASKED, DOUBLED, ODDS = (14.5, 1.1), (14.21, 0.97), 50


def estimates_of(boundary_experiment, m, count):
    return numbers(boundary_experiment(m, count), (count,))


def batch_of(boundary_experiment, m):
    # At m = 1 the classes land the other way round in one sample of 80. An answer that cannot
    # cope with that is given more tries, so that its grade does not hang on luck.
    for _ in range(20 if m == 1 else 0):
        try:
            return estimates_of(boundary_experiment, m, BATCH)
        except Failure as failure:
            if failure.mistake.code != "raised":
                raise
            # What scikit-learn says when m // 2 leaves it nothing to fit.
            require("with 0 sample" not in str(failure), M_IN_TOTAL)
            # An answer that fails on an ordinary sample too was not just unlucky.
            estimates_of(boundary_experiment, 20, 1)
    return estimates_of(boundary_experiment, m, BATCH)


def complaint(batches, m, centre, spread):
    """The first mistake that the batches show, given the limits of their two statistics."""
    counts = [np.unique(batch, return_counts=True)[1] for batch in batches]
    # Estimates share a grid, so many coincide; but at m = 1 they are scattered, and some are alone.
    if all(len(count) == 1 or (m == 1 and count.min() > 1) for count in counts):
        return REPEATED
    clipped = np.clip(batches, *WINDOW)
    if not centre[0] <= clipped.mean() <= centre[1]:
        return OFF_CENTRE
    if np.diff(np.unique(batches)).min() > MAX_STEP:
        return COARSE_GRID
    if not spread[0] <= clipped.std(axis=1).mean() <= spread[1]:
        return WRONG_SPREAD
    return None


def may_be_doubled(estimates):
    def log_likelihood(mean, deviation):
        return -np.sum(np.log(deviation) + ((estimates - mean) / deviation) ** 2 / 2)

    return log_likelihood(*AS_ASKED) - log_likelihood(*DOUBLED) < np.log(ODDS)


def check_distribution(boundary_experiment, m):
    """Most answers are cleared by one batch. A doubtful one runs more, and fails only on proof."""
    batches = []
    for count in LOOKS:
        while len(batches) < count:
            # An answer that has given one batch twice will give no other.
            repeats = len(batches) > 1 and np.array_equal(*batches[:2])
            batches.append(batches[0] if repeats else batch_of(boundary_experiment, m))
        suspect = m == 1 and may_be_doubled(np.clip(batches, *WINDOW))
        if not suspect and complaint(batches, m, *(band.usual for band in BANDS[m])) is None:
            return
        mistake = complaint(batches, m, *(band.limits(count) for band in BANDS[m]))
        # With few estimates, a wide gap or a missing single one can be chance.
        by_chance = mistake is COARSE_GRID or (mistake is REPEATED and np.ptp(batches) > 0)
        require(mistake is None or (by_chance and count < ENOUGH_BATCHES), mistake)
        if count >= USUAL_END and not suspect:
            return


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


@test_case(name=Text(es="Un solo experimento", en="A single experiment"), points=0.25, hidden=True)
def test_single(boundary_experiment):
    (estimate,) = estimates_of(boundary_experiment, 250, 1)
    require(abs(estimate - BAYES_BOUNDARY) < 2.5, OFF_CENTRE)


@test_case(name=Text(es="Muestras mínimas", en="Tiny samples"), points=1, hidden=True)
def test_one_point_per_class(boundary_experiment):
    check_distribution(boundary_experiment, 1)


@test_case(name=Text(es="Muestras grandes", en="Large samples"), points=1, hidden=True)
def test_large_samples(boundary_experiment):
    check_distribution(boundary_experiment, 100)
