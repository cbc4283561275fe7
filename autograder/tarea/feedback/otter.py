"""The verdict on another tool's test, as the record that is stored and shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tarea.execution.otter_runs import OtterRun, Report
from tarea.feedback.knock_ons import stopped_work
from tarea.feedback.recorder import Recorder
from tarea.judging.otter.tests import OtterCase, Taken, TestFile, Verdict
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

    def question(self, test: TestFile, verdict: Verdict) -> QuestionResult:
        cases = [self._case(test, at, verdict[at]) for at in range(len(test.cases))]
        examples = [
            self._example(test.cases[at], verdict[at], case.label)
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

    def _example(self, case: OtterCase, taken: Taken, label: Words) -> Example:
        detail = _expected(taken.report) or as_text("")
        detail = Text({key: f"{text}\n{case.if_failed}".strip() for key, text in detail.items()})
        told = _transcript(taken.report) or case.body[:_LONGEST]
        return Example(label=label, transcript=as_text(told), detail=detail)

    def _case(self, test: TestFile, at: int, taken: Taken) -> CaseResult:
        case = test.cases[at]
        # A hidden case's own name may give its answer away.
        label = f"{test.name} - {at + 1}" if case.hidden else case.name
        if taken.passed and case.if_passed and not case.hidden:
            label += f": {case.if_passed}"
        return CaseResult(
            name=f"{test.name} - {at + 1}",
            label=as_text(label),
            hidden=case.hidden,
            points=case.points,
            passed=taken.passed,
            partial=taken.partial,
            feedback=None if taken.passed else self._feedback(case, taken),
        )

    def _feedback(self, case: OtterCase, taken: Taken) -> Feedback:
        report, told, detail = taken.report, _transcript(taken.report), _expected(taken.report)
        if taken.is_public and not case.hidden:
            feedback = self._recorder.feedback(self._failure(taken, report), detailed=True)
            feedback.transcript, feedback.detail = told or None, detail or feedback.detail
        else:
            feedback = self._recorder.feedback(Failure(_UNTOLD), detailed=False)
            if self.for_staff:
                why = taken.stopped.name if taken.stopped else detail or as_text("")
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
            feedback.output = taken.stopped.name["en"] if taken.stopped else report.got[:_LONGEST]
            feedback.stopped_by = taken.stopped.code if taken.stopped else None
        return feedback

    def _failure(self, taken: Taken, report: Report) -> Failure:
        if taken.stopped:
            return Failure(taken.stopped)
        if taken.partial is not None:
            return Failure(_PARTLY)
        if report.got.startswith("stderr: ") and not report.code:
            return Failure(_ON_STDERR)
        if report.raised and report.raised.message == "NotImplementedError" and report.raised.place:
            return Failure(_STILL_A_STUB, None, report.raised.place)
        history, raised = self.run.history, report.raised
        history = replace(history, problems=history.problems | self.run.skipped)
        missing = [raised.name] if raised and raised.name else taken.undefined
        for name in (*missing, *taken.blank):
            if cause := stopped_work(history, name, ()):
                return cause
        for name in missing:
            if cause := history.why_missing(name):
                return cause
        if taken.blank:
            return Failure(UNANSWERED.format(name=taken.blank[0]))
        if missing and not (raised and raised.place):
            return Failure(UNDEFINED_NAME.format(name=missing[0][:100]))
        if raised and (raised.place or raised.kind != "AssertionError"):
            failure = diagnose(raised)
            return Failure(failure.mistake, None, failure.place)
        is_claim = raised or (report.expected, report.got) == ("True", "False")
        return Failure(_NOT_TRUE if is_claim else _OTHER_OUTPUT)


def _transcript(report: Report) -> str:
    return "\n".join(filter(None, [report.code, report.got]))[:_LONGEST]


def _expected(report: Report) -> Text | None:
    """The output that a doctest expected, or None if it failed in another way."""
    lines = "\n".join(f"`{line}`" for line in report.expected[:_LONGEST].splitlines())
    is_output = report.code and report.raised is None
    return _EXPECTED.format(expected=lines or _NOTHING) if is_output else None
