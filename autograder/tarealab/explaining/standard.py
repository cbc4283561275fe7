"""The one standard of evidence that every general cause must meet. No test's tolerance enters it.

1. The cause must reproduce every result, the right ones too, to six digits.
2. Chance must not explain that. The wrong values that it predicts, but for any that it was fitted
   to, must be so hard to guess that luck would hit them all under one time in 300.

Evidence is counted in digits: 2 means one chance in 100.
"""

from __future__ import annotations

import math
import pickle
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from tarealab.testing.results import Observation, split

Predict = Callable[[Observation], Any]

_ENOUGH = math.log10(300)
# Any wrong result counts as much as a coin's toss, which is all that True or False can.
_TOSS = math.log10(2)
# Six digits is a float32's precision. Anything under `_ZERO` is what rounding has left of 0.
_DIGITS, _ZERO = 6, 1e-12


def proven(
    observations: Sequence[Observation], predict: Predict, fitted: int = 0, choices: int = 1
) -> frozenset[int]:
    """The cases with a wrong result that `predict` accounts for. None, if it is not proven.

    `fitted` is how many numbers were taken from the results to make the prediction, and `choices`
    is among how many predictions it picks for each result.
    """
    cases: set[int] = set()
    values: list[float] = []
    results = 0.0
    seen_before: dict[bytes, list[bytes]] = {}

    def is_enough() -> bool:
        # Any value would have served for the fit, so those that tell least are spent on it.
        return sum(sorted(filter(None, values))[fitted:]) + results >= _ENOUGH

    for seen in sorted(observations, key=lambda seen: seen.is_extra):
        # A call that the tests do not make is heard only while theirs leave a doubt.
        if seen.is_extra and is_enough():
            break
        if (worth := _worth(seen, predict)) is None:
            return frozenset()
        if not worth:
            continue
        cases.update([] if seen.is_extra else [seen.case])
        calls = seen_before.setdefault(
            pickle.dumps([split(each, each) for each in (seen.got, seen.right)]), []
        )
        if (call := pickle.dumps(seen.arguments)) not in calls:
            is_news = not calls and sum(worth) > _TOSS
            values += worth if is_news else []
            results += -math.log10(choices) if is_news else _TOSS / choices
            calls.append(call)
    return frozenset(cases if is_enough() else ())


def is_beyond_chance(failing: int, calls: int) -> bool:
    """Whether luck is too unlikely to have picked out just the calls that fail."""
    return math.log10(math.comb(calls, failing)) >= _ENOUGH


def _worth(seen: Observation, predict: Predict) -> list[float] | None:
    """The evidence in each wrong value of one result. None if it is not the predicted result."""
    like = predict(seen)
    got, right, predicted = (split(each, like) for each in (seen.got, seen.right, like))
    if got is None or predicted is None:
        return None
    # The author may have typed 0.4027 for 0.402667, and then a prediction is no more exact.
    is_typed = seen.is_compared and type(seen.right) is dict
    nudged = predict(replace(seen, right=_nudged(seen.right))) if is_typed else predicted
    worth = []
    for key, wanted in predicted.items():
        theirs, ours = got[key], (right or {}).get(key)
        if theirs.shape != wanted.shape:
            return None
        is_comparable = ours is not None and ours.shape == theirs.shape and ours.dtype == float
        if theirs.dtype != float or wanted.dtype != float:
            if not np.array_equal(theirs, wanted):
                return None
            is_the_same = ours is not None and np.array_equal(theirs, ours)
            worth += [] if is_the_same else [0.5] * len(np.unique(theirs)) or [0.0]
            continue
        scale = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
        slack = scale * 10.0**-_DIGITS + _ZERO + np.nan_to_num(abs(nudged[key].squeeze() - wanted))
        if not np.isclose(theirs, wanted, 0, slack, equal_nan=True).all():
            return None
        error = np.abs(theirs - ours) if is_comparable else np.full(theirs.shape, np.inf)
        # A value is accounted for only if the prediction is far nearer to it than the right one is.
        is_wrong = error > 100 * np.abs(theirs - wanted) + _ZERO * (1 + scale)
        worth += _of_numbers(theirs, ours if is_comparable else theirs, error, is_wrong)
        worth += [0.0] * (not is_comparable)
    return worth


def _of_numbers(got: Any, right: Any, error: Any, is_wrong: Any) -> list[float]:
    values, first, times = np.unique(got[is_wrong], return_index=True, return_counts=True)
    worth = []
    # A few are enough to prove anything.
    for value, at, repeats in list(zip(values, first, times, strict=True))[:20]:
        # A first digit is easy to guess, and 0 and 1 come of all sorts of mistakes.
        digits = 0.0 if round(abs(value), 9) in (0, 1) else _digits(value) - 0.5
        # Where its decimals stop early, that was predicted too.
        digits += bool(value % 1) and _digits(value) < _digits(right[is_wrong][at])
        # A near miss has most of its digits from the right value, whatever its cause.
        digits = min(digits, _digits(error[is_wrong][at]))
        # A value that comes again, as a label does, is as surprising as it is rare in the result.
        worth.append(digits + (repeats - 1) * math.log10(got.size / np.sum(got == value)))
    return worth


def _digits(number: float) -> int:
    """How many significant digits a number has, up to as many as are compared."""
    if not math.isfinite(number):
        return _DIGITS
    return len(
        f"{abs(number):.{_DIGITS + 2}e}".partition("e")[0].replace(".", "").rstrip("0")[:_DIGITS]
    )


def _nudged(right: dict[Any, Any]) -> dict[Any, Any]:
    """Each short decimal of three digits or more, moved by as much as rounding may have."""

    def nudge(number: float) -> float:
        decimals = repr(float(number)).partition(".")[2]
        is_short = decimals.isdigit() and decimals != "0" and len(decimals) <= 8
        return number + 0.5 * 10.0 ** -len(decimals) * (is_short and _digits(number) >= 3)

    # Nobody types many.
    are_few = {key for key, part in right.items() if part.dtype == float and 0 < part.size < 100}
    return right | {key: np.vectorize(nudge)(right[key]) for key in are_few}
