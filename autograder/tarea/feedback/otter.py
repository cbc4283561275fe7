"""The outcomes of another tool's test, as the record that is stored and shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tarea.execution.otter_runs import OtterRun, Report
from tarea.feedback.knock_ons import stopped_work
from tarea.feedback.recorder import Recorder
from tarea.judging.otter.tests import OtterCase, OtterOutcome, Outcomes, TestFile
from tarea.records import CaseResult, Cell, Example, Feedback, QuestionResult, Words
from tarealab.feedback.failure import Failure, Mistake
from tarealab.feedback.mistakes import UNANSWERED, UNDEFINED_NAME
from tarealab.feedback.text import Text, as_text
from tarealab.runtime.diagnosis import diagnose

_OTHER_OUTPUT = Mistake(
    "output",
    es=("No sale lo esperado", "El test compara el texto exacto, incluido todo lo que imprimas."),
    en=("Not the expected output", "The test compares exact text, with all that you print."),
)
_NOT_TRUE = Mistake(
    "assertion",
    es=("No cumple lo que pide el test", "Ejecuta esas líneas en tu cuaderno y mira cada valor."),
    en=("The test's claim is false", "Run those lines in your notebook, and look at each value."),
)
_UNTOLD = Mistake(
    "failed_case",
    es=("No supera un test", "Relee el enunciado y prueba tu respuesta con otros casos."),
    en=("A test fails", "Read the question again, and try your answer on other cases."),
)
_PARTLY = Mistake(
    "partly",
    es=("El test no da todos los puntos", "Ejecuta su celda y mira qué partes no supera."),
    en=("The test withholds points", "Run its cell, and see which of its parts fail."),
)
_ON_STDERR = Mistake(
    "stderr",
    es=("Escribe en stderr", "Un test falla si algo escribe ahí mientras se ejecuta su celda."),
    en=("Writes on stderr", "A test fails if anything is written there while its cell runs."),
)
_STILL_A_STUB = Mistake(
    UNANSWERED.code,
    es=("Sin responder", "Sustituye `raise NotImplementedError()` por tu código."),
    en=("Not answered", "Replace `raise NotImplementedError()` with your code."),
)
_EXPECTED = Text(es="Se esperaba: {expected}", en="Expected: {expected}")
_NOTHING = Text(es="que no saliera nada", en="no output")
_LONGEST = 2000


@dataclass(frozen=True)
class OtterRecorder:
    cells: Sequence[Cell]
    run: OtterRun
    for_staff: bool

    @property
    def _recorder(self) -> Recorder:
        return Recorder(self.cells, self.run.history)

    def problems(self) -> list[Feedback]:
        return self._recorder.problems()

    def question(self, test: TestFile, outcomes: Outcomes) -> QuestionResult:
        cases = [self._case(test, at, outcomes[at]) for at in range(len(test.cases))]
        examples = [
            self._example(test.cases[at], outcomes[at], case.label)
            for at, case in enumerate(cases)
            if self.for_staff and case.hidden and not case.passed
        ]
        return QuestionResult(
            name=test.name,
            cases=cases,
            lent=[],
            all_or_nothing=test.all_or_nothing,
            example=min(examples, key=lambda each: len(str(each.transcript)), default=None),
        )

    def _example(self, case: OtterCase, outcome: OtterOutcome, label: Words) -> Example:
        detail = _expected(outcome.report) or as_text("")
        detail = Text({key: f"{text}\n{case.if_failed}".strip() for key, text in detail.items()})
        told = _transcript(outcome.report) or case.body[:_LONGEST]
        return Example(label=label, transcript=as_text(told), detail=detail)

    def _case(self, test: TestFile, at: int, outcome: OtterOutcome) -> CaseResult:
        case = test.cases[at]
        # A hidden case's own name may give its answer away.
        label = f"{test.name} - {at + 1}" if case.hidden else case.name
        if outcome.passed and case.if_passed and not case.hidden:
            label += f": {case.if_passed}"
        return CaseResult(
            name=f"{test.name} - {at + 1}",
            label=as_text(label),
            hidden=case.hidden,
            points=case.points,
            passed=outcome.passed,
            partial=outcome.partial,
            feedback=None if outcome.passed else self._feedback(case, outcome),
        )

    def _feedback(self, case: OtterCase, outcome: OtterOutcome) -> Feedback:
        report, told, detail = (
            outcome.report,
            _transcript(outcome.report),
            _expected(outcome.report),
        )
        if outcome.is_public and not case.hidden:
            feedback = self._recorder.feedback(self._failure(outcome, report), detailed=True)
            feedback.transcript, feedback.detail = told or None, detail or feedback.detail
        else:
            feedback = self._recorder.feedback(Failure(_UNTOLD), detailed=False)
            if self.for_staff:
                why = outcome.stopped.name if outcome.stopped else detail or as_text("")
                feedback.withheld = {
                    key: "\n".join(filter(None, [told, text, case.if_failed]))
                    for key, text in why.items()
                }
        if case.if_failed and not case.hidden:
            general = feedback.code in (_OTHER_OUTPUT.code, _NOT_TRUE.code, _UNTOLD.code)
            feedback.hint = {
                key: case.if_failed if general else f"{hint} {case.if_failed}"
                for key, hint in feedback.hint.items()
            }
        if self.for_staff:
            feedback.output = (
                outcome.stopped.name["en"] if outcome.stopped else report.got[:_LONGEST]
            )
            feedback.stopped_by = outcome.stopped.code if outcome.stopped else None
        return feedback

    def _failure(self, outcome: OtterOutcome, report: Report) -> Failure:
        if outcome.stopped:
            return Failure(outcome.stopped)
        if outcome.partial is not None:
            return Failure(_PARTLY)
        if report.got.startswith("stderr: ") and not report.code:
            return Failure(_ON_STDERR)
        if (
            report.raised
            and report.raised.message == "NotImplementedError"
            and report.raised.location
        ):
            return Failure(_STILL_A_STUB, None, report.raised.location)
        history, raised = self.run.history, report.raised
        history = replace(history, problems=history.problems | self.run.skipped)
        missing = [raised.name] if raised and raised.name else outcome.undefined
        for name in (*missing, *outcome.blank):
            if cause := stopped_work(history, name, ()):
                return cause
        for name in missing:
            if cause := history.why_missing(name):
                return cause
        if outcome.blank:
            return Failure(UNANSWERED.format(name=outcome.blank[0]))
        if missing and not (raised and raised.location):
            return Failure(UNDEFINED_NAME.format(name=missing[0][:100]))
        if raised and (raised.location or raised.kind != "AssertionError"):
            failure = diagnose(raised)
            return Failure(failure.mistake, None, failure.location)
        is_claim = raised or (report.expected, report.got) == ("True", "False")
        return Failure(_NOT_TRUE if is_claim else _OTHER_OUTPUT)


def _transcript(report: Report) -> str:
    return "\n".join(filter(None, [report.code, report.got]))[:_LONGEST]


def _expected(report: Report) -> Text | None:
    """The output that a doctest expected, or None if it failed in another way."""
    lines = "\n".join(f"`{line}`" for line in report.expected[:_LONGEST].splitlines())
    is_output = report.code and report.raised is None
    return _EXPECTED.format(expected=lines or _NOTHING) if is_output else None
