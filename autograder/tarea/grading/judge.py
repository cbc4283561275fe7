"""Grade one submission. Every command that grades comes through here."""

import math
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from tarea.course.cases import load_cases, place_of
from tarea.errors import GraderFault, TareaError
from tarea.execution.lender import Lender
from tarea.execution.runs import Program, TooManyStatements
from tarea.judging.carrying import NeverEnds
from tarea.judging.feedback import Recorder
from tarea.judging.questions import reach_verdicts
from tarea.records import Bundle, Cell, Options, Result, Upload, Work
from tarea.sandbox import limits
from tarea.sandbox.hosts import CannotConfine, ConfiningHost, Host
from tarea.submission.reading import read_work
from tarea.submission.refusal import Refusal
from tarealab.cases import Case, Interrupted
from tarealab.conventions import ILLUSTRATION_TAG
from tarealab.diagnosis import summarise
from tarealab.text import Text, say

_NEVER_ENDS = Text(
    es="El cuaderno no llega a su final a tiempo, ni siquiera sin las celdas que se cuelgan.",
    en="The notebook does not reach its end in time, even without the cells that hang.",
)
_TOO_LONG = Text(
    es="El cuaderno tiene demasiado código: el límite es de {count} instrucciones.",
    en="The notebook has too much code: the limit is {count} statements.",
)
_OUR_FAULT = Text(
    es="Falló el corrector, no tu entrega. No tiene nota todavía. ({cause})",
    en="The grader failed, not your submission. It has no grade yet. ({cause})",
)


@dataclass(frozen=True)
class Trial:
    """A notebook of the author's own, and how much of the grading to give it."""

    cells: Sequence[Cell]
    only: str | None = None
    seed: int | None = None
    # Whether hidden cases tell all that public ones do.
    candid: bool = False
    # Whether its results are nonsense on purpose, so that a test may well raise an error.
    spoilt: bool = False


def open_host(options: Options, private: Sequence[Path] = ()) -> Host:
    """A host that is still warming up. Call `prove` before it runs anything."""
    return ConfiningHost(private) if options.confined else Host()


def host_for_own_code() -> Host:
    """Confined where that works, since it is faster and what real grading does."""
    try:
        host = ConfiningHost(())
    except CannotConfine:
        return Host()
    try:
        host.prove()
    except CannotConfine:
        host.close()
        return Host()
    except BaseException:
        host.close()
        raise
    return host


def fault(cause: object) -> Result:
    return Result(status="grader_error", reason=_OUR_FAULT.format(cause=cause))


class Judge:
    """Holds an assignment's tests, and puts each submission's answers to them."""

    def __init__(self, bundle: Bundle, host: Host, options: Options) -> None:
        from threadpoolctl import threadpool_limits

        self.bundle = bundle
        self.host = host
        self.options = options
        self.cases = {
            question.name: load_cases(question.name, bundle.tests[question.name])
            for question in bundle.outline.questions
        }
        # Jobs fill the cores already, and a thread pool does not survive a fork.
        threadpool_limits(1)
        cells = [cell for template in bundle.templates.values() for cell in template]
        self._illustrations = {c.source.strip() for c in cells if ILLUSTRATION_TAG in c.tags}

    def check_solution(self) -> None:
        """Make sure that a right answer can pass here. This also fills the tests' caches."""
        result = self.grade(Trial([Cell(kind="code", source=self.bundle.solution)]))
        if result.reason:
            raise GraderFault(result.for_staff)
        for question in result.questions:
            for case in question.cases:
                if case.feedback:
                    raise TareaError(
                        f"The solution fails {question.name}, {case.name}: "
                        f"{say(case.feedback.name, 'en')}. Nothing was graded. "
                        "See `tarea build`, or raise --timeout or --memory."
                    )

    def grade(
        self, submission: Upload | Trial, until: float = math.inf, lender: Lender | None = None
    ) -> Result:
        """`until`, by time.monotonic(), is when the student's code must have stopped.

        Whoever grades several in a row keeps one `lender` for them all.
        """
        if lender is None:
            with closing(Lender()) as lender:
                return self.grade(submission, until, lender)
        try:
            if isinstance(submission, Trial):
                work = Work(notebook="", cells=list(submission.cells))
                return self._grade(work, submission, until, lender)
            work = read_work(submission, self.bundle)
            return self._grade(work, Trial(work.cells), until, lender)
        except Refusal as refusal:
            return Result(status=refusal.status, reason=refusal.reason)
        except TooManyStatements:
            return Result(status="over_limit", reason=_TOO_LONG.format(count=limits.STATEMENTS))
        except NeverEnds:
            return Result(status="over_limit", reason=_NEVER_ENDS)
        except (GraderFault, Interrupted) as error:
            return fault(error)
        except Exception as error:
            return fault(f"{type(error).__name__}: {error}")

    def _grade(self, work: Work, trial: Trial, until: float, lender: Lender) -> Result:
        outline, given = self.bundle.outline, self.bundle.files
        code = [
            (number, cell.source)
            for number, cell in enumerate(work.cells, 1)
            if cell.kind == "code" and cell.source.strip() not in self._illustrations
        ]
        answers = {question.name: question.signature for question in outline.questions}
        seed = (outline.settings.seed or 0) if trial.seed is None else trial.seed
        notebook = Program(
            self.host, self.options, code, work.files | given, answers, str(seed), until, lender
        )
        solution = replace(
            notebook,
            cells=[(1, self.bundle.solution)],
            files=given,
            seed=f"{seed}/lent",
            lender=None,
        )
        lender.begin(solution)
        cases = {trial.only: self.cases[trial.only]} if trial.only else self.cases

        def timeout(parts: int) -> float:
            return max(min(self.options.timeout, (until - time.monotonic()) / parts), 0.001)

        verdicts, history = reach_verdicts(notebook.start, cases, timeout)
        for verdict in verdicts.values():
            if verdict.broken and not trial.spoilt:
                return self._broken(*verdict.broken)
        recorder = Recorder(work.cells, history, trial.candid)
        return Result(
            status="graded",
            notebook=work.notebook,
            language=work.language,
            questions=[recorder.question(name, cases[name], verdicts[name]) for name in cases],
            problems=recorder.problems(),
            written=work.written,
        )

    def _broken(self, case: Case, error: BaseException) -> Result:
        code, source = case.body.__code__, self.bundle.tests[case.question]
        place = place_of(error, source, code.co_filename, code.co_firstlineno)
        result = fault(f"{place}, {case.name}")
        result.cause = summarise(error).message.encode(errors="replace").decode()
        return result
