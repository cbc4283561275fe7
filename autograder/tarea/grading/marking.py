"""Put a running notebook through the test cases, and record what they found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tarea.grading.otter_files import OtterCase
from tarea.grading.remote import RemoteStudent
from tarea.grading.stoppages import SKIPPED
from tarea.records import CaseResult, Cell, Feedback, Place, QuestionResult
from tarealab.failure import Failure

_MOST_PROBLEMS = 25
_MOST_MOMENTS = 4
_LINE_LENGTH = 200


@dataclass(frozen=True)
class _Run:
    """One case's result, and the reference functions that it took to get it."""

    result: CaseResult
    borrowed: Sequence[str]


class Marking:
    def __init__(
        self,
        student: RemoteStudent,
        cells: Sequence[Cell],
        questions: Mapping[str, Sequence[OtterCase]],
        candid: bool,
    ) -> None:
        self.candid = candid
        self.student = student
        self.cells = cells
        self.questions = questions

    def results(self) -> list[QuestionResult]:
        # Public cases come first, because one that follows a hidden case needs a new process.
        public = {name: self._public(name) for name in self.questions}
        return [self._complete(name, public[name]) for name in self.questions]

    def problems(self) -> list[Feedback]:
        problems = self.student.run.problems
        skipped = sorted(i for i, problem in problems.items() if problem.mistake is SKIPPED)
        # What had to be stopped has no detail, and matters more than an exception.
        rest = sorted(problems.keys() - skipped, key=lambda i: (bool(problems[i].detail), i))
        return [
            self._feedback(problems[i], False) for i in sorted(skipped[:1] + rest[:_MOST_PROBLEMS])
        ]

    def _public(self, name: str) -> dict[str, _Run]:
        """The public cases, at the first moment that does best in them."""
        cases = [case for case in self.questions[name] if not case.hidden]
        return self._best(name, cases, self._moments(name), {})

    def _complete(self, name: str, public: dict[str, _Run]) -> QuestionResult:
        wrong = {question for question, _ in self.student.failed} - {name}
        # A helper may have turned out wrong in its hidden cases.
        worth_repeating = bool(wrong & self.student.uses(name))
        known = {
            key: run for key, run in public.items() if run.result.passed or not worth_repeating
        }
        chosen = self.student.moments[name]
        moments = [chosen, *(moment for moment in self._moments(name) if moment != chosen)]
        runs = self._best(name, self.questions[name], moments, known).values()
        return QuestionResult(
            name=name,
            cases=[run.result for run in runs],
            place=self._place(self.student.run.functions[name].place),
            borrowed=sorted({helper for run in runs for helper in run.borrowed}),
        )

    def _moments(self, name: str) -> list[int]:
        return list(range(min(len(self.student.run.functions[name].uses), _MOST_MOMENTS))) or [0]

    def _best(
        self, name: str, cases: Sequence[OtterCase], moments: list[int], known: dict[str, _Run]
    ) -> dict[str, _Run]:
        """Run the cases at each moment until all pass. `known` has results for the first."""
        student, tried = self.student, []
        for moment in moments:
            student.moments[name] = moment
            runs = {case.name: known.get(case.name) or self._run(case) for case in cases}
            known = {}
            passed = [run.result.points for run in runs.values() if run.result.passed]
            tried.append(((sum(passed), len(passed)), moment, runs, set(student.failed)))
            if len(passed) == len(cases):
                break
        _, student.moments[name], runs, student.failed = max(tried, key=lambda attempt: attempt[0])
        return runs

    def _run(self, case: OtterCase) -> _Run:
        self.student.begin_case(case.name, case.hidden)
        outcome = case.run(self.student)
        failure = outcome.failure
        result = CaseResult(
            name=case.name,
            label=outcome.label,
            hidden=case.hidden,
            points=case.points,
            passed=failure is None,
            feedback=self._feedback(failure, case.hidden) if failure else None,
            pictures=outcome.pictures,
        )
        return _Run(result, outcome.borrowed)

    def _feedback(self, failure: Failure, hidden: bool) -> Feedback:
        # The notebook's own errors came before it saw any input.
        withheld = hidden and not self.candid and failure not in self.student.run.problems.values()
        detail = None if withheld or not failure.detail else failure.detail
        return Feedback(
            code=failure.mistake.code,
            name=failure.mistake.name,
            hint=failure.mistake.hint,
            detail=detail and {language: _storable(text) for language, text in detail.items()},
            place=self._place(failure.place),
        )

    def _place(self, place: tuple[int, int] | None) -> Place | None:
        if place is None or not 0 < place[0] <= len(self.cells):
            return None
        lines = self.cells[place[0] - 1].source.split("\n")
        line = min(max(place[1], 1), len(lines))
        return Place(cell=place[0], line=line, code=lines[line - 1].strip()[:_LINE_LENGTH])


def _storable(text: str) -> str:
    return text[:1000].encode(errors="replace").decode()
