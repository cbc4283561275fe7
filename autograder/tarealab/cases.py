"""What the builder adds to each Otter test file, so that it behaves alike wherever it runs."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from tarealab import mistakes
from tarealab.failure import Failure
from tarealab.gallery import collecting
from tarealab.pictures import Picture
from tarealab.student import LocalStudent, StandIn, Student
from tarealab.text import Text, as_text

# The name under which a test file lists its cases.
CASES = "__tarea_cases__"
# Where a case looks in Otter's environment for the student, and where it leaves its outcome.
STUDENT_KEY = "__tarea_student__"
OUTCOMES_KEY = "__tarea_outcomes__"


class Interrupted(BaseException):
    """Ends a case with no verdict. It is no `Exception`, so that no test catches it."""


@dataclass
class Outcome:
    label: Text
    failure: Failure | None = None
    pictures: list[Picture] = field(default_factory=list)
    # What the test's own code raised, which says nothing about the answer.
    error: BaseException | None = None


@dataclass(frozen=True)
class Case:
    body: Callable[..., object]
    question: str
    name: str
    label: Text
    hidden: bool
    points: float
    # Of every question, in the notebook's order.
    signatures: Mapping[str, str]
    # Public test files come without one.
    solution: ModuleType | None = None

    @functools.cached_property
    def takes(self) -> list[str]:
        """The questions whose functions it receives."""
        return list(inspect.signature(self.body).parameters)

    def run(self, student: Student) -> Outcome:
        outcome = Outcome(self.label)
        functions = {name: StandIn(student, name, self.signatures[name]) for name in self.takes}
        try:
            with collecting(None if self.hidden else outcome.pictures):
                returned = self.body(**functions)
            if returned is not None:
                raise TypeError(f"it returns {returned!r}, which Otter ignores: assert it instead")
        except Failure as failure:
            outcome.failure = failure
        except AssertionError as error:
            outcome.failure = Failure(mistakes.WRONG_VALUE, str(error))
        except (Exception, SystemExit) as error:
            outcome.error = error
            outcome.failure = Failure(mistakes.BROKEN_TEST, f"{type(error).__name__}: {error}")
        return outcome

    def __call__(self, env: dict[str, Any]) -> None:
        """As Otter runs it: for `grader.check`, and under stock `otter run`."""
        student = env.setdefault(STUDENT_KEY, LocalStudent(env))
        outcome = self.run(student)
        if outcome.failure and self.solution:
            student.wrong.add(self.question)
            outcome = self._run_lending(student) or outcome
        env.setdefault(OUTCOMES_KEY, []).append(outcome)
        if outcome.failure:
            raise outcome.failure

    def _run_lending(self, student: LocalStudent) -> Outcome | None:
        """Stock Otter runs a notebook once, so there a wrong helper is replaced by name alone."""
        questions, namespace = list(self.signatures), student.namespace
        earlier = student.wrong.intersection(questions[: questions.index(self.question)])
        own = {name: namespace.get(name) for name in earlier.difference(self.takes)}
        namespace.update({name: getattr(self.solution, name) for name in own})
        try:
            return self.run(student) if own else None
        finally:
            namespace.update(own)


def adopt(
    test_file: dict[str, Any],
    signatures: Mapping[str, str],
    relay: Callable[[Case], Callable[[dict[str, Any]], None]],
) -> list[Case]:
    """Have each of the file's cases run as a `Case`.

    Otter quotes a line of the test file from the frame that it calls, so `relay` is defined there.
    """
    from otter.test_files import test_case

    question, solution, cases = test_file["name"], test_file.get("solution"), []
    for name, item in test_file.items():
        if isinstance(item, test_case):
            label = as_text(item.name or name.removeprefix("test_").replace("_", " "))
            about = (question, name, label, item.hidden, item.points)
            cases.append(Case(item.test_func, *about, signatures, solution))
            item.name, item.test_func = name, relay(cases[-1])
    return cases


@functools.cache
def load_solution(source: str) -> ModuleType:
    module = ModuleType("solution")
    exec(compile(source, "<solution>", "exec"), vars(module))
    return module
