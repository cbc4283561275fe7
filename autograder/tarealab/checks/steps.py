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
    """`steps` has the points for each threshold. The case earns those of the best one reached."""
    _measure(value, sorted(steps.items()), what, is_lower_better=False)


def at_most(value: Any, steps: Mapping[float, float], what: Text | str = _RESULT) -> None:
    """As `at_least`, for an error or a cost."""
    _measure(value, sorted(steps.items(), reverse=True), what, is_lower_better=True)


def _measure(
    value: Any, steps: list[tuple[float, float]], what: Text | str, is_lower_better: bool
) -> None:
    """It does not end the case, so the rest of the test must still pass for a step to count."""
    if not steps or any(a >= b for (_, a), (_, b) in pairwise(steps)) or steps[0][1] < 0:
        raise RuntimeError("each harder step must give more points, as in {0.7: 1, 0.9: 2}")
    metric = Metric(dict(as_text(what)), float(numbers(value, ())), steps, is_lower_better)
    current.get().metrics.append(metric)
