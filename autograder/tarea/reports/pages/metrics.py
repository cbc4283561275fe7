"""The class's values of each metric, as a histogram with the metric's thresholds."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable

from tarea.reports.pages.tally import StudentRow
from tarealab.feedback.metric import Metric

_BINS = 24


class Histogram:
    def __init__(self, question: str, metrics: list[Metric]) -> None:
        # The metrics are sorted from the best to the worst.
        metrics.sort(key=lambda metric: metric.value, reverse=not metrics[0].is_lower_better)
        values = [metric.value for metric in metrics]
        self.question, self.metrics, self.median = question, metrics, statistics.median(values)
        # The axis leaves out the worst tenth, or one model that is far off would squeeze all the
        # others into a single bin. Values beyond its ends are counted in the first and last bins.
        shown = values[: len(values) - len(values) // 10] + [step for step, _ in metrics[0].steps]
        margin = (max(shown) - min(shown)) / 10 or 1
        self.low, self.high = min(shown) - margin, max(shown) + margin
        counts = Counter(min(int(self.position(value) * _BINS), _BINS - 1) for value in values)
        self.bins = [counts[index] for index in range(_BINS)]

    def position(self, value: float) -> float:
        """A value's position along the axis, from 0 to 1."""
        return (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)


def histograms(students: Iterable[StudentRow]) -> list[Histogram]:
    found: dict[tuple[str, str], list[Metric]] = defaultdict(list)
    for question, metric in (each for student in students for each in student.extract.metrics):
        found[question, str((metric.what, metric.steps))].append(metric)
    return [Histogram(question, metrics) for (question, _), metrics in found.items()]
