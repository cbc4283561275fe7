"""Judge a random sample by its distribution."""

from __future__ import annotations

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

import numpy as np
from scipy import special

from tarealab.checks.shapes import Floats, What, named, numbers
from tarealab.checks.values import Mistakes, recognise, require
from tarealab.feedback import mistakes as common
from tarealab.feedback.failure import Failure, Mistake
from tarealab.feedback.text import Text

# The chance that a right sample fails one of the three criteria. A question can afford 300 calls
# of `drawn_from` before a right answer's chance of failing reaches 1e-6.
FALSE_ALARM = 1e-9
# A sample that is as unlikely as this is in doubt. It may then be doubled, this many times.
_DOUBT, _MOST_DOUBLINGS = 0.02, 4

_MOMENTS = Text(
    es="Con {size} valores, {what} tiene media {mean:.3f} y desviación {sd:.3f}. Se esperaban "
    "{true_mean:.3f} y {true_sd:.3f}.",
    en="Over {size} values, {what} has mean {mean:.3f} and deviation {sd:.3f}. Expected "
    "{true_mean:.3f} and {true_sd:.3f}.",
)


def drawn_from(
    sample: Any,
    distribution: Any,
    *,
    more: Callable[[], Any] | None = None,
    what: What = None,
    mistakes: Mistakes = None,
) -> None:
    """Fail unless `sample` could be independent draws of a continuous SciPy `distribution`.

    `mistakes` maps each known mistake to the distribution that it would draw from. `more` draws
    another such sample. It settles a doubtful one, which might pass or fail by luck.
    """
    values = np.sort(numbers(sample, (None,), what=what))
    require(len(values) > 1, common.WRONG_SHAPE.format(what=named(what)))
    for doublings in range(_MOST_DOUBLINGS + 1):
        if not _misfit(values, distribution, _DOUBT):
            return
        if (misfit := _misfit(values, distribution)) or not more or doublings == _MOST_DOUBLINGS:
            break
        drawn = [numbers(more(), (None,), what=what) for _ in range(2**doublings)]
        values = np.sort(np.concatenate([values, *drawn]))
    if misfit is None:
        return
    if _is_uniform(values) and not _is_uniform(distribution.ppf(_ranks(len(values)))):
        misfit = common.UNIFORM
    detail = _MOMENTS.format(
        what=named(what),
        size=len(values),
        mean=values.mean(),
        sd=values.std(),
        true_mean=distribution.mean(),
        true_sd=distribution.std(),
    )
    failure = Failure(misfit.format(what=named(what)), detail)
    raise recognise(failure, mistakes, lambda other: _misfit(values, other) is None)


def fresh(first: Any, second: Any, *, what: What = None) -> None:
    """Fail if two samples are the same draws.

    Give it 20 to 1,000 values of each, so that chance makes them neither equal nor alike.
    """
    one, other = numbers(first, what=what).ravel(), numbers(second, what=what).ravel()
    # Integers, rounded numbers and resamples share values by chance, but not their whole order.
    is_discrete = np.array_equal(one, one.round(3)) or len(np.unique(one)) < 0.9 * len(one)
    are_equal = np.array_equal(one[: len(other)], other[: len(one)])
    are_alike = not is_discrete and np.isin(one, other).mean() > 1 / 4
    require(not (are_equal or are_alike), common.SAME_SAMPLE)


def _is_uniform(ascending: Floats) -> bool:
    """Whether a sample is uniform. It takes a large one to tell."""
    low, width = ascending[0], 1.002 * np.ptp(ascending)
    uniform = SimpleNamespace(cdf=lambda x: (x - low) / width + 0.001)
    return len(ascending) >= 1000 and bool(0 < width < np.inf) and not _misfit(ascending, uniform)


def _ranks(size: int) -> Floats:
    return (np.arange(size) + 0.5) / size


def _misfit(ascending: Floats, distribution: Any, rng: float = FALSE_ALARM) -> Mistake | None:
    size = len(ascending)
    quantiles = distribution.cdf(ascending)
    # For a right sample these are standard normal whatever the distribution, so the bounds on
    # their mean and on their sum of squares are exact.
    scores = special.ndtri(np.clip(quantiles, 1e-16, 1 - 1e-16))
    if abs(scores.mean()) * np.sqrt(size) > -special.ndtri(rng / 2):
        return common.WRONG_MEAN
    low, high = special.chdtri(size - 1, [1 - rng / 2, rng / 2])
    if not low <= scores.var() * size <= high:
        return common.WRONG_SPREAD
    # The Kolmogorov-Smirnov distance, under the Dvoretzky-Kiefer-Wolfowitz bound.
    distance = np.abs(quantiles - _ranks(size)).max() + 0.5 / size
    if distance > np.sqrt(np.log(2 / rng) / (2 * size)):
        return common.WRONG_DISTRIBUTION
    return None
