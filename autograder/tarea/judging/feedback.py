"""Verdicts as the records that are stored and shown, without what must stay hidden."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from tarea.judging.budget import SKIPPED
from tarea.judging.history import History, Problem
from tarea.judging.verdicts import Verdict
from tarea.records import CaseResult, Cell, Feedback, Place, QuestionResult
from tarealab.cases import Case, Outcome
from tarealab.failure import Failure
from tarealab.mistakes import NO_ANSWER, NOT_CODE, UNANSWERED
from tarealab.questions import is_value
from tarealab.text import Text, say

_CHANGED_LATER = Text(
    es="`{name}` cuenta tal como está en su última comprobación, no como lo deja la celda {cell}.",
    en="`{name}` counts as it is at its last check, and not as cell {cell} leaves it.",
)
_MOST_PROBLEMS = 25
_LINE_LENGTH = 200


@dataclass(frozen=True)
class Recorder:
    cells: Sequence[Cell]
    history: History
    # Whether hidden cases tell all that public ones do.
    candid: bool
    not_code: Mapping[str, tuple[int, int]]
    # The questions whose starter code nobody has touched.
    untouched: Collection[str]
    for_staff: bool = False

    def question(self, name: str, cases: Sequence[Case], verdict: Verdict) -> QuestionResult:
        at = latest = self.history.definition(name)
        if is_value(cases[0].signatures[name]) and (check := self.history.checked_at(name)):
            at = self.history.definition(name, before=check + 1)
        # The student's code could print a lent value, which is the answer to another question.
        is_secret = any(is_value(cases[0].signatures[other]) for other in verdict.lent)
        result = QuestionResult(
            name=name,
            cases=[self._case(case, verdict.outcomes[case.name], is_secret) for case in cases],
            place=None if at is None else self._place(self.history.statements[at].place),
            lent=sorted(verdict.lent),
        )
        if latest is not None and at != latest and name not in self.untouched:
            note = _CHANGED_LATER.format(name=name, cell=self.history.statements[latest].cell)
            for feedback in filter(None, (case.feedback for case in result.cases)):
                feedback.hint = {
                    key: f"{hint} {say(note, key)}" for key, hint in feedback.hint.items()
                }
        return result

    def problems(self) -> list[Feedback]:
        """Without those that only follow from an earlier one."""
        history = self.history
        problems = {
            at: p for at, p in history.problems.items() if not history.why_missing(p.missing, at)
        }
        skipped = sorted(at for at, problem in problems.items() if problem.mistake is SKIPPED)
        # What had to be stopped has no detail, and matters more than an exception.
        rest = sorted(problems.keys() - skipped, key=lambda at: (bool(problems[at].detail), at))
        shown = sorted(skipped[:1] + rest[:_MOST_PROBLEMS])
        return [self._feedback(problems[at], True) for at in shown]

    def _case(self, case: Case, outcome: Outcome, is_secret: bool) -> CaseResult:
        failure = outcome.failure
        if failure and case.question in self.untouched:
            failure = Failure(UNANSWERED.format(name=case.question), missing=case.question)
        if failure and failure.mistake.code in NO_ANSWER and failure.missing in self.not_code:
            name = failure.missing or ""
            failure = Failure(NOT_CODE.format(name=name), None, self.not_code[name])
        detailed = self.candid or (
            not is_secret and (not case.hidden or isinstance(failure, Problem))
        )
        return CaseResult(
            name=case.name,
            label=outcome.label,
            hidden=case.hidden,
            points=case.points,
            passed=failure is None,
            feedback=self._feedback(failure, detailed) if failure else None,
            pictures=[] if is_secret else outcome.pictures,
        )

    def _feedback(self, failure: Failure, detailed: bool) -> Feedback:
        detail = failure.detail and {key: _storable(text) for key, text in failure.detail.items()}
        return Feedback(
            code=failure.mistake.code,
            name=failure.mistake.name,
            hint=failure.mistake.hint,
            detail=detail if detailed else None,
            withheld=detail if self.for_staff and not detailed else None,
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
