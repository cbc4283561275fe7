"""Grade one submission. Every command that grades comes through here, by `service`."""

import ast
import itertools
import math
import time
from contextlib import closing
from dataclasses import replace

from tarea.course.cases import load_cases, place_of
from tarea.errors import GraderFault, TareaError
from tarea.execution.lender import Lender
from tarea.execution.runs import Asked, Program, TooManyStatements
from tarea.grading.protocol import Trial, fault
from tarea.judging.carrying import NeverEnds
from tarea.judging.feedback import Recorder
from tarea.judging.questions import reach_verdicts
from tarea.records import CELL_BREAK, Bundle, Cell, Options, Result, Upload, Work
from tarea.sandbox import limits
from tarea.sandbox.hosts import Host
from tarea.submission.reading import read_work
from tarea.submission.refusal import Refusal
from tarea.submission.template import Template
from tarealab.cases import Case, Interrupted
from tarealab.conventions import ILLUSTRATION_TAG
from tarealab.diagnosis import summarise
from tarealab.questions import is_function, is_value
from tarealab.text import Text, say

_NEVER_ENDS = Text(
    es="El cuaderno no llega a su final a tiempo, ni siquiera sin las celdas que se cuelgan.",
    en="The notebook does not reach its end in time, even without the cells that hang.",
)
_TOO_LONG = Text(
    es="El cuaderno tiene demasiado código: el límite es de {count} instrucciones.",
    en="The notebook has too much code: the limit is {count} statements.",
)


class Judge:
    """Holds an assignment's tests, and puts each submission's answers to them."""

    def __init__(self, bundle: Bundle, host: Host, options: Options) -> None:
        from threadpoolctl import threadpool_limits

        self.bundle = bundle
        self.template = Template(bundle)
        self.host = host
        self.options = options
        self._solution = list(enumerate(bundle.solution.split(CELL_BREAK), 1))
        host.preload(_imported_by(bundle.solution))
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
        result = self.grade(
            Trial([Cell(kind="code", source=source) for _, source in self._solution])
        )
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
        for taken in itertools.chain(*self.cases.values()):
            taken.habits.is_known = True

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
            work = read_work(submission, self.template)
            return self._grade(work, Trial(work.cells), until, lender)
        except Refusal as refusal:
            return refusal.result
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
        answers = {name: self._asked(name) for name in self.cases}
        seed = (outline.settings.seed or 0) if trial.seed is None else trial.seed
        files = work.files | {work.folder + path: data for path, data in given.items()}
        notebook = Program(
            self.host, self.options, code, files, answers, str(seed), until, lender, work.folder
        )
        solution = replace(
            notebook,
            cells=self._solution,
            files=given,
            seed=f"{seed}/lent",
            lender=None,
            folder="",
        )
        lender.begin(solution)
        cases = {trial.only: self.cases[trial.only]} if trial.only else self.cases

        def timeout(parts: int) -> float:
            return max(
                min(trial.timeout or self.options.timeout, (until - time.monotonic()) / parts),
                0.001,
            )

        verdicts, history = reach_verdicts(notebook.start, cases, timeout, trial.effort)
        for verdict in verdicts.values():
            if verdict.broken and trial.effort == "all":
                return self._broken(*verdict.broken)
        recorder = Recorder(
            work.cells,
            history,
            trial.candid,
            work.not_code,
            work.untouched,
            self.options.for_staff,
        )
        return Result(
            status="graded",
            notebook=work.notebook,
            language=work.language,
            questions=[recorder.question(name, cases[name], verdicts[name]) for name in cases],
            problems=recorder.problems(),
            written=work.written,
        )

    def _asked(self, name: str) -> Asked:
        cases, every = self.cases[name], itertools.chain(*self.cases.values())
        signatures, rules = cases[0].signatures, cases[0].rules
        taken = {each for case in cases for each in case.takes}
        return Asked(
            signature=signatures[name],
            values=sorted(each for each in {name, *taken} if is_value(signatures.get(each, each))),
            also=list(rules.also),
            as_checked=list(rules.as_checked),
            forbid=list(rules.forbid if is_value(signatures[name]) else ()),
            tables=not is_function(signatures[name])
            or any(name in case.habits.given_tables for case in every),
        )

    def _broken(self, case: Case, error: BaseException) -> Result:
        code, source = case.body.__code__, self.bundle.tests[case.question]
        place = place_of(error, source, code.co_filename, code.co_firstlineno)
        result = fault(f"{place}, {case.name}")
        result.cause = summarise(error).message.encode(errors="replace").decode()
        return result


def _imported_by(source: str) -> list[str]:
    nodes = list(ast.walk(ast.parse(source)))
    whole = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return whole + [
        node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module
    ]
