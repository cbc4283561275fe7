"""Judge a random sample by its distribution."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import special

from tarealab import mistakes as common
from tarealab.checks.shapes import Floats, What, named, numbers
from tarealab.checks.values import Mistakes, recognise, require
from tarealab.failure import Failure, Mistake
from tarealab.text import Text

# The chance that a right sample fails one of the three criteria. A question can afford 300 calls
# of `drawn_from` before a right answer's chance of failing reaches 1e-6.
FALSE_ALARM = 1e-9

_MOMENTS = Text(
    es="Con {size} valores, {what} tiene media {mean:.3f} y desviación {sd:.3f}. Se esperaban "
    "{true_mean:.3f} y {true_sd:.3f}.",
    en="Over {size} values, {what} has mean {mean:.3f} and deviation {sd:.3f}. Expected "
    "{true_mean:.3f} and {true_sd:.3f}.",
)


def drawn_from(
    sample: Any, distribution: Any, *, what: What = None, mistakes: Mistakes = None
) -> None:
    """`sample` could be independent draws, in any order, of a continuous SciPy `distribution`.

    `mistakes` maps each known mistake to the distribution that it would draw from.
    """
    values = np.sort(numbers(sample, (None,), what=what))
    require(len(values) > 1, common.WRONG_SHAPE.format(what=named(what)))
    misfit = _misfit(values, distribution)
    if misfit is None:
        return
    known = recognise(mistakes, lambda other: _misfit(values, other) is None)
    detail = _MOMENTS.format(
        what=named(what),
        size=len(values),
        mean=values.mean(),
        sd=values.std(),
        true_mean=distribution.mean(),
        true_sd=distribution.std(),
    )
    raise Failure(known or misfit.format(what=named(what)), detail)


def fresh(first: Any, second: Any, *, what: What = None) -> None:
    """Two samples of a continuous distribution share no more than a few values.

    Give it 20 to 1,000 values of each, so that chance repeats stay rare even in float32.
    """
    one, other = numbers(first, what=what).ravel(), numbers(second, what=what).ravel()
    shared = np.isin(one, other)
    only_rounded = not shared.all() and np.array_equal(one, one.round(3))
    require(shared.sum() <= len(one) / 4, common.ROUNDED if only_rounded else common.SAME_SAMPLE)


def _misfit(ascending: Floats, distribution: Any) -> Mistake | None:
    size = len(ascending)
    quantiles = distribution.cdf(ascending)
    # For a right sample these are standard normal whatever the distribution, so the bounds on
    # their mean and on their sum of squares are exact.
    scores = special.ndtri(np.clip(quantiles, 1e-16, 1 - 1e-16))
    if abs(scores.mean()) * np.sqrt(size) > -special.ndtri(FALSE_ALARM / 2):
        return common.WRONG_MEAN
    low, high = special.chdtri(size - 1, [1 - FALSE_ALARM / 2, FALSE_ALARM / 2])
    if not low <= scores.var() * size <= high:
        return common.WRONG_SPREAD
    # The Kolmogorov-Smirnov distance, under the Dvoretzky-Kiefer-Wolfowitz bound.
    distance = np.abs(quantiles - (np.arange(size) + 0.5) / size).max() + 0.5 / size
    if distance > np.sqrt(np.log(2 / FALSE_ALARM) / (2 * size)):
        return common.WRONG_DISTRIBUTION
    return None
