"""The class's values of each metric, as a histogram with the metric's thresholds."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tarea.reports.pages.tally import StudentRow
from tarealab.feedback.metric import Metric

_BINS = 24


@dataclass(frozen=True)
class Histogram:
    question: str
    # The metrics are sorted from the best to the worst.
    metrics: Sequence[Metric]
    median: float
    # The ends of the axis. The few values beyond them are counted in its first and last bins.
    low: float
    high: float

    def position(self, value: float) -> float:
        """A value's position along the axis, from 0 to 1."""
        return (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)

    @property
    def bins(self) -> list[int]:
        counts = Counter(min(int(self.position(m.value) * _BINS), _BINS - 1) for m in self.metrics)
        return [counts[index] for index in range(_BINS)]


def histograms(students: Iterable[StudentRow]) -> list[Histogram]:
    found: dict[tuple[str, str], list[Metric]] = defaultdict(list)
    for question, metric in (each for student in students for each in student.extract.metrics):
        found[question, str((metric.what, metric.steps))].append(metric)
    return [_histogram(question, metrics) for (question, _), metrics in found.items()]


def _histogram(question: str, metrics: list[Metric]) -> Histogram:
    metrics.sort(key=lambda metric: metric.value, reverse=not metrics[0].is_lower_better)
    values, steps = [metric.value for metric in metrics], [step for step, _ in metrics[0].steps]
    # One model that is far off would otherwise squeeze all the others into a single bin.
    shown = [*values[: len(values) - len(values) // 10], *steps]
    margin = (max(shown) - min(shown)) / 10 or 1
    middle = statistics.median(values)
    return Histogram(question, metrics, middle, min(shown) - margin, max(shown) + margin)
