"""Load and run Otter test files: the engine's only use of what Otter does not document."""

from dataclasses import dataclass
from typing import Any

from tarea.errors import GraderFault
from tarealab.cases import OUTCOMES_KEY, STUDENT_KEY, BrokenTest, Outcome
from tarealab.failure import Failure
from tarealab.student import Student


@dataclass(frozen=True)
class OtterCase:
    question: str
    name: str
    hidden: bool
    points: float
    body: Any

    def run(self, student: Student) -> Outcome:
        # Not TestFile.run, which keeps only an English message that quotes the test's source.
        env: dict[str, Any] = {STUDENT_KEY: student}
        try:
            self.body.call_func(env)
        except Failure:
            pass
        except BrokenTest as error:
            raise GraderFault(f"tests/{self.question}.py, {self.name}: {error}") from error
        outcome: Outcome = env[OUTCOMES_KEY][0]
        return outcome


def load_cases(question: str, source: str) -> list[OtterCase]:
    from otter.test_files import ExceptionTestFile

    try:
        file = ExceptionTestFile.from_string(source, f"{question}.py")
    except Exception as error:
        problem = f"{type(error).__name__}: {error}"
        raise GraderFault(
            f"tests/{question}.py or the solution fails to load: {problem}"
        ) from error
    return [OtterCase(question, c.name, c.hidden, c.points, c.body) for c in file.test_cases]
