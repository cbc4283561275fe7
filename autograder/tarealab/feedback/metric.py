"""A figure that a test has measured, and the steps by which it earns points."""

from collections.abc import Sequence
from dataclasses import dataclass

from tarealab.feedback.failure import Failure, Mistake
from tarealab.feedback.text import Text, as_text

_SHORT_OF_A_STEP = Mistake(
    "short_of_a_step",
    es=("No llega al último nivel", "Tu {what} es {value}; el siguiente nivel es {step:g}."),
    en=("Short of the top step", "Your {what} is {value}; the next step is {step:g}."),
)
_WITHOUT_THE_FIGURE = Mistake(
    "short_of_a_step",
    es=("No llega al último nivel", "El siguiente nivel de {what} es {step:g}."),
    en=("Short of the top step", "The next step for the {what} is {step:g}."),
)
_LABEL = Text(es="({what}: {value})", en="({what}: {value})")


@dataclass(frozen=True)
class Metric:
    what: dict[str, str]
    value: float
    # Each threshold with its points, from the easiest to the hardest.
    steps: Sequence[tuple[float, float]]
    is_lower_better: bool

    @property
    def points(self) -> float:
        return max((points for step, points in self.steps if self._reaches(step)), default=0)

    def label(self, of_its_case: Text) -> Text:
        return of_its_case.followed_by(_LABEL.format(what=as_text(self.what), value=self._figure))

    def failure(self) -> Failure | None:
        for step in (step for step, _ in self.steps if not self._reaches(step)):
            told = {"what": as_text(self.what), "value": self._figure, "step": step}
            failure = Failure(_SHORT_OF_A_STEP.format(**told))
            failure.concealed = _WITHOUT_THE_FIGURE.format(**told)
            return failure
        return None

    @property
    def _figure(self) -> str:
        """Three digits, or as many more as it takes not to seem on the other side of a step."""
        for digits in range(3, 16):
            rounded = float(f"{self.value:.{digits}g}")
            if all(self._reaches(s) == self._reaches(s, rounded) for s, _ in self.steps):
                return f"{rounded:.15g}"
        return repr(self.value)

    def _reaches(self, step: float, value: float | None = None) -> bool:
        # Arithmetic can leave 84 right of 100 a hair under 0.84.
        margin = (self.value if value is None else value) - step
        return (-margin if self.is_lower_better else margin) >= -1e-12 * abs(step)


def only_one(metrics: Sequence[Metric], points: float) -> Metric | None:
    """A case's metric, if it has one. A slip of the author's raises RuntimeError."""
    if len(metrics) > 1:
        raise RuntimeError("give each `at_least` or `at_most` a test of its own")
    if metrics and (top := metrics[0].steps[-1][1]) != points:
        raise RuntimeError(f"its top step gives {top:g} points, but the test is worth {points:g}")
    return metrics[0] if metrics else None
