"""How the results may relate to the right ones: a factor, a sign, an order, a swap."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tarealab.checks.shapes import named
from tarealab.explaining import words
from tarealab.explaining.standard import proven
from tarealab.feedback.failure import Mistake
from tarealab.feedback.mistakes import TRANSPOSED
from tarealab.feedback.text import Text
from tarealab.testing.results import Observation, Tolerance, split

# A mistake, the cases that it accounts for, and its figures, which a hidden case may not show.
Found = tuple[Mistake, frozenset[int], Text]

_UNITS = [
    (words.PERCENT, 100),
    (words.FRACTION, 0.01),
    (words.LOG_BASE.format(used="e", asked=2), np.log(2)),
    (words.LOG_BASE.format(used=2, asked="e"), 1 / np.log(2)),
    (words.LOG_BASE.format(used=10, asked=2), np.log10(2)),
    (words.LOG_BASE.format(used=10, asked="e"), 1 / np.log(10)),
    (words.DEGREES, 180 / np.pi),
    (words.RADIANS, np.pi / 180),
]
_LAYOUTS: list[tuple[Mistake, Callable[[Any], Any]]] = [
    (TRANSPOSED, np.transpose),
    (words.FLATTENED, np.ravel),
    (words.REVERSED, np.flipud),
    (words.COLUMNS_REVERSED, np.fliplr),
    *((words.SORTED, lambda right, step=step: np.sort(right)[..., ::step]) for step in (1, -1)),
]
_CHANGES: list[tuple[Mistake, Callable[[Any], Any]]] = [
    (words.NEGATED, np.negative),
    (words.COMPLEMENT, lambda right: 1 - right),
    (words.OFF_BY_ONE.format(what="{what}", sign="+"), lambda right: right + 1),
    (words.OFF_BY_ONE.format(what="{what}", sign="-"), lambda right: right - 1),
    *((words.ROUNDED, lambda right, places=places: right.round(places)) for places in range(6)),
    *((words.TRUNCATED, change) for change in (np.trunc, np.floor)),
    (words.UNSIGNED, np.abs),
    (words.SQUARED, np.square),
    (words.ROOT, np.sqrt),
    (words.RECIPROCAL, np.reciprocal),
    *((words.ONE_ITEM, lambda right, at=at: np.atleast_1d(right)[at]) for at in (0, -1)),
    *((words.AGGREGATED, change) for change in (np.sum, np.mean, np.min, np.max)),
    *((mistake, lambda right, factor=factor: right * factor) for mistake, factor in _UNITS),
]
# These mistakes scale the result by a factor that depends on an argument's length.
_BY_SIZE: list[tuple[Mistake, Callable[[int], float]]] = [
    (words.SUM_FOR_MEAN, lambda n: n),
    (words.MEAN_FOR_SUM, lambda n: 1 / n),
    *((words.DIVISOR, lambda n, p=p: (n / (n - 1)) ** p) for p in (1, -1, 0.5, -0.5)),
]
_PART = Text(es="el valor devuelto en {place}.º lugar", en="value {place} of the result")
_MOST_PARTS = 4


def relations(observations: Sequence[Observation]) -> Iterator[Found]:
    """Each possible relation, the likeliest first. One that is not proven explains no case."""
    first = observations[0]
    if all(type(s.got) is tuple and len(s.got) > _count(s.right) for s in observations):
        for at in (slice(_count(first.right)), *range(min(len(s.got) for s in observations))):
            # The claim is that the right result is among the parts, so that is what gets proven.
            kept = [replace(s, got=(s.got[at], s.right), right=s.got) for s in observations]
            yield words.EXTRA_PARTS, proven(kept, lambda s: (s.got[1], s.got[1])), Text()
    rows = [
        replace(s, got=split(s.got, s.right), right=split(s.right, s.right)) for s in observations
    ]
    keys = list(rows[0].right or ())
    if not all(row.got and list(row.right or ()) == keys for row in rows):
        return
    # A part that was worked out in another way may differ in its last digits, and yet be right.
    for tolerance in (Tolerance(1e-12, 1e-6), Tolerance(1e-12)):
        if wrong := [
            k for k in keys if not all(tolerance.same(r.got[k], r.right[k]) for r in rows)
        ]:
            break
    for order in itertools.permutations(wrong) if 1 < len(wrong) <= _MOST_PARTS else ():
        moved = dict(zip(order, wrong, strict=True))
        cases = proven(rows, lambda s: {k: s.right[moved.get(k, k)] for k in keys})  # noqa: B023
        yield words.SWAPPED, cases, Text()
    what = first.what
    if len(wrong) == 1 < len(keys):
        what = _PART.format(place=wrong[0] + 1) if type(first.right) is tuple else str(wrong[0])
    # A table is read by its labels, so its layout is no part of its values.
    layouts = [] if hasattr(first.right, "iloc") else _LAYOUTS
    for mistake, cases, figures in _of_parts(rows, wrong or keys, layouts):
        yield mistake.format(what=named(what)) if cases else mistake, cases, figures


def _count(result: Any) -> int:
    return len(result) if type(result) is tuple else 1


def _of_parts(rows: Sequence[Observation], wrong: Sequence[Any], layouts: Any) -> Iterator[Found]:
    def holds(change: Callable[[Any, Observation], Any], fitted: int = 0) -> frozenset[int]:
        try:
            return proven(
                rows, lambda s: s.right | {k: change(s.right[k], s) for k in wrong}, fitted
            )
        except (ArithmeticError, ValueError, TypeError, IndexError):
            return frozenset()

    for mistake, change in layouts + _CHANGES:
        yield mistake, holds(lambda right, _: change(right)), Text()  # noqa: B023
    for name, (mistake, factor) in itertools.product(rows[0].arguments, _BY_SIZE):
        # With one length only, it is just a constant factor.
        if len({len(s.arguments[name]) for s in rows if _has_length(s.arguments[name])}) > 1:
            yield mistake, holds(lambda right, s: right * factor(len(s.arguments[name]))), Text()  # noqa: B023
    pairs = [(row.got[key], row.right[key]) for row in rows for key in wrong]
    if all(a.shape == b.shape and a.dtype == b.dtype == float and a.size for a, b in pairs):
        got, right = np.nan_to_num(np.hstack([[a.ravel(), b.ravel()] for a, b in pairs]))
        at = np.abs(right).argmax()
        ratio, offset = got[at] / right[at], got[at] - right[at]
        if ratio and np.isfinite(ratio):
            cases = holds(lambda right, _: right * ratio, fitted=1)
            yield words.FACTOR, cases, words.THE_FACTOR.format(number=f"{ratio:.5g}")
        cases = holds(lambda right, _: right + offset, fitted=1)
        yield words.OFFSET, cases, words.THE_OFFSET.format(number=f"{offset:.5g}")


def _has_length(value: Any) -> bool:
    return type(value) in (list, tuple) or bool(getattr(value, "ndim", 0))
