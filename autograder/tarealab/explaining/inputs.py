"""The kind of input on which alone an answer fails."""

from __future__ import annotations

import pickle
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tarealab.explaining.standard import is_beyond_chance
from tarealab.feedback.text import Text
from tarealab.testing.results import Observation

_IS = Text(es="`{name}` es `{value}`", en="`{name}` is `{value}`")
_NEGATIVE = Text(es="`{name}` es negativo", en="`{name}` is negative")
_EMPTY = Text(es="`{name}` está vacío", en="`{name}` is empty")
_HAS_NAN = Text(es="`{name}` contiene `NaN`", en="`{name}` holds `NaN`")
_HAS_NEGATIVES = Text(es="`{name}` tiene valores negativos", en="`{name}` has negative values")


def telling_trait(observations: Sequence[Observation]) -> Text | None:
    """The one trait that all the failing calls have and no passing call has, if just one does."""
    calls = {pickle.dumps(seen.arguments): seen for seen in observations}.values()
    failing = [list(_traits(seen.arguments)) for seen in calls if seen.is_wrong]
    harmless = [trait for seen in calls if not seen.is_wrong for trait in _traits(seen.arguments)]
    if not is_beyond_chance(len(failing), len(calls)):
        return None
    telling = [t for t in failing[0] if t not in harmless and all(t in each for each in failing)]
    return telling[0] if len(telling) == 1 else None


def _traits(arguments: dict[str, Any]) -> Iterator[Text]:
    for name, value in arguments.items():
        is_a_number = isinstance(value, int | float | np.integer | np.floating)
        if value is None or type(value) is bool or (is_a_number and value == 0):
            yield _IS.format(name=name, value=value)
        elif is_a_number and value < 0:
            yield _NEGATIVE.format(name=name)
        elif type(value) in (list, tuple, str, dict, set) and not value:
            yield _EMPTY.format(name=name)
        elif type(value) is np.ndarray and value.dtype.kind in "iuf":
            holding = [(_EMPTY, not value.size), (_HAS_NAN, np.isnan(value).any())]
            holding += [(_HAS_NEGATIVES, (value < 0).any())]
            yield from (text.format(name=name) for text, holds in holding if holds)
