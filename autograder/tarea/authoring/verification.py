"""Try an assignment's tests on its solution, on its blank notebook and on nonsense."""

from collections.abc import Iterator

from tarea.authoring.audit import in_words
from tarea.course.compiling import Assignment
from tarea.course.lesson import with_answers
from tarea.course.slips import Slip, where
from tarea.grading.protocol import Trial
from tarea.grading.remote import RemoteJudge
from tarea.records import CaseResult, Cell, Result
from tarealab.mistakes import BROKEN_TEST
from tarealab.text import say

# Added to the solved notebook, to pass each answer's result through `_change`.
_WRAPPER = """
def _wrapped(right):
    return lambda *args, **kwargs: _change(lambda: right(*args, **kwargs))
for _name in {names}:
    globals()[_name] = _wrapped(globals()[_name])
"""
_PLAIN_ONLY = """
def _change(call):
    from tarealab.plain import opaque_types, plain
    result = plain(call())
    if opaque_types(result):
        raise TypeError(f"it returns a {opaque_types(result)[0]}, which is not plain data")
    return result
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
# Another type, other numbers, then another length. A case that none of them fails cannot fail.
_SPOILERS = [
    _SPOILER.format(result="'nonsense'", spoilt="value"),
    _SPOILER.format(result="spoil(call())", spoilt="value * -1234.5 - 6789"),
    _SPOILER.format(result="spoil(call())", spoilt="value * 1234.5 + 6789"),
    _SPOILER.format(result="spoil(call())", spoilt="numpy.append(value, [0, 0])"),
]


def verify(assignment: Assignment, judge: RemoteJudge) -> None:
    verifier = _Verifier(assignment, judge)
    blank = next(iter(assignment.bundle.templates.values()))
    solved = with_answers(blank, assignment.solved_cells)
    verifier.solution_passes(solved)
    verifier.blank_fails(blank)
    verifier.cases_can_fail(solved)


class _Verifier:
    def __init__(self, assignment: Assignment, judge: RemoteJudge) -> None:
        self.assignment = assignment
        self.judge = judge

    def solution_passes(self, solved: list[Cell]) -> None:
        answers = {task.name: task.cell.place for task in self.assignment.tasks}
        result = self._grade(self._changed(solved, _PLAIN_ONLY))
        self._no_problems(result, "solved")
        for question, case, place in self._cases(result):
            if case.feedback:
                problem = f"the solution of `{question}` fails {place}: {in_words(case.feedback)}"
                raise Slip(answers[question], problem)

    def blank_fails(self, blank: list[Cell]) -> None:
        result = self._grade(blank)
        self._no_problems(result, "blank")
        for question, case, place in self._cases(result):
            if case.passed:
                raise Slip(place, f"this test cannot fail: a blank `{question}` passes it")

    def cases_can_fail(self, solved: list[Cell]) -> None:
        unproven = {case.place for tests in self.assignment.tests.values() for case in tests.cases}
        for spoiler in _SPOILERS:
            for _, case, place in self._cases(self._grade(self._changed(solved, spoiler), True)):
                if case.feedback and case.feedback.code not in (BROKEN_TEST.code, "raised"):
                    unproven.discard(place)
            if not unproven:
                return
        raise Slip(min(unproven), "this test cannot fail: it accepts a result that is nonsense")

    def _changed(self, solved: list[Cell], change: str) -> list[Cell]:
        wrapper = _WRAPPER.format(names=list(self.assignment.tests))
        return [*solved, Cell(kind="code", source=change + wrapper)]

    def _grade(self, cells: list[Cell], spoilt: bool = False) -> Result:
        result = self.judge.grade(Trial(cells, candid=True, spoilt=spoilt))
        if result.reason:
            raise Slip(where(self.assignment.source.folder), result.for_staff)
        return result

    def _no_problems(self, result: Result, notebook: str) -> None:
        for problem in result.problems:
            code = problem.place.code if problem.place else ""
            places = (c.place for c in self.assignment.cells if c.is_code and code in c.source)
            detail = say(problem.detail or problem.name, "en")
            place = next(places, where(self.assignment.source.folder))
            raise Slip(place, f"`{code}` fails in the {notebook} notebook: {detail}")

    def _cases(self, result: Result) -> Iterator[tuple[str, CaseResult, str]]:
        for question in result.questions:
            places = {case.name: case.place for case in self.assignment.tests[question.name].cases}
            for case in question.cases:
                yield question.name, case, places[case.name]
