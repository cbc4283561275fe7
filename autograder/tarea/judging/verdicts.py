"""One question's cases in one attempt, and how two such verdicts compare."""

from dataclasses import dataclass, field

from tarealab.cases import Case, Outcome

# Failures that never reached a comparison. Anything in the process may have caused them.
_ACCIDENTS = {
    *("raised", "unknown_name", "missing_package", "not_finite", "unusable", "broken_test"),
    *("missing_file", "no_network", "no_colab", "no_input", "no_programs"),
    *("timeout", "crash", "memory", "disk", "threads", "out_of_time", "skipped"),
}


@dataclass
class Verdict:
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    # The reference's functions that were called to reach it.
    lent: set[str] = field(default_factory=set)
    # Points lost, cases failed, then accidents. Less is better.
    loss: tuple[float, int, int] = (0.0, 0, 0)
    # A test's own error, in any attempt. Unless it passed all the same, this is then no verdict.
    broken: tuple[Case, BaseException] | None = None

    @property
    def passed(self) -> bool:
        return not self.loss[1]

    @property
    def had_accident(self) -> bool:
        return bool(self.loss[2])

    def add(self, case: Case, outcome: Outcome) -> None:
        self.outcomes[case.name] = outcome
        if outcome.error and not self.broken:
            self.broken = case, outcome.error
        if outcome.failure:
            points, failed, accidents = self.loss
            accidents += is_accident(outcome)
            self.loss = round(points + case.points, 6), failed + 1, accidents


def is_accident(outcome: Outcome) -> bool:
    return outcome.failure is not None and outcome.failure.mistake.code in _ACCIDENTS
