"""One question's cases in one attempt, and how two such verdicts compare."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tarealab.cases import Case, Outcome
from tarealab.credit import LEAST_FOR_A_SLIP, Credit, credited
from tarealab.explaining.causes import explain
from tarealab.mistakes import ACCIDENTS


@dataclass
class Verdict:
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    # The reference's functions that were called to reach it.
    lent: set[str] = field(default_factory=set)
    # Points lost, cases failed, then accidents. Less is better.
    loss: tuple[float, int, int] = (0.0, 0, 0)
    # A test's own error, in any attempt. Unless it passed all the same, this is then no verdict.
    broken: tuple[Case, BaseException] | None = None
    # Once all its cases are in: the outcomes under the names of their causes, and what those earn.
    explained: dict[str, Outcome] = field(default_factory=dict)
    credit: Credit | None = None

    @property
    def passed(self) -> bool:
        return not self.loss[1]

    @property
    def had_accident(self) -> bool:
        return bool(self.loss[2])

    @property
    def accidents(self) -> set[object]:
        return set(filter(None, map(accident_in, self.outcomes.values())))

    @property
    def hung(self) -> bool:
        return any(
            o.failure and o.failure.mistake.code == "timeout" for o in self.outcomes.values()
        )

    def add(self, case: Case, outcome: Outcome) -> None:
        self.outcomes[case.name] = outcome
        if outcome.error and not self.broken:
            self.broken = case, outcome.error
        if outcome.failure:
            points, failed, accidents = self.loss
            accidents += is_accident(outcome)
            self.loss = round(points + case.points, 6), failed + 1, accidents

    def conclude(self, cases: Sequence[Case]) -> None:
        """Find the cause of its failures, and count the credit for it."""
        cases = sorted(cases, key=lambda case: case.hidden)
        try:
            found = explain(cases, [self.outcomes[case.name] for case in cases])
        except Exception as error:
            # The author's `mistaken` and `comparable` are part of the test.
            self.broken = self.broken or (cases[-1], error)
            return
        self.explained = {c.name: o for c, o in zip(cases, found.outcomes, strict=True)}
        self.credit, possible = found.credit, sum(case.points for case in cases)
        score = credited(possible - self.loss[0], possible, self.credit)
        self.loss = round(possible - score, 6), *self.loss[1:]

    def cannot_beat(self, best: "Verdict", possible: float) -> bool:
        """With the cases so far. Failures other than `best`'s may yet turn out to be one slip."""
        if self.loss < best.loss:
            return False
        if self.had_accident or best.loss[0] <= (1 - LEAST_FOR_A_SLIP) * possible:
            return True
        return all(
            str(o.failure) == str(best.outcomes[n].failure) for n, o in self.outcomes.items()
        )


def is_accident(outcome: Outcome) -> bool:
    return outcome.failure is not None and outcome.failure.mistake.code in ACCIDENTS


def accident_in(outcome: Outcome) -> object:
    """Equal for two that are told alike, on one line. None if it is no accident."""
    failure = outcome.failure
    return (failure.place, str(failure)) if failure and is_accident(outcome) else None
