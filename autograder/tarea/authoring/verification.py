"""Try an assignment's tests on its solution, on its blank notebook and on nonsense."""

import itertools
from collections.abc import Iterator

from tarea.authoring.audit import in_words
from tarea.course.compiling import Assignment
from tarea.course.slips import Faults, Slip, where
from tarea.course.test_files import CaseSource
from tarea.grading.protocol import Trial
from tarea.grading.remote import RemoteJudge
from tarea.records import CaseResult, Cell, Feedback, Result
from tarealab.conventions import CHECK_PATTERN, question_of_tags
from tarealab.mistakes import BROKEN_TEST, UNKNOWN_NAME
from tarealab.questions import is_value
from tarealab.text import say

# Added to the solved notebook, to pass each answer's result through `_change`.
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
# Another type, other numbers, then another length. A case that none of them fails cannot fail.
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
    "assertion": ". A test sees only what an answer is or returns: not what it prints, the current "
    "figure, or a change to its arguments",
}


def verify(assignment: Assignment, judge: RemoteJudge, faults: Faults) -> list[str]:
    """Returns the questions that are choices."""
    judge.load(assignment.bundle, check_solution=False)
    choices = judge.choices
    verifier, solved = _Verifier(assignment, judge, faults), assignment.solved()
    failing = verifier.solution_passes(solved)
    verifier.blank_fails(assignment.blank)
    verifier.forbidden_names_exist()
    verifier.cases_can_fail(solved, failing)
    if not faults:
        verifier.public_files_stand_alone(solved)
    return choices


class _Verifier:
    def __init__(self, assignment: Assignment, judge: RemoteJudge, faults: Faults) -> None:
        self.assignment, self.judge, self.faults = assignment, judge, faults
        self.tasks = {task.name: task for task in assignment.tasks}

    def solution_passes(self, solved: list[Cell]) -> set[str]:
        """Returns the places of the cases that it fails."""
        result, failing = self._grade(solved), set()
        for failed in result.problems:
            self._tell(failed, solved, "solved")
        for question, case, source in self._cases(result):
            if not case.feedback:
                continue
            failing.add(source.place)
            if case.feedback.code == BROKEN_TEST.code:
                self.faults.add(
                    source.place, f"this test fails: {say(case.feedback.detail or '', 'en')}"
                )
            elif case.feedback.detail not in [p.detail for p in result.problems if p.detail]:
                problem = (
                    f"the solution of `{question}` fails {source.place}: {in_words(case.feedback)}"
                )
                advice = _ADVICE.get(case.feedback.code, "")
                self.faults.add(self.tasks[question].cell.place, problem + advice)
        return failing

    def blank_fails(self, blank: list[Cell]) -> None:
        result = self._grade(blank)
        for problem in result.problems:
            # Code that works on an answer fails until there is one, but it must not need a secret.
            is_starter = problem.place and question_of_tags(blank[problem.place.cell - 1].tags)
            if problem.code == UNKNOWN_NAME.code and not is_starter:
                self._tell(problem, blank, "blank")
        for question, case, source in self._cases(result):
            if case.passed and case.points:
                self.faults.add(
                    source.place, f"this test cannot fail: a blank `{question}` passes it"
                )

    def forbidden_names_exist(self) -> None:
        tests = self.assignment.tests
        rules = [(name, rule) for name in tests for rule in tests[name].rules.forbid if "." in rule]
        cells = [Cell(kind="code", source=_LOOK_UP.format(rule=rule)) for _, rule in rules]
        for problem in self._grade(cells).problems if cells else ():
            name, rule = rules[problem.place.cell - 1 if problem.place else 0]
            self.faults.add(
                self.tasks[name].cell.place, f"`forbid:{rule}` names nothing that exists"
            )

    def cases_can_fail(self, solved: list[Cell], failing: set[str]) -> None:
        every = (case for tests in self.assignment.tests.values() for case in tests.cases)
        unproven = {case.place for case in every if case.points} - failing
        for spoiler, value in itertools.zip_longest(_SPOILERS, _SPOILT_VALUES, fillvalue="0"):
            for _, case, source in self._cases(self._grade(self._spoilt(solved, spoiler, value))):
                if case.feedback and case.feedback.code not in (BROKEN_TEST.code, "raised"):
                    unproven.discard(source.place)
            if not unproven:
                return
        for place in sorted(unproven):
            if not self.faults.mentions(f"{place}: this test cannot fail"):
                self.faults.add(
                    place,
                    "this test cannot fail: it accepts nonsense. Sharpen it, or give it 0 points",
                )

    def public_files_stand_alone(self, solved: list[Cell]) -> None:
        """Students get a file without its hidden parts, which may have drawn random numbers."""
        public = self.assignment.bundle.model_copy(update={"tests": self.assignment.public_tests})
        self.judge.load(public, check_solution=False)
        for question, case, source in self._cases(self._grade(solved)):
            if case.feedback:
                self.faults.add(
                    source.place,
                    f"without the hidden parts of its file, the solution of `{question}` fails "
                    "this. Give the public data a random generator of its own",
                )

    def _spoilt(self, solved: list[Cell], spoiler: str, spoilt: str) -> list[Cell]:
        """Its checks move below the spoiling, so that an answer is spoilt at all its places."""
        values = {name for name, task in self.tasks.items() if is_value(task.signature)}
        functions = self.tasks.keys() - values
        cases = (case for name in values for case in self.assignment.tests[name].cases)
        taken = values.union(*(case.takes for case in cases)) - functions
        last = [
            spoiler + _WRAPPER.format(names=sorted(functions)),
            *(f"{name} = {spoilt}" for name in sorted(taken)),
            *(f"grader.check({name!r})" for name in self.tasks),
        ]
        cells = [cell for cell in solved if not CHECK_PATTERN.match(cell.source)]
        return [*cells, Cell(kind="code", source="\n".join(last))]

    def _grade(self, cells: list[Cell]) -> Result:
        result = self.judge.grade(Trial(cells, candid=True, first_run_only=True))
        if result.reason:
            raise Slip(where(self.assignment.source.folder), result.for_staff)
        return result

    def _tell(self, problem: Feedback, notebook: list[Cell], kind: str) -> None:
        code = problem.place.code if problem.place else ""
        source = notebook[problem.place.cell - 1].source if problem.place else ""
        cells = [cell for cell in self.assignment.cells if cell.is_run and code in cell.source]
        places = (cell.place for cell in sorted(cells, key=lambda cell: cell.source != source))
        detail = say(problem.detail or problem.name, "en")
        place = next(places, where(self.assignment.source.folder))
        if kind == "solved" or not self.faults.mentions(f"{place}: `{code}` fails"):
            self.faults.add(place, f"`{code}` fails in the {kind} notebook: {detail}")

    def _cases(self, result: Result) -> Iterator[tuple[str, CaseResult, CaseSource]]:
        for question in result.questions:
            sources = {case.name: case for case in self.assignment.tests[question.name].cases}
            for case in question.cases:
                yield question.name, case, sources[case.name]
