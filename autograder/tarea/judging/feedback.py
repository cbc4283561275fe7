"""Verdicts as the records that are stored and shown, without what must stay hidden."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from tarea.judging.budget import SKIPPED
from tarea.judging.history import History, Problem
from tarea.judging.knock_ons import Tracer
from tarea.judging.verdicts import Verdict
from tarea.records import CaseResult, Cell, Feedback, Place, QuestionResult, Words
from tarealab.cases import Case, Outcome
from tarealab.explaining.clues import clues_in, followed
from tarealab.failure import Failure
from tarealab.mistakes import NO_ANSWER, NO_RETURN, NOT_CODE, RAISED, UNANSWERED
from tarealab.questions import is_value
from tarealab.text import LANGUAGES, Text, say
from tarealab.transcripts import transcript

_CHANGED_LATER = Text(
    es="`{name}` cuenta tal como está en su última comprobación, no como lo deja la celda {cell}.",
    en="`{name}` counts as it is at its last check, and not as cell {cell} leaves it.",
)
_REPLACED = Text(
    es="La celda {cell} da otro valor a `{name}` después de comprobarlo, y aquí llega ese.",
    en="Cell {cell} gives `{name}` another value after its check, and that is what arrives here.",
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
    _questions: list[QuestionResult] = field(default_factory=list)

    def question(self, name: str, cases: Sequence[Case], verdict: Verdict) -> QuestionResult:
        at = latest = self.history.definition(name)
        if is_value(cases[0].signatures[name]) and (check := self.history.checked_at(name)):
            at = self.history.definition(name, before=check + 1)
        # The student's code could print a lent value, which is the answer to another question.
        is_secret = any(is_value(cases[0].signatures[other]) for other in verdict.lent)
        outcomes = self._with_clues(cases, verdict)
        result = QuestionResult(
            name=name,
            cases=[self._case(case, outcomes[case.name], is_secret) for case in cases],
            place=None if at is None else self._place(self.history.statements[at].place),
            lent=sorted(verdict.lent),
            credit=verdict.credit,
        )
        notes = list(self._replaced_sources(cases[0], at))
        if latest is not None and at != latest:
            notes += [_CHANGED_LATER.format(name=name, cell=self.history.statements[latest].cell)]
        for note in () if name in self.untouched else notes:
            for feedback in filter(None, (case.feedback for case in result.cases)):
                feedback.hint = Text(feedback.hint).followed_by(note)
        self._questions.append(result)
        return result

    def _replaced_sources(self, case: Case, at: int | None) -> Iterator[Text]:
        """The earlier values that it is made from, if it got them otherwise than as checked."""
        for source in (name for name in case.rules.sources if is_value(case.signatures[name])):
            check, last = self.history.checked_at(source), self.history.definition(source, at)
            if at and check and last and last > check:
                yield _REPLACED.format(name=source, cell=self.history.statements[last].cell)

    def problems(self) -> list[Feedback]:
        """One that only follows from another, or from a question recorded here, goes under that."""
        statements, every = self.history.statements, self.history.problems
        told: dict[int, Feedback] = {}
        # For each problem, by its identity: the feedback that it is told under.
        under: dict[int, list[Feedback]] = {}
        for at, problem in sorted(every.items()):
            feedback = self.feedback(self._tracer.at_its_source(problem, at), True)
            cause = self._tracer.cause_of(at)
            causes = under.get(id(cause)) or self._answers_behind(at, feedback)
            for each in causes:
                place = self._place(statements[at].place)
                if place and place != each.place and len(each.knock_ons) < _MOST_PROBLEMS:
                    each.knock_ons += [place] * (place not in each.knock_ons)
            if not causes:
                told[at] = feedback
            under[id(problem)] = causes or [feedback]
        skipped = sorted(at for at in told if every[at].mistake is SKIPPED)
        # What had to be stopped has no detail, and matters more than an exception.
        rest = sorted(told.keys() - skipped, key=lambda at: (bool(every[at].detail), at))
        return [told[at] for at in sorted(skipped[:1] + rest[:_MOST_PROBLEMS])]

    @property
    def _tracer(self) -> Tracer:
        return Tracer(self.cells, self.history)

    def _answers_behind(self, at: int, problem: Feedback) -> list[Feedback]:
        """A statement that tries an answer out fails on its line, or for want of its result."""
        statement = self.history.statements[at]
        for question in self._questions if problem.code == RAISED.code else ():
            is_tried = question.name in statement.mentions and question.name not in statement.binds
            for each in filter(None, (case.feedback for case in question.cases)):
                gave_nothing = each.code in (UNANSWERED.code, NO_RETURN.code)
                is_inside = each.place == problem.place != self._place(statement.place)
                if is_tried and (is_inside or (gave_nothing and "None" in str(problem.detail))):
                    return [each]
        return []

    def _with_clues(self, cases: Sequence[Case], verdict: Verdict) -> dict[str, Outcome]:
        """The answer's code may show a cause that its results did not, or the line of one."""
        outcomes, name = verdict.explained or verdict.outcomes, cases[0].question
        at = self.history.definition(name)
        if verdict.passed or at is None:
            return outcomes
        cell = self.history.statements[at].cell
        source = self.cells[cell - 1].source if 0 < cell <= len(self.cells) else ""
        clues = list(clues_in(source, name, cases[0].reference))
        return {
            key: replace(
                outcome, failure=outcome.failure and followed(outcome.failure, clues, cell)
            )
            for key, outcome in outcomes.items()
        }

    def _case(self, case: Case, outcome: Outcome, is_secret: bool) -> CaseResult:
        failure = outcome.failure
        if failure and case.question in self.untouched:
            failure = Failure(UNANSWERED.format(name=case.question), missing=case.question)
        if failure and failure.mistake.code in NO_ANSWER and failure.missing in self.not_code:
            name = failure.missing or ""
            failure = Failure(NOT_CODE.format(name=name), None, self.not_code[name])
        call = None if isinstance(failure, Problem) else transcript(case, outcome)
        detailed = self.candid or (
            not is_secret and (not case.hidden or isinstance(failure, Problem))
        )
        failure = failure and self._tracer.at_its_source(failure)
        return CaseResult(
            name=case.name,
            label=outcome.label,
            hidden=case.hidden,
            points=case.points,
            passed=failure is None,
            feedback=self.feedback(failure, detailed, call) if failure else None,
            pictures=[] if is_secret else outcome.pictures,
        )

    def feedback(self, failure: Failure, detailed: bool, call: Words | None = None) -> Feedback:
        detail = failure.detail and {key: _storable(text) for key, text in failure.detail.items()}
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
            place=self._place(failure.place),
            knock_ons=list(filter(None, [self._place(failure.broke)])),
            is_vague=failure.mistake.vague,
        )

    def _place(self, place: tuple[int, int] | None) -> Place | None:
        if place is None or not 0 < place[0] <= len(self.cells):
            return None
        lines = self.cells[place[0] - 1].source.split("\n")
        line = min(max(place[1], 1), len(lines))
        return Place(cell=place[0], line=line, code=lines[line - 1].strip()[:_LINE_LENGTH])


def _storable(text: str) -> str:
    return text[:1000].encode(errors="replace").decode()
