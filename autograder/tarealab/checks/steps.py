"""Give a case its points by steps of a metric."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from tarealab.checks.shapes import numbers
from tarealab.feedback.metric import Metric
from tarealab.feedback.text import Text, as_text
from tarealab.rpc.client import current

_RESULT = Text(es="resultado", en="result")


def at_least(value: Any, steps: Mapping[float, float], what: Text | str = _RESULT) -> None:
    """Give the case the points of the highest threshold in `steps` that `value` reaches."""
    _measure(value, sorted(steps.items()), what, is_lower_better=False)


def at_most(value: Any, steps: Mapping[float, float], what: Text | str = _RESULT) -> None:
    """Give the case the points of the lowest threshold in `steps` that `value` stays within."""
    _measure(value, sorted(steps.items(), reverse=True), what, is_lower_better=True)


def _measure(
    value: Any, steps: list[tuple[float, float]], what: Text | str, is_lower_better: bool
) -> None:
    """Note the metric without ending the case, which must still pass for a step to count."""
    if not steps or any(a >= b for (_, a), (_, b) in pairwise(steps)) or steps[0][1] < 0:
        raise RuntimeError("each harder step must give more points, as in {0.7: 1, 0.9: 2}")
    metric = Metric(dict(as_text(what)), float(numbers(value, ())), steps, is_lower_better)
    current.get().metrics.append(metric)
