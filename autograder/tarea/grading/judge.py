"""Grade one submission. Every command that grades comes through here, by `service`."""

import ast
import itertools
import math
import threading
import time
from contextlib import closing, nullcontext
from dataclasses import replace

from tarea.course.cases import location_of
from tarea.errors import GraderFault, TareaError
from tarea.execution.program import Program, TooManyStatements
from tarea.execution.runs import ConfinedRun
from tarea.feedback.recorder import Recorder
from tarea.grading import limits
from tarea.grading.opening import SuppliedOpening
from tarea.grading.protocol import PUT_OFF, Trial, fault
from tarea.grading.suite import Suite
from tarea.judging.second_run import give_second_looks
from tarea.records import CELL_BREAK, Bundle, Cell, Limits, Options, Result, Upload, Work
from tarea.sandbox.hosts import Host
from tarea.sandbox.limits import Usage
from tarea.submission.reading import read_work
from tarea.submission.refusal import Refusal
from tarea.submission.template import Template
from tarealab.conventions import ILLUSTRATION_TAG
from tarealab.feedback.text import Text, say
from tarealab.grading import rule
from tarealab.running.watched import MOST_STATEMENTS, Watched
from tarealab.runtime import scripts
from tarealab.runtime.diagnosis import summarise
from tarealab.testing.cases import Case, Interrupted

# How long the solution may take with a student's personal values, as a notebook may.
_SOLUTION_TIMEOUTS = 8
_NEVER_ENDS = Text(
    es="El cuaderno no llega a su final a tiempo, ni siquiera sin las celdas que se cuelgan.",
    en="The notebook does not reach its end in time, even without the cells that hang.",
)
_TOO_LONG = Text(
    es="El cuaderno tiene demasiado código: el límite es de {count} instrucciones.",
    en="The notebook has too much code: the limit is {count} statements.",
)


class Judge:
    """An assignment's tests, and the means to run them on a submission."""

    def __init__(self, bundle: Bundle, host: Host, options: Options) -> None:
        from threadpoolctl import threadpool_limits

        self.bundle = bundle
        self.template = Template(bundle)
        self.host = host
        self.options = options
        self._stated = bundle.limits | options.limits
        self.limits, self._usage = Limits.model_validate(self._stated), Usage()
        self._solution = bundle.solution.split(CELL_BREAK)
        host.preload(_imported_by(bundle.solution))
        scripts.personalise({})
        self._suite = Suite(bundle)
        self.cases = self._suite.cases
        # The master's code has one student's personal values at a time, even among threads.
        self._turn = threading.Lock() if bundle.outline.personal else nullcontext()
        self.choices = [name for name, cases in self.cases.items() if cases[0].rules.is_choice]
        self._opening = SuppliedOpening([])
        # Jobs fill the cores already, and a thread pool does not survive a fork.
        threadpool_limits(1)
        cells = [cell for template in bundle.templates.values() for cell in template]
        self._illustrations = {c.source.strip() for c in cells if ILLUSTRATION_TAG in c.tags}
        supplied = {cell.source for cell in cells if cell.kind == "code" and not cell.tags}
        self._watched = Watched.of(self._suite.personal | self.cases, supplied)

    def try_solution(self, solved: Trial) -> Result:
        """Grade the solution, and set the limits that nobody has stated from what it takes."""
        self.limits, self._usage = limits.for_the_solution(self._stated), Usage()
        result = self.grade(solved)
        self.limits = limits.following(self._usage, self._stated)
        return result

    def check_solution(self) -> None:
        """Make sure that a right answer can pass here. This also fills the tests' caches."""
        result = self.try_solution(Trial([Cell(kind="code", source=s) for s in self._solution]))
        if result.reason:
            raise GraderFault(result.for_staff)
        for question in result.questions:
            for case in question.cases:
                if case.feedback:
                    raise TareaError(
                        f"The solution fails {question.name}, {case.name}: "
                        f"{say(case.feedback.name, 'en')}. Nothing was graded. See `tarea build`. "
                        f"The limits are --timeout {self.limits.timeout:g} and "
                        f"--memory {self.limits.memory_mb}."
                    )
        for taken in itertools.chain(*self.cases.values()):
            taken.baseline.is_known = True
        # This comes last, once the supplied cells have been seen to work inside the guards.
        blanks = (Work(notebook="", cells=cells) for cells in self.bundle.templates.values())
        self._opening = SuppliedOpening(
            [(self._program(blank, Trial(())), blank.cells) for blank in blanks]
        )

    def grade(self, submission: Upload | Trial, until: float = math.inf) -> Result:
        """Grade one submission. Its code must have stopped by `until`, a time.monotonic() value."""
        if not self.limits.put_off_after:
            return self._result(submission, until)
        result = self._result(submission, until := time.monotonic() + self.limits.put_off_after)
        return result if time.monotonic() < until else PUT_OFF

    def _result(self, submission: Upload | Trial, until: float) -> Result:
        try:
            if isinstance(submission, Trial):
                work = Work(notebook="", cells=list(submission.cells))
                return self._grade(work, submission, until)
            work = read_work(submission, self.template)
            return self._grade(work, Trial(work.cells), until)
        except Refusal as refusal:
            return refusal.result
        except TooManyStatements:
            return Result(status="over_limit", reason=_TOO_LONG.format(count=MOST_STATEMENTS))
        except rule.NeverEnds:
            return Result(status="over_limit", reason=_NEVER_ENDS)
        except (GraderFault, Interrupted) as error:
            return fault(error)
        except Exception as error:
            return fault(f"{type(error).__name__}: {error}")

    def _grade(self, work: Work, trial: Trial, until: float) -> Result:
        program = replace(self._program(work, trial), until=until)
        program.opening = self._opening.shared_by(program, work)
        asked = {name: cases for name, cases in self.cases.items() if trial.only in (None, name)}
        with self._turn:
            with closing(ConfinedRun(program)) as run:
                places = rule.find_places(run, self._suite.personal | asked)
                suite = self._suite.for_student(places, _SOLUTION_TIMEOUTS * self.limits.timeout)
                grades = rule.grade_first_run(places, {name: suite.cases[name] for name in asked})
            for grade in () if trial.first_run_only else grades.values():
                if broken := not grade.best.passed and (grade.best.broken or grade.shown.broken):
                    return self._broken(*broken)
            if not trial.first_run_only:
                hopeless = {*work.untouched, *suite.without_data}
                give_second_looks(run, grades, suite.cases, suite.loans, hopeless)

        is_for_a_marker = self.options.for_staff and not suite.unusable

        def recorded(grades: dict[str, rule.Grade]) -> Result:
            about = (trial.candid, work.not_code, work.untouched, self.options.for_staff)
            recorder = Recorder(work.cells, run.history, *about)
            return Result(
                status="graded",
                notebook=work.notebook,
                language=work.language,
                questions=[recorder.question(name, grades) for name in grades],
                problems=recorder.problems(suite.unusable),
                written=work.written,
                personal={name: str(value) for name, value in suite.values.items()},
                personal_solution=suite.solution_texts if is_for_a_marker else {},
            )

        result = recorded(grades)
        if not self.options.for_staff and any(g.best is not g.shown for g in grades.values()):
            result.first_run = recorded({q: replace(g, best=g.shown) for q, g in grades.items()})
        return result

    def _program(self, work: Work, trial: Trial) -> Program:
        cells = [
            (number, cell)
            for number, cell in enumerate(work.cells, 1)
            if cell.kind == "code" and cell.source.strip() not in self._illustrations
        ]
        seed = (self.bundle.outline.settings.seed or 0) if trial.seed is None else trial.seed
        return Program(
            self.host,
            self.limits.model_copy(update={"timeout": trial.timeout or self.limits.timeout}),
            [(number, cell.source) for number, cell in cells],
            work.files | {work.folder + path: data for path, data in self.bundle.files.items()},
            self._watched,
            str(seed),
            {number for number, cell in cells if self._was_an_illustration(cell)},
            work.folder,
            usage=self._usage,
        )

    def _was_an_illustration(self, cell: Cell) -> bool:
        """Whether a cell is tagged as one or, since editors drop tags, still begins like one."""
        beginnings = (f"{source}\n" for source in self._illustrations)
        return ILLUSTRATION_TAG in cell.tags or cell.source.lstrip().startswith(tuple(beginnings))

    def _broken(self, case: Case, error: BaseException) -> Result:
        code, source = case.body.__code__, self.bundle.tests[case.question]
        location = location_of(error, source, code.co_filename, code.co_firstlineno)
        result = fault(f"{location}, {case.name}")
        result.cause = summarise(error).message.encode(errors="replace").decode()
        return result


def _imported_by(source: str) -> list[str]:
    nodes = list(ast.walk(ast.parse(source)))
    whole = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return whole + [
        node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module
    ]
