"""Try an assignment's tests on its solution, on its blank notebook and on nonsense."""

import ast
import itertools
import re
from collections.abc import Iterator
from contextlib import suppress
from posixpath import basename

from tarea.authoring.audit import in_words
from tarea.course.compiling import Assignment
from tarea.course.faults import Faults, SourceError, where
from tarea.course.test_files import CaseSource
from tarea.errors import TareaError
from tarea.grading.protocol import Done, Trial
from tarea.grading.remote import RemoteJudge
from tarea.markup import CHECK_PATTERN, question_of_tags
from tarea.records import CaseResult, Cell, Feedback, Result
from tarealab.conventions import PLOTS_MODULE
from tarealab.feedback.mistakes import BROKEN_TEST, UNKNOWN_NAME
from tarealab.feedback.questions import is_value
from tarealab.feedback.text import say

# This code is added to the solved notebook, to pass each answer's result through `_change`.
_WRAPPER = """
def _wrapped(right):
    return lambda *args, **kwargs: _change(lambda: right(*args, **kwargs))
for _name in {names}:
    globals()[_name] = _wrapped(globals()[_name])
"""
_SPOILER = """
def _change(call):
    import numpy
    def spoil(value):
        if isinstance(value, dict):
            return {{key: spoil(item) for key, item in value.items()}}
        if isinstance(value, tuple | list):
            return type(value)(map(spoil, value))
        return {spoilt}
    return {result}
"""
# These give results of another type, value or length. A case must fail at least one.
_SPOILERS = [
    _SPOILER.format(result="'nonsense'", spoilt="value"),
    _SPOILER.format(result="0", spoilt="value"),
    _SPOILER.format(result="spoil(call())", spoilt="value * -1234.5 - 6789"),
    _SPOILER.format(result="spoil(call())", spoilt="value * 1234.5 + 6789"),
    _SPOILER.format(result="spoil(call())", spoilt="numpy.append(value, [0, 0])"),
]
_SPOILT_VALUES = ["'nonsense'", "0", "-6789.5", "[]"]
_LOOK_UP = "__import__('pkgutil').resolve_name({rule!r})"
_ADVICE = {
    "no_return": ". If None is its result, write `return None`",
    "assertion": ". An answer gets copies of its arguments, which `after_call(x)` reads. "
    "A test does not see the current figure",
}


def verify(assignment: Assignment, judge: RemoteJudge, faults: Faults) -> Done:
    """Add the tests' faults to `faults`, and return what the judge found as it ran the solution."""
    verifier = _Verifier(assignment, judge, faults)
    loaded = judge.load(assignment.bundle, _trial(verifier.solved))
    failing = verifier.solution_passes(loaded.solved)
    verifier.blank_fails()
    verifier.forbidden_names_exist()
    verifier.cases_can_fail(failing)
    # These two load other tests into the judge, so they come last.
    if not faults:
        verifier.public_files_stand_alone()
    if not faults:
        verifier.data_is_for_students(loaded.opened)
    return loaded


def _trial(cells: list[Cell]) -> Trial:
    return Trial(cells, candid=True, first_run_only=True)


class _Verifier:
    def __init__(self, assignment: Assignment, judge: RemoteJudge, faults: Faults) -> None:
        self.assignment, self.judge, self.faults = assignment, judge, faults
        self.tasks = {task.name: task for task in assignment.tasks if not task.cell.is_personal}
        self.solved = assignment.solved()

    def solution_passes(self, result: Result | None) -> set[str]:
        """Check that the solution passes. Returns the places of the cases that it fails."""
        result, failing = self._graded(result), set()
        for failed in result.problems:
            self._report(failed, self.solved, "solved")
        for question, case, source in self._cases(result):
            if not case.feedback:
                continue
            failing.add(source.location)
            if case.feedback.code == BROKEN_TEST.code:
                why = say(case.feedback.detail or "", "en")
                self.faults.add(source.location, f"this test fails: {why}")
            elif case.feedback.detail not in [p.detail for p in result.problems if p.detail]:
                why = in_words(case.feedback)
                problem = f"the solution of `{question}` fails {source.location}: {why}"
                advice = _ADVICE.get(case.feedback.code, "")
                self.faults.add(self.tasks[question].cell.location, problem + advice)
        return failing

    def blank_fails(self) -> None:
        result = self._grade(blank := self.assignment.blank)
        for problem in result.problems:
            # Code that works on an answer fails until there is one, but it must not need a secret.
            is_starter = problem.location and question_of_tags(
                blank[problem.location.cell - 1].tags
            )
            if problem.code == UNKNOWN_NAME.code and not is_starter:
                self._report(problem, blank, "blank")
        for question, case, source in self._cases(result):
            if case.passed and case.points:
                self.faults.add(
                    source.location, f"this test cannot fail: a blank `{question}` passes it"
                )

    def forbidden_names_exist(self) -> None:
        tests = self.assignment.tests
        rules = [(name, rule) for name in tests for rule in tests[name].rules.forbid if "." in rule]
        cells = [Cell(kind="code", source=_LOOK_UP.format(rule=rule)) for _, rule in rules]
        problems = self._grade(cells).problems if cells else []
        for name, rule in (
            rules[problem.location.cell - 1] for problem in problems if problem.location
        ):
            self.faults.add(
                self.tasks[name].cell.location, f"`forbid:{rule}` names nothing that exists"
            )

    def cases_can_fail(self, failing: set[str]) -> None:
        every = (case for tests in self.assignment.tests.values() for case in tests.cases)
        unproven = {case.location for case in every if case.points} - failing
        for spoiler, value in itertools.zip_longest(_SPOILERS, _SPOILT_VALUES, fillvalue="0"):
            for _, case, source in self._cases(self._grade(self._spoilt(spoiler, value))):
                if case.feedback and case.feedback.code not in (BROKEN_TEST.code, "raised"):
                    unproven.discard(source.location)
            if not unproven:
                return
        for location in sorted(unproven):
            if not self.faults.mentions(f"{location}: this test cannot fail"):
                self.faults.add(
                    location,
                    "this test cannot fail on a wrong result: an answer of nonsense passes it. "
                    "Check the result in the same cell, or give it 0 points",
                )

    def public_files_stand_alone(self) -> None:
        """Check the public tests without the hidden parts, which may have drawn random numbers."""
        for question, case, source in self._cases(self._as_handed_out()):
            if case.feedback:
                self.faults.add(
                    source.location,
                    f"without the hidden parts of its file, the solution of `{question}` fails "
                    "this. Give the public data a random generator of its own, and read no "
                    "`hidden_data` here",
                )

    def data_is_for_students(self, opened: list[str]) -> None:
        """Refuse a `data` file that the tests open but the student's notebook does not need."""
        cells = (cell for cell in self.assignment.cells if cell.is_code and not cell.test)
        texts = [
            *(ast.unparse(cell.tree) for cell in cells),
            *self.assignment.public_tests.values(),
            self.assignment.bundle.files.get(f"{PLOTS_MODULE}.py", b"").decode(errors="replace"),
        ]
        for path in (path for path in opened if path.startswith("data/")):
            if any(re.search(rf"\b{re.escape(basename(path))}\b", text) for text in texts):
                continue
            with suppress(TareaError):
                result = self._as_handed_out(without=path)
                if not result.problems and all(question.passed for question in result.questions):
                    self.faults.add(
                        where(self.assignment.source.manifest),
                        f"only hidden tests read {path}, yet `data` hands it out to students. "
                        "Move it to `hidden_data`",
                    )

    def _as_handed_out(self, without: str = "") -> Result:
        """The solution's result with only the student's tests and files, less the one named."""
        bundle = self.assignment.bundle
        public = {
            "tests": self.assignment.public_tests,
            "files": {path: data for path, data in bundle.files.items() if path != without},
            "hidden_files": {},
        }
        loaded = self.judge.load(bundle.model_copy(update=public), _trial(self.solved))
        return self._graded(loaded.solved)

    def _spoilt(self, spoiler: str, spoilt: str) -> list[Cell]:
        """The notebook with every answer made wrong, and with all its checks moved below that."""
        values = {name for name, task in self.tasks.items() if is_value(task.signature)}
        functions = self.tasks.keys() - values
        cases = (case for name in values for case in self.assignment.tests[name].cases)
        taken = values.union(*(case.takes for case in cases)) - functions
        taken -= set(self.assignment.bundle.outline.personal)
        last = [
            spoiler + _WRAPPER.format(names=sorted(functions)),
            *(f"{name} = {spoilt}" for name in sorted(taken)),
            *(f"grader.check({name!r})" for name in self.tasks),
        ]
        cells = [cell for cell in self.solved if not CHECK_PATTERN.match(cell.source)]
        return [*cells, Cell(kind="code", source="\n".join(last))]

    def _grade(self, cells: list[Cell]) -> Result:
        return self._graded(self.judge.grade(_trial(cells)))

    def _graded(self, result: Result | None) -> Result:
        assert result
        if result.reason:
            raise SourceError(where(self.assignment.source.folder), result.for_staff)
        return result

    def _report(self, problem: Feedback, notebook: list[Cell], kind: str) -> None:
        """Report a statement that failed in a notebook, at the master's cell that it came from."""
        code = problem.location.code if problem.location else ""
        source = notebook[problem.location.cell - 1].source if problem.location else ""
        cells = [cell for cell in self.assignment.cells if cell.is_run and code in cell.source]
        locations = (
            cell.location for cell in sorted(cells, key=lambda cell: cell.source != source)
        )
        detail = say(problem.detail or problem.name, "en")
        location = next(locations, where(self.assignment.source.folder))
        if kind == "solved" or not self.faults.mentions(f"{location}: `{code}` fails"):
            self.faults.add(location, f"`{code}` fails in the {kind} notebook: {detail}")

    def _cases(self, result: Result) -> Iterator[tuple[str, CaseResult, CaseSource]]:
        for question in result.questions:
            sources = {case.name: case for case in self.assignment.tests[question.name].cases}
            for case in question.cases:
                yield question.name, case, sources[case.name]
