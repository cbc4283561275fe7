"""Grade one submission. Every command that grades comes through here."""

import math
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from tarea.errors import GraderFault, TareaError
from tarea.grading.marking import Marking
from tarea.grading.notebook_run import NotebookRun, Program, TooManyStatements
from tarea.grading.otter_files import OtterCase, load_cases
from tarea.grading.remote import RemoteStudent
from tarea.records import Bundle, Cell, Options, Result, Upload, Work
from tarea.sandbox import limits
from tarea.sandbox.hosts import CannotConfine, ConfiningHost, Host
from tarea.submission.reading import read_work
from tarea.submission.refusal import Refusal
from tarealab.cases import Interrupted
from tarealab.conventions import ILLUSTRATION_TAG
from tarealab.text import Text, say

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


class Grader:
    def __init__(self, bundle: Bundle, host: Host, options: Options) -> None:
        from threadpoolctl import threadpool_limits

        self.bundle = bundle
        self.host = host
        self.options = options
        self.cases: dict[str, list[OtterCase]] = {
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
            raise GraderFault(say(result.reason, "en"))
        for question in result.questions:
            for case in question.cases:
                if case.feedback:
                    raise TareaError(
                        f"The solution fails {question.name}, {case.name}: "
                        f"{say(case.feedback.name, 'en')}. Nothing was graded. "
                        "See `tarea build`, or raise --timeout or --memory."
                    )

    def grade(self, submission: Upload | Trial, until: float = math.inf) -> Result:
        """`until`, by time.monotonic(), is when the student's code must have stopped."""
        try:
            if isinstance(submission, Trial):
                work = Work(notebook="", cells=list(submission.cells))
                return self._grade(work, submission, until)
            work = read_work(submission, self.bundle)
            return self._grade(work, Trial(work.cells), until)
        except Refusal as refusal:
            return Result(status=refusal.status, reason=refusal.reason)
        except TooManyStatements:
            return Result(status="over_limit", reason=_TOO_LONG.format(count=limits.STATEMENTS))
        except (GraderFault, Interrupted) as error:
            return fault(error)
        except Exception as error:
            return fault(f"{type(error).__name__}: {error}")

    def _grade(self, work: Work, trial: Trial, until: float) -> Result:
        code = [
            (number, cell.source)
            for number, cell in enumerate(work.cells, 1)
            if cell.kind == "code" and cell.source.strip() not in self._illustrations
        ]
        given, names = self.bundle.files, list(self.cases)
        seed = (self.bundle.outline.settings.seed or 0) if trial.seed is None else trial.seed
        notebook = Program(code, work.files | given, names, str(seed))
        solution = Program([(1, self.bundle.solution)], given, names, f"{seed}/lent")
        with (
            closing(NotebookRun(self.host, notebook, self.options, until)) as run,
            closing(NotebookRun(self.host, solution, self.options, until)) as reference,
        ):
            run.process()
            student = RemoteStudent(run, RemoteStudent(reference))
            cases = {trial.only: self.cases[trial.only]} if trial.only else self.cases
            marking = Marking(student, work.cells, cases, trial.candid)
            return Result(
                status="graded",
                notebook=work.notebook,
                language=work.language,
                questions=marking.results(),
                problems=marking.problems(),
                written=work.written,
            )
