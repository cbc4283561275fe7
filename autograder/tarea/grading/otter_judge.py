"""Grade one submission against an Otter zip."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from tarea.execution.otter_runs import OtterRun
from tarea.execution.program import Program, ask
from tarea.feedback.otter import OtterRecorder
from tarea.grading.judge import Judge
from tarea.grading.otter_tests import load_tests
from tarea.grading.protocol import Trial
from tarea.judging.otter.policy import AnsweredTwice, Grading, Tampered
from tarea.judging.otter.tests import Outcomes, TestFile
from tarea.records import Bundle, Cell, Options, Question, QuestionResult, Result, Work
from tarea.sandbox.hosts import Host
from tarea.submission.notebooks import CHECKS_TAG, IGNORED_TAG
from tarealab.environment.installed import modules_of
from tarealab.environment.pins import name_of
from tarealab.feedback.text import Text

_HELD = {
    Tampered: Text(
        es="Tu entrega espera una revisión: en {name} supera un test de control que ninguna "
        "respuesta debería superar.",
        en="This submission is waiting to be reviewed: in {name} it passes a control test that no "
        "answer should pass.",
    ),
    AnsweredTwice: Text(
        es="Tu entrega espera una revisión: tiene dos respuestas a {name}, y cuál cuenta depende "
        "solo del nombre del cuaderno o de una importación que falla.",
        en="This submission is waiting to be reviewed: it has two answers to {name}, and which "
        "one counts depends only on the notebook's name or on an import that fails.",
    ),
}
_SEED = "__import__('numpy').random.seed({seed}); __import__('random').seed({seed})"
CHECK = "__import__('otter').Notebook().check({stem!r})"
_OPENS = re.compile(r"""\bNotebook\(\s*(?:(?:nb_path\s*=\s*)?["']([^"'\n]+)["'])?""")
# A notebook's outcomes by stem, and the run whose problems its student may read.
GradedNotebook = tuple[dict[str, Outcomes], OtterRun]


class OtterJudge(Judge):
    """A judge with no solution. `check_solution` loads the tests, and completes the outline."""

    def __init__(self, bundle: Bundle, host: Host, options: Options) -> None:
        super().__init__(bundle, host, options)
        assert bundle.otter
        self._terms = bundle.otter
        self._tests: dict[str, TestFile] = {}
        libraries = () if bundle.reads_imports else sorted(self._libraries())
        host.preload(["tarea.sandbox.child.otter_cases", *libraries])

    def _libraries(self) -> set[str]:
        """The modules to import once for the whole class."""
        listed = modules_of(set(map(name_of, self._terms.packages)))
        return {name for name in listed if name.isidentifier() and name[0] != "_"}

    def check_solution(self) -> None:
        self._tests = self._load_tests()
        self.bundle.outline.questions = [
            Question(
                name=test.name,
                signature=test.name,
                points=round(sum(case.points for case in test.cases), 6),
                public_points=round(sum(case.points for case in test.cases if not case.hidden), 6),
            )
            for test in self._tests.values()
        ]

    def _load_tests(self) -> dict[str, TestFile]:
        """The test files by stem, in the order in which they are shown."""
        process, _ = self._program(Work(notebook="", cells=[]), Trial(())).start()
        with closing(process):
            describe = partial(ask, process, self.limits.timeout, do="otter", what="describe")
            tests = load_tests(describe, self.bundle.tests).values()
        return {test.stem: test for test in sorted(tests, key=lambda test: _naturally(test.name))}

    def _grade(self, work: Work, trial: Trial, until: float) -> Result:
        result = Result(status="graded", notebook=work.notebook, written=work.written)
        program = replace(self._program(work, trial), until=until)
        found: dict[str, QuestionResult] = {}
        try:
            for results, run in self._results(work, program):
                recorder = OtterRecorder(work.cells, run, self.options.for_staff)
                for stem, outcomes in results.items():
                    found[self._tests[stem].name] = recorder.question(self._tests[stem], outcomes)
                result.problems += recorder.problems()
        except (Tampered, AnsweredTwice) as doubt:
            reason = _HELD[type(doubt)].format(name=doubt.args[0])
            return result.model_copy(update={"status": "held", "reason": reason, "problems": []})
        result.questions = [found[question.name] for question in self.bundle.outline.questions]
        return result

    def _results(self, work: Work, program: Program) -> Iterator[GradedNotebook]:
        """Grade each of the submission's notebooks."""
        program.cells = list(self._cells(work.cells))
        yield Grading(self._tests, program, _is_renamed(work, program.cells)).grade()

    def _program(self, work: Work, trial: Trial) -> Program:
        given = {work.folder + path: data for path, data in self.bundle.files.items()}
        # A support file replaces the student's, but in Otter not inside a folder of theirs.
        on_top = {path: data for path, data in given.items() if "/" not in path[len(work.folder) :]}
        files, stems = given | work.files | on_top, list(self.bundle.tests)
        return Program(
            self.host, self.limits, [], files, self._watched, "0", (), work.folder, stems
        )

    def _cells(self, cells: Sequence[Cell]) -> Iterator[tuple[int, str]]:
        """The code to run, with the cells that Otter adds. Those have numbers below 0."""
        seed, variable = self.bundle.outline.settings.seed, self._terms.seed_variable
        seeding = f"{variable} = {seed}" if variable else _SEED.format(seed=seed)
        # Otter's own first cell leaves it there.
        yield -1, "import sys"
        for number, cell in enumerate(cells, 1):
            stems = [
                tag.removeprefix(CHECKS_TAG) for tag in cell.tags if tag.startswith(CHECKS_TAG)
            ]
            own = [(number, cell.source)] if cell.kind == "code" else []
            checks = [(-2 * number, "\n".join(CHECK.format(stem=stem) for stem in stems))]
            for each in [] if IGNORED_TAG in cell.tags else own + checks * bool(stems):
                if seed is not None and not each[1].startswith("%%"):
                    yield -1, seeding
                yield each


def _is_renamed(work: Work, cells: Sequence[tuple[int, str]]) -> bool:
    """Whether stock Otter would have no `grader`, for want of the file that the notebook names."""
    opened = [name for number, source in cells if number > 0 for name in _OPENS.findall(source)]
    at_hand = {"", posixpath.basename(work.notebook)}
    return not any(posixpath.basename(name) in at_hand for name in opened)


def _naturally(name: str) -> list[str | int]:
    return [int(part) if at % 2 else part for at, part in enumerate(re.split(r"(\d+)", name))]
