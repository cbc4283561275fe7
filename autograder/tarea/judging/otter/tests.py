"""Another tool's tests, and how each case came out."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tarea.execution.otter_runs import Holding, Report, Script
from tarealab.feedback.failure import Mistake


@dataclass(frozen=True)
class OtterCase:
    name: str
    hidden: bool
    points: float
    if_passed: str
    if_failed: str
    # The doctest, the function's name, or the cell.
    body: str


@dataclass
class TestFile:
    """One question: a test file of Otter's, or a test cell of nbgrader's."""

    name: str
    is_doctest: bool
    all_or_nothing: bool
    cases: list[OtterCase]
    # What `grader.check` calls it.
    stem: str = ""
    # By position: each case as its tool runs it, and the student's names that it takes.
    scripts: dict[int, Script] = field(default_factory=dict)
    takes: list[list[str]] = field(default_factory=list)
    # By position: the public cases, with nothing in them of a hidden one.
    public: dict[int, Script] = field(default_factory=dict)

    @classmethod
    def of_cell(cls, name: str, points: float, whole: str, visible: str) -> "TestFile":
        """A test cell. It runs whole, and its visible part is a case only so it can be shown."""
        parts = [(whole, points)]
        if visible != whole and re.search(r"(?m)^\s*[^\s#]", visible):
            parts.insert(0, (visible, 0.0))
        cases = [OtterCase(name, text != visible, worth, "", "", text) for text, worth in parts]
        test = cls(name, False, False, cases, name, takes=[[] for _ in cases])
        test.scripts[len(cases) - 1] = Script(whole, is_cell=True)
        test.public = {} if cases[0].hidden else {0: Script(visible, is_cell=True)}
        return test

    def with_visible_part(self, outcomes: "Outcomes") -> "Outcomes":
        """The outcomes, plus that of a cell's visible part: passed if the cell got beyond it."""
        if 0 in outcomes or 1 not in outcomes or 0 in self.scripts:
            return outcomes
        visible, report = self.cases[0].body.rstrip(), outcomes[1].report
        lines = visible.count("\n") + 1 if self.cases[1].body.startswith(visible) else math.inf
        is_beyond = report.passed or report.line > lines
        return {0: OtterOutcome(outcomes[1].passed or is_beyond), **outcomes}

    def with_told(self, outcomes: "Outcomes", own: "Outcomes") -> "Outcomes":
        """The outcomes to show: a failing case as in the public run, if it failed there too.

        A cell's visible part has no points, so for that the public run has the last word.
        """
        return outcomes | {
            at: outcome
            for at, outcome in own.items()
            if not outcomes[at].passed and (not outcome.passed or at not in self.scripts)
        }


@dataclass
class OtterOutcome:
    passed: bool
    # Kept only for a failure.
    report: Report = field(default_factory=lambda: Report(False))
    stopped: Mistake | None = None
    # Whether its process had seen no hidden case, so that the student may read all of this.
    is_public: bool = False
    # What it earns although it did not pass.
    partial: float | None = None
    blank: Sequence[str] = ()
    undefined: Sequence[str] = ()
    # Whether all of the student's names that it took hold choices.
    is_a_choice: bool = False

    def judge(self, report: Report, case: OtterCase) -> None:
        """Set the result. As in nbgrader, a cell that ends in a lower number earns that number."""
        if report.passed and report.number is not None and 0 <= report.number < case.points:
            self.partial = report.number
        self.passed = report.passed and self.partial is None

    def note(self, report: Report, test: TestFile, held: Mapping[str, Holding]) -> None:
        self.report = report
        self.blank = [name for name in held if held[name] == "blank"]
        # A doctest that lacks a name raises, whereas a function is given None for it.
        self.undefined = [] if test.is_doctest else [n for n in held if held[n] == "nothing"]
        self.is_a_choice = "choice" in held.values() and not {"blank", "other"} & {*held.values()}


# A question's cases, by position.
Outcomes = dict[int, OtterOutcome]
