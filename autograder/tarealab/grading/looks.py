"""One look at an answer: how its cases came out at one place, and how two looks compare."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tarealab.explaining.causes import explain
from tarealab.feedback.credit import Credit, credited
from tarealab.feedback.mistakes import ACCIDENTS, NO_ANSWER
from tarealab.runtime.calling import Description
from tarealab.testing.cases import Case, Outcome


@dataclass
class Look:
    cases: Sequence[Case]
    outcomes: Sequence[Outcome]
    # Every answer as it was at that place.
    answers: Mapping[str, Description]
    # What the cause of its failures earns.
    credit: Credit | None = None
    # An error in a test's own code, which says nothing about the answer.
    broken: tuple[Case, BaseException] | None = None
    # The earlier answers that were the solution's, as far as that mattered.
    lent: list[str] = field(default_factory=list)
    # Whether it is of the second run, from which nothing that student code said may be shown.
    is_second: bool = False

    @classmethod
    def explained(
        cls, cases: Sequence[Case], outcomes: Sequence[Outcome], answers: Mapping[str, Description]
    ) -> "Look":
        """A look whose failures are named after their cause, with the credit for that cause."""
        errors = ((case, o.error) for case, o in zip(cases, outcomes, strict=True) if o.error)
        broken = next(errors, None)
        try:
            found = explain(cases, outcomes)
        except Exception as error:
            # The author's `mistaken` and `comparable` are part of the test.
            return cls(cases, outcomes, answers, broken=broken or (cases[-1], error))
        return cls(cases, found.outcomes, answers, found.credit, broken)

    def conceal(self, first: "Look") -> None:
        """Drop the figures from a second run's look, since a number could leak the solution."""
        self.answers, self.is_second = first.answers, True
        for case, outcome in zip(self.cases, self.outcomes, strict=True):
            outcome.label = case.label
            if outcome.failure and outcome.failure.concealed:
                outcome.failure = outcome.failure.renamed(outcome.failure.concealed)

    @property
    def passed(self) -> bool:
        return not any(outcome.failure for outcome in self.outcomes)

    @property
    def loss(self) -> tuple[float, int, int, int]:
        """A key that sorts the best look first: by points, then by how much its feedback says."""
        pairs = list(zip(self.cases, self.outcomes, strict=True))
        possible = sum(case.points for case in self.cases)
        earned = sum(case.score(outcome) for case, outcome in pairs)
        codes = [outcome.failure.mistake.code for outcome in self.outcomes if outcome.failure]
        return (
            round(possible - credited(earned, possible, self.credit), 6),
            len(codes),
            sum(code in NO_ANSWER for code in codes),
            sum(code in ACCIDENTS for code in codes),
        )
