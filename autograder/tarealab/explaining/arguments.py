"""Whether the results are the solution's for other arguments: one ignored, changed or swapped."""

from __future__ import annotations

import itertools
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from tarealab.explaining import words
from tarealab.feedback.failure import Mistake
from tarealab.testing.reference import Arguments, Reference
from tarealab.testing.results import Observation, is_data

Change = Callable[[Arguments], dict[str, Any]]

# How each is written, and whether it suits whole numbers.
_OF_A_NUMBER: list[tuple[str, Callable[[Any], Any], bool]] = [
    ("{} + 1", lambda value: value + 1, True),
    ("{} - 1", lambda value: value - 1, True),
    ("-{}", lambda value: -value, False),
    ("1 - {}", lambda value: 1 - value, False),
    ("1 / {}", lambda value: 1 / value, False),
    ("{} ** 2", lambda value: value**2, False),
    ("sqrt({})", lambda value: abs(value) ** 0.5, False),
    ("2 * {}", lambda value: 2 * value, True),
    ("{} / 2", lambda value: value / 2, False),
]
_OF_AN_ARRAY: list[tuple[str, Callable[[Any], Any], int]] = [
    ("{}.T", np.transpose, 2),
    ("sorted({})", np.sort, 1),
    ("{}[::-1]", np.flip, 1),
]
_SHORTENINGS = [
    ("{}[:-1]", operator.itemgetter(np.s_[:-1])),
    ("{}[1:]", operator.itemgetter(np.s_[1:])),
]
# Beyond this, a changed number could ask the solution for a huge array.
_LARGEST = 1000


def misreadings(
    observations: Sequence[Observation], reference: Reference
) -> Iterator[tuple[Mistake, Change]]:
    """Each way to get an argument wrong, and what it does to the arguments of a call."""
    seen = {name: [s.arguments[name] for s in observations] for name in reference.parameters}
    for name, values in seen.items():
        for value in _stand_ins(name, values, reference):
            yield words.IGNORED.format(name=name), _change(name, lambda _, fixed=value: fixed)  # type: ignore[misc]
    for one, other in itertools.combinations(seen, 2):
        if all(map(_are_alike, seen[one], seen[other])):
            yield words.EXCHANGED.format(one=one, other=other), _exchange(one, other)
    for name, values in seen.items():
        changes = []
        if all(map(_is_moderate, values)):
            are_whole = all(isinstance(value, int | np.integer) for value in values)
            changes = [(form, f) for form, f, whole in _OF_A_NUMBER if whole or not are_whole]
        elif all(type(value) is np.ndarray for value in values):
            changes = [(form, f) for form, f, ndim in _OF_AN_ARRAY if values[0].ndim == ndim]
        for form, change in changes:
            yield words.MISREAD.format(name=name, other=form.format(name)), _change(name, change)
        for form, change in _SHORTENINGS if type(values[0]) in (list, np.ndarray) else ():
            yield words.CUT_SHORT.format(name=name, other=form.format(name)), _change(name, change)


def _stand_ins(name: str, values: Sequence[Any], reference: Reference) -> list[Any]:
    """What an answer may use instead: the default, the notebook's variable, or the example's."""
    default = reference.parameters[name].default
    found = [values[0], *([] if default is reference.parameters[name].empty else [default])]
    if name in vars(reference.module):
        found.append(vars(reference.module)[name])
    if all(value is None or _is_moderate(value) for value in values):
        found += [0, 1, None]
    elif all(type(value) is str for value in values):
        found = list(dict.fromkeys(values))
    return list(filter(is_data, found))


def _change(name: str, change: Callable[[Any], Any]) -> Change:
    def changed(arguments: Arguments) -> dict[str, Any]:
        try:
            return {name: change(arguments[name])}
        except (ArithmeticError, TypeError, IndexError):
            return {name: None}

    return changed


def _exchange(one: str, other: str) -> Change:
    return lambda arguments: {one: arguments[other], other: arguments[one]}


def _is_moderate(value: Any) -> bool:
    if type(value) is bool or not isinstance(value, int | float | np.integer | np.floating):
        return False
    return not value or 1 / _LARGEST <= np.abs(value) <= _LARGEST


def _are_alike(one: Any, other: Any) -> bool:
    if type(one) is type(other) is np.ndarray:
        return bool(one.ndim == other.ndim)
    return (_is_moderate(one) and _is_moderate(other)) or type(one) is type(other) in (list, str)
