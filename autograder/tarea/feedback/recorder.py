"""Record a submission's grades, and the statements that failed."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tarea.execution.budget import SKIPPED
from tarea.feedback.clues import clues_in, followed
from tarea.feedback.examples import simplest_example, storable
from tarea.feedback.knock_ons import at_its_source, cause_of, overwritten_at, stopped_work
from tarea.records import CaseResult, Cell, Feedback, Location, QuestionResult, Words
from tarealab.feedback.failure import Failure
from tarealab.feedback.mistakes import (
    ACCIDENTS,
    NO_ANSWER,
    NO_RETURN,
    NOT_CODE,
    OVERWRITTEN,
    RAISED,
    UNANSWERED,
)
from tarealab.feedback.questions import is_value
from tarealab.feedback.text import LANGUAGES, Text, say
from tarealab.grading.looks import Look
from tarealab.grading.rule import Grade
from tarealab.running.history import History, Problem
from tarealab.runtime.calling import Description
from tarealab.testing import personal
from tarealab.testing.cases import Case, Outcome
from tarealab.testing.transcripts import transcript

_CHANGED_LATER = Text(
    es="`{name}` cuenta tal como está en su última comprobación, no como lo deja la celda {cell}.",
    en="`{name}` counts as it is at its last check, and not as cell {cell} leaves it.",
)
_REPLACED = Text(
    es="La celda {cell} da otro valor a `{name}` después de comprobarlo, y aquí llega ese.",
    en="Cell {cell} gives `{name}` another value after its check, and that is what arrives here.",
)
_WRONG_HELPER = Text(
    es="Usa `{name}`, que no supera sus tests, así que esto puede venir de ahí.",
    en="It uses `{name}`, which fails its own tests, so this may come from there.",
)
_DEFINED_AGAIN = Text(
    es="`{name}` se define en la celda {first}, y después la sustituye otra definición, en la "
    "celda {cell}. Esto se refiere a esa última.",
    en="`{name}` is defined in cell {first}, and a later definition, in cell {cell}, replaces it. "
    "This is about that later one.",
)
_MOST_PROBLEMS = 25
_LINE_LENGTH = 200


@dataclass(frozen=True)
class Recorder:
    cells: Sequence[Cell]
    history: History
    # Whether hidden cases tell all that public ones do.
    candid: bool = False
    not_code: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    # The questions whose starter code nobody has touched.
    untouched: Collection[str] = ()
    for_staff: bool = False
    _questions: list[QuestionResult] = field(default_factory=list)

    def question(self, name: str, grades: Mapping[str, Grade]) -> QuestionResult:
        best, shown = grades[name].best, grades[name].shown
        told = self._with_clues(shown)
        counted = told if best is shown else self._with_clues(best)
        result = QuestionResult(
            name=name,
            cases=[
                self._case(*each, best.is_second)
                for each in zip(best.cases, counted, told, strict=True)
            ],
            location=self._location(_defined_at(grades[name])),
            lent=best.lent,
            credit=best.credit,
            example=simplest_example(grades[name]) if self.for_staff else None,
        )
        # A missing personal value is the whole cause, and so is starter code that was left alone.
        codes = {case.feedback.code for case in result.cases if case.feedback}
        is_explained = name in self.untouched or codes & personal.CODES
        for note in () if is_explained else self._notes(name, grades):
            for feedback in filter(None, (case.feedback for case in result.cases)):
                feedback.hint = Text(feedback.hint).followed_by(note)
        self._questions.append(result)
        return result

    def _notes(self, name: str, grades: Mapping[str, Grade]) -> Iterator[Text]:
        """Notes for when the student may expect another value of a name than the one graded."""
        look = grades[name].shown
        rules, signatures = look.cases[0].rules, look.cases[0].signatures
        for source in (each for each in rules.sources if is_value(signatures[each])):
            arrived, judged = _position(look, source), grades.get(source)
            if arrived and judged and arrived > (_defined_at(judged) or arrived):
                yield _REPLACED.format(name=source, cell=arrived[0])
        used = self.history.closure([name]) if not grades[name].best.is_second else set()
        for helper in (each for each in self._questions if each.name in used):
            # On Gradescope, not even a hint may tell how a hidden case went.
            if any(not c.passed and (self.for_staff or not c.hidden) for c in helper.cases):
                yield _WRONG_HELPER.format(name=helper.name)
        position = _defined_at(grades[name])
        earlier = [s for s in self.history.statements if name in s.binds and not s.is_blank]
        if not is_value(signatures[name]) and position in [s.position for s in earlier[1:]]:
            yield _DEFINED_AGAIN.format(
                name=name, first=earlier[0].cell, cell=position and position[0]
            )
        last = self.history.answers.get(name, Description()).position
        if rules.is_choice and last and last != _position(look, name):
            yield _CHANGED_LATER.format(name=name, cell=last[0])

    def problems(self, unusable: Mapping[str, Failure] | None = None) -> list[Feedback]:
        """The personal values that are `unusable`, and then the statements that failed.

        A failure that follows from one of those, or from a question recorded here, goes under it.
        """
        values = {name: self.feedback(why, True) for name, why in (unusable or {}).items()}
        statements, every = self.history.statements, self.history.problems
        told: dict[int, Feedback] = {}
        # For each problem, by its identity: the feedback that it is told under.
        under: dict[int, list[Feedback]] = {}
        for at, problem in sorted(every.items()):
            feedback = self.feedback(at_its_source(self.history, problem, at), True)
            cause = cause_of(self.history, at)
            read = [values[name] for name in values if name in statements[at].reads]
            causes = under.get(id(cause)) or read or self._answers_behind(at, feedback)
            for each in causes:
                location = self._location(statements[at].position)
                if location and location != each.location and len(each.knock_ons) < _MOST_PROBLEMS:
                    each.knock_ons += [location] * (location not in each.knock_ons)
            if not causes:
                told[at] = feedback
            under[id(problem)] = causes or [feedback]
        skipped = sorted(at for at in told if every[at].mistake is SKIPPED)
        # What had to be stopped has no detail, and matters more than an exception.
        rest = sorted(told.keys() - skipped, key=lambda at: (bool(every[at].detail), at))
        shown = sorted(skipped[:1] + rest[:_MOST_PROBLEMS])
        return [*values.values(), *(told[at] for at in shown)]

    def _answers_behind(self, at: int, problem: Feedback) -> list[Feedback]:
        """The feedback of the answer that a failed statement was trying out, if that caused it."""
        statement = self.history.statements[at]
        for question in self._questions if problem.code == RAISED.code else ():
            is_tried = question.name in statement.reads - statement.binds
            for each in filter(None, (case.feedback for case in question.cases)):
                gave_nothing = each.code in (UNANSWERED.code, NO_RETURN.code)
                is_inside = each.location == problem.location != self._location(statement.position)
                if is_tried and (is_inside or (gave_nothing and "None" in str(problem.detail))):
                    return [each]
        return []

    def _with_clues(self, look: Look) -> Sequence[Outcome]:
        """The outcomes, with any cause or line that the answer's code shows and results did not."""
        case = look.cases[0]
        cell = (_position(look, case.question) or (0, 0))[0]
        if look.passed or not 0 < cell <= len(self.cells):
            return look.outcomes
        clues = list(clues_in(self.cells[cell - 1].source, case.question, case.reference))
        return [
            replace(each, failure=each.failure and followed(each.failure, clues, cell))
            for each in look.outcomes
        ]

    def _case(self, case: Case, counted: Outcome, shown: Outcome, is_second: bool) -> CaseResult:
        """A case's record. Details come only from the shown look, where the counted one agrees."""
        is_secret = _told(counted) != _told(shown) and not self.candid
        outcome = shown if _told(counted) == _told(shown) else counted
        failure = outcome.failure
        if failure and is_secret:
            failure = Failure(failure.mistake, failure.detail)
        if failure and case.question in self.untouched:
            failure = Failure(UNANSWERED.format(name=case.question), missing=case.question)
        elif failure:
            failure = self._never_ran(case, failure, is_second) or failure
        if failure and failure.mistake.code in NO_ANSWER and failure.missing in self.not_code:
            name = failure.missing or ""
            failure = Failure(NOT_CODE.format(name=name), None, self.not_code[name])
        call = None if isinstance(failure, Problem) else transcript(case, outcome)
        detailed = self.candid or (
            not is_secret and (not case.hidden or isinstance(failure, Problem))
        )
        failure = failure and at_its_source(self.history, failure)
        return CaseResult(
            name=case.name,
            label=counted.label,
            hidden=case.hidden,
            points=case.points,
            passed=failure is None,
            feedback=self.feedback(failure, detailed, call) if failure else None,
            pictures=[] if is_secret else outcome.pictures,
            metric=counted.metric,
        )

    def _never_ran(self, case: Case, failure: Failure, is_second: bool) -> Failure | None:
        """A truer failure, if the student's answer was stopped or replaced before the case."""
        name, code = failure.missing or case.question, failure.mistake.code
        if code in NO_ANSWER and (location := overwritten_at(self.history, name)):
            return Problem(OVERWRITTEN.format(name=name), None, location)
        is_open = failure.mistake.vague or code in {*NO_ANSWER, *ACCIDENTS}
        # With right helpers, a statement that was stopped in the first run may well have ended.
        if is_open and not is_second and is_value(case.signatures[case.question]):
            return stopped_work(self.history, case.question, case.signatures)
        return None

    def feedback(self, failure: Failure, detailed: bool, call: Words | None = None) -> Feedback:
        detail = failure.detail and {key: storable(text) for key, text in failure.detail.items()}
        withheld = {
            key: f"{say(detail or '', key)}\n{say(call or '', key)}".strip()
            for key in detail or LANGUAGES
        }
        return Feedback(
            code=failure.mistake.code,
            name=failure.mistake.name,
            hint=failure.mistake.hint,
            detail=detail if detailed else None,
            transcript=call if call and detailed else None,
            withheld=withheld if self.for_staff and not detailed and (detail or call) else None,
            location=self._location(failure.location),
            knock_ons=list(filter(None, [self._location(failure.broke)])),
            is_vague=failure.mistake.vague,
        )

    def _location(self, location: tuple[int, int] | None) -> Location | None:
        if location is None or not 0 < location[0] <= len(self.cells):
            return None
        lines = self.cells[location[0] - 1].source.split("\n")
        line = min(max(location[1], 1), len(lines))
        found = Location(cell=location[0], line=line, code=lines[line - 1].strip()[:_LINE_LENGTH])
        for number, cell in enumerate(self.cells[: found.cell], 1):
            if cell.opens:
                found.within = f"{found.cell - number} ({cell.opens}.ipynb)"
        return found


def _position(look: Look, name: str) -> tuple[int, int] | None:
    return look.answers.get(name, Description()).position


def _defined_at(grade: Grade) -> tuple[int, int] | None:
    return _position(grade.best, grade.best.cases[0].question)


def _told(outcome: Outcome) -> object:
    return outcome.failure and (outcome.failure.mistake.code, outcome.failure.mistake.hint)
