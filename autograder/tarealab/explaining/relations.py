"""How the results relate to the right ones: a factor, a sign, an order, a swap."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from tarealab.checks.shapes import Floats, named
from tarealab.explaining import words
from tarealab.explaining.results import Sighting, Tolerance, split
from tarealab.failure import Mistake
from tarealab.mistakes import ROUNDED
from tarealab.text import Text

Pair = tuple[Floats, Floats, Sighting]

_UNITS = [
    (words.PERCENT, 100),
    (words.FRACTION, 0.01),
    (words.NATURAL_LOG, np.log(2)),
    (words.BINARY_LOG, 1 / np.log(2)),
    *((words.DECIMAL_LOG, factor) for factor in (np.log10(2), 1 / np.log(10))),
    (words.DEGREES, 180 / np.pi),
    (words.RADIANS, np.pi / 180),
]
_LAYOUTS: list[tuple[Mistake, Callable[[Floats], Any]]] = [
    (words.TRANSPOSED, np.transpose),
    (words.FLATTENED, np.ravel),
    *((words.REVERSED, lambda right, axis=axis: np.flip(right, axis)) for axis in (0, -1)),
]
_CHANGES: list[tuple[Mistake, Callable[[Floats], Any]]] = [
    (words.NEGATED, np.negative),
    (words.COMPLEMENT, lambda right: 1 - right),
    (words.ONE_MORE, lambda right: right + 1),
    (words.ONE_LESS, lambda right: right - 1),
    *((ROUNDED, lambda right, places=places: right.round(places)) for places in range(6)),
    *((words.TRUNCATED, change) for change in (np.trunc, np.floor)),
    (words.UNSIGNED, np.abs),
    (words.ONLY_SIGN, np.sign),
    (words.SQUARED, np.square),
    (words.ROOT, np.sqrt),
    (words.RECIPROCAL, np.reciprocal),
    (words.LOGARITHM, np.log),
    (words.EXPONENTIAL, np.exp),
    *((words.ONE_ITEM, lambda right, at=at: np.atleast_1d(right)[at]) for at in (0, -1)),
    (words.CUMULATIVE, lambda right: right.cumsum(0)),
    *((words.AGGREGATED, change) for change in (np.sum, np.mean, np.min, np.max)),
]
# By the length of an argument.
_BY_SIZE: list[tuple[Mistake, Callable[[int], float]]] = [
    (words.SUM_FOR_MEAN, lambda n: n),
    (words.MEAN_FOR_SUM, lambda n: 1 / n),
    *((words.DIVISOR, lambda n, p=p: (n / (n - 1)) ** p) for p in (1, -1, 0.5, -0.5)),
]
_PART = Text(es="el valor devuelto en {place}.º lugar", en="value {place} of the result")
_MOST_PARTS = 4
# With this many values wrong, even two different ones are no chance match.
_MANY = 8


def relation(sightings: Sequence[Sighting], tolerance: Tolerance) -> tuple[Mistake, Text] | None:
    """One that holds for every sighting, and its figures, which a hidden case may not show."""
    if _has_extra_parts(sightings, tolerance):
        return words.EXTRA_PARTS, Text()
    read = [(split(s.got, s.right), split(s.right, s.right), s) for s in sightings]
    rows = [(got, right, s) for got, right, s in read if got and right]
    if len(rows) < len(read) or len({tuple(right) for _, right, _ in rows}) != 1:
        return None
    keys = list(rows[0][1])

    def pairs(theirs: Any, ours: Any) -> list[Pair]:
        return [(got[theirs], right[ours], sighting) for got, right, sighting in rows]

    def is_right(theirs: Any, ours: Any) -> bool:
        return all(tolerance.equal(got, right) for got, right, _ in pairs(theirs, ours))

    wrong = [key for key in keys if not is_right(key, key)]
    if 1 < len(wrong) <= _MOST_PARTS:
        for order in itertools.permutations(wrong):
            if all(map(is_right, order, wrong)):
                return words.SWAPPED, Text()
    with np.errstate(all="ignore"):
        found = [next(_relations(pairs(key, key), tolerance), None) for key in wrong]
    if not found or not found[0] or any(each != found[0] for each in found):
        return None
    what = rows[0][2].what
    if len(wrong) == 1 < len(keys):
        is_a_tuple = type(rows[0][2].right) is tuple
        what = _PART.format(place=wrong[0] + 1) if is_a_tuple else str(wrong[0])
    return found[0][0].format(what=named(what)), found[0][1]


def _has_extra_parts(sightings: Sequence[Sighting], tolerance: Tolerance) -> bool:
    def holds_it(got: Any, right: Any) -> bool:
        if type(right) is tuple:
            return len(got) > len(right) and tolerance.same(got[: len(right)], right)
        return any(tolerance.same(part, right) for part in got[:_MOST_PARTS])

    return len(sightings) > 1 and all(
        type(s.got) is tuple and s.is_wrong and holds_it(s.got, s.right) for s in sightings
    )


def _relations(pairs: Sequence[Pair], tolerance: Tolerance) -> Iterator[tuple[Mistake, Text]]:
    def holds(change: Callable[..., Any], scale: float = 1) -> bool:
        try:
            return all(tolerance.equal(got / scale, change(right)) for got, right, _ in pairs)
        except (ValueError, IndexError):
            return False

    weight = _weight(pairs, tolerance)
    if weight < 2:
        return
    # A table is read by its labels, so its layout is no part of its values.
    is_labelled = hasattr(pairs[0][2].right, "iloc")
    changes = _CHANGES if is_labelled else _LAYOUTS + _CHANGES
    yield from ((mistake, Text()) for mistake, change in changes if holds(change))
    if any(got.shape != right.shape for got, right, _ in pairs):
        return
    for mistake, factor in _UNITS:
        if holds(np.asarray, factor):
            yield mistake, Text()
    if not is_labelled and _is_reordered(pairs, tolerance):
        yield words.OTHER_ORDER, Text()
    for name, (mistake, factor_of) in itertools.product(pairs[0][2].arguments, _BY_SIZE):
        sizes = [np.shape(s.arguments[name])[:1] if _is_long(s, name) else () for *_, s in pairs]
        scaled = (
            tolerance.equal(got / factor_of(*size), right)
            for (got, right, _), size in zip(pairs, sizes, strict=True)
            if size
        )
        if len(set(sizes) - {()}) > 1 and all(scaled):
            yield mistake, Text()
    got, right = np.hstack([[got.ravel(), right.ravel()] for got, right, _ in pairs])
    # One of the values goes to finding the constant, and none is a check on a constant right one.
    if weight < 3 or not np.isfinite(got + right).all() or np.ptp(right) <= 100 * tolerance.tol:
        return
    factor, offset = float(got @ right / (right @ right)), np.mean(got - right)
    if abs(factor) > 1e-9 and abs(factor - 1) > 1e-4 and holds(np.asarray, factor):
        yield words.FACTOR, words.THE_FACTOR.format(number=f"{factor:.5g}")
    if holds(lambda right: right + offset):
        yield words.OFFSET, words.THE_OFFSET.format(number=f"{offset:.5g}")


def _weight(pairs: Sequence[Pair], tolerance: Tolerance) -> int:
    """How many different values went wrong. One with many digits counts twice."""
    missed = [
        right[~tolerance.near(got, right)] if got.shape == right.shape else right.ravel()
        for got, right, _ in pairs
    ]
    values = np.concatenate(missed)
    distinct = np.unique(values[np.isfinite(values)])[:_MANY]
    is_precise = any(abs(value - float(f"{value:.3g}")) > 20 * tolerance.tol for value in distinct)
    return len(distinct) + int(is_precise and len(distinct) > 0) + int(len(values) >= _MANY)


def _is_long(sighting: Sighting, name: str) -> bool:
    value = sighting.arguments[name]
    return bool(getattr(value, "ndim", 0) and len(value) > 1)


def _is_reordered(pairs: Sequence[Pair], tolerance: Tolerance) -> bool:
    return all(tolerance.equal(np.sort(got, None), np.sort(right, None)) for got, right, _ in pairs)
