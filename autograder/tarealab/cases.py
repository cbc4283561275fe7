"""What the builder adds to each Otter test file, so that it behaves alike wherever it runs."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from tarealab import mistakes
from tarealab.attempt import collecting
from tarealab.failure import Failure
from tarealab.pictures import Picture
from tarealab.student import Answer, LocalStudent, Student
from tarealab.text import Text, as_text

# Where a case looks in Otter's environment for the student, and where it leaves its outcome.
STUDENT_KEY = "__tarea_student__"
OUTCOMES_KEY = "__tarea_outcomes__"


class Interrupted(BaseException):
    """Ends a case with no verdict. It is no `Exception`, so that no test catches it."""


class BrokenTest(Exception):
    """The test case itself is at fault."""


@dataclass
class Outcome:
    label: Text
    failure: Failure | None = None
    pictures: list[Picture] = field(default_factory=list)
    borrowed: Sequence[str] = ()


@dataclass(frozen=True)
class Case:
    body: Callable[..., object]
    question: str
    label: Text
    hidden: bool
    # Of every question, in the notebook's order.
    signatures: Mapping[str, str]
    solution: ModuleType | None

    def __call__(self, env: dict[str, Any]) -> None:
        student = env.setdefault(STUDENT_KEY, LocalStudent(env))
        if isinstance(student, LocalStudent):
            student.solution = self.solution
        outcome = self._outcome(student)
        env.setdefault(OUTCOMES_KEY, []).append(outcome)
        if outcome.failure:
            raise outcome.failure

    def _outcome(self, student: Student) -> Outcome:
        """A function that is right by itself does not pay for a wrong one that it calls."""
        key = (self.question, self.body.__name__)
        student.failed.discard(key)
        failing = {question for question, _ in student.failed}
        helpers = self._helpers(student)
        wrong = [name for name in helpers if name in failing]
        borrowing = None
        # Either attempt earns the points. Once its own helpers have failed it, they go second.
        if wrong and self.question in failing:
            borrowing = self._attempt_borrowing(student, wrong, helpers)
            if not borrowing.failure:
                student.failed.add(key)
                return borrowing
        own = self._attempt(student, ())
        if not own.failure:
            return own
        student.failed.add(key)
        return (borrowing or self._attempt_borrowing(student, wrong, helpers)) if wrong else own

    def _helpers(self, student: Student) -> list[str]:
        """The earlier questions that this one calls, if the reference's can stand in for them."""
        if not student.can_borrow:
            return []
        names, used = list(self.signatures), student.uses(self.question)
        return [name for name in names[: names.index(self.question)] if name in used]

    def _attempt_borrowing(self, student: Student, wrong: list[str], helpers: list[str]) -> Outcome:
        """With results in the form of the student's own helpers, then with the reference's alone.

        A right helper is replaced too at the second try, as it may not take the reference's form.
        """
        outcome = self._attempt(student, wrong)
        if outcome.failure and outcome.failure.mistake.code in ("raised", "shape", "uncheckable"):
            examples, student.examples = student.examples, {}
            plainly = self._attempt(student, helpers)
            student.examples = examples
            return outcome if plainly.failure else plainly
        return outcome

    def _attempt(self, student: Student, borrowed: Sequence[str]) -> Outcome:
        outcome = Outcome(self.label, borrowed=borrowed)
        answers = {
            name: Answer(student, name, signature, borrowed if name == self.question else ())
            for name, signature in self.signatures.items()
        }
        wanted = {name: answers[name] for name in inspect.signature(self.body).parameters}
        try:
            with collecting(None if self.hidden else outcome.pictures):
                returned = self.body(**wanted)
        except Failure as failure:
            outcome.failure = failure
        except AssertionError as error:
            outcome.failure = Failure(mistakes.WRONG_VALUE, str(error))
        except BrokenTest:
            raise
        except (MemoryError, OSError, ImportError, NameError) as error:
            raise BrokenTest(f"{type(error).__name__}: {error}") from error
        except Exception as error:
            # The same code accepts the solution, so it is the result that it could not handle.
            outcome.failure = Failure(mistakes.UNCHECKABLE, f"{type(error).__name__}: {error}")
        else:
            if returned is not None:
                raise BrokenTest(f"it returns {returned!r}, which Otter ignores: assert it instead")
        return outcome


def adopt(
    test_file: dict[str, Any],
    signatures: Mapping[str, str],
    relay: Callable[[Case], Callable[[dict[str, Any]], None]],
) -> None:
    """Have each of the file's cases run as a `Case`.

    Otter quotes a line of the test file from the frame that it calls, so `relay` is defined there.
    """
    from otter.test_files import test_case

    for name, item in test_file.items():
        if isinstance(item, test_case):
            label = as_text(item.name or name.removeprefix("test_").replace("_", " "))
            solution = test_file.get("solution")
            case = Case(item.test_func, test_file["name"], label, item.hidden, signatures, solution)
            item.name, item.test_func = name, relay(case)


@functools.cache
def load_solution(source: str) -> ModuleType:
    module = ModuleType("solution")
    exec(compile(source, "<solution>", "exec"), vars(module))
    return module
