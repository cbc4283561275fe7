"""What the builder adds to each Otter test file, so that it behaves alike wherever it runs."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tarealab.feedback import mistakes
from tarealab.feedback.evidence import Evidence, gathering
from tarealab.feedback.failure import Failure
from tarealab.feedback.metric import Metric, only_one
from tarealab.feedback.pictures import Picture, collecting
from tarealab.feedback.questions import Baseline, Rules, is_function
from tarealab.feedback.text import Text, as_text
from tarealab.rpc.client import Client, Student, current
from tarealab.rpc.student import LocalStudent
from tarealab.runtime import scripts
from tarealab.testing import inline, personal
from tarealab.testing.probing import probe
from tarealab.testing.reference import Reference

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
    evidence: Evidence = field(default_factory=Evidence)
    # What `at_least` or `at_most` measured, if nothing else in the case failed.
    metric: Metric | None = None


@dataclass(frozen=True)
class Case:
    body: Callable[..., object]
    question: str
    name: str
    label: Text
    hidden: bool
    points: float
    # Every question's signature, in the notebook's order.
    signatures: Mapping[str, str]
    rules: Rules = Rules()
    baseline: Baseline = field(default_factory=Baseline, compare=False)
    # Its position among the question's cases.
    number: int = 0
    reference: Reference = field(default_factory=lambda: Reference({"name": ""}), compare=False)

    @functools.cached_property
    def takes(self) -> list[str]:
        """The student's names that it receives."""
        return list(inspect.signature(self.body).parameters)

    def as_choice(self) -> Case:
        """The case as a choice's, for a question that only the solution's value shows to be one."""
        return replace(self, rules=replace(self.rules, is_choice=True))

    def run(self, student: Student) -> Outcome:
        outcome = Outcome(self.label)
        student.begin(
            client := Client(student, self.question, self.signatures, self.rules, self.baseline)
        )
        current.set(client)
        try:
            personal.settle(self.rules.personal, client.resolve)
            with collecting(None if self.hidden else outcome.pictures), gathering(outcome.evidence):
                returned = self.take(client)
            if returned is not None:
                raise RuntimeError(
                    f"it returns {returned!r}, which Otter ignores: assert it instead"
                )
            outcome.metric = only_one(client.metrics, self.points)
        except Failure as failure:
            outcome.failure = failure
        except AssertionError as error:
            outcome.failure = inline.failed(error)
        except (Exception, SystemExit) as error:
            # The comparisons read any plain result, whereas tables and objects are used directly.
            is_plain = not (self.baseline.returns_objects or self.baseline.returns_tables)
            is_guarded = is_plain and is_function(self.signatures[self.question])
            if not is_guarded and inline.is_the_answers(error):
                outcome.failure = inline.unusable(error, self.question)
                return outcome
            outcome.error = error
            outcome.failure = Failure(mistakes.BROKEN_TEST, f"{type(error).__name__}: {error}")
        if outcome.failure:
            about = (self.reference, self.number, functools.partial(self.take, client))
            outcome.failure = probe(client, *about, outcome.failure, outcome.evidence)
        elif self.reference.has_results and not self.baseline.is_known:
            self.baseline.calls = [*outcome.evidence.calls]
            self.reference.asked[self.number] = self.hidden, self.baseline.calls
        if metric := outcome.metric:
            outcome.label, outcome.failure = metric.label(self.label), metric.failure()
        return outcome

    def take(self, client: Client) -> object:
        return self.body(**{name: client.resolve(name) for name in self.takes})

    def score(self, outcome: Outcome) -> float:
        return outcome.metric.points if outcome.metric else 0 if outcome.failure else self.points

    def __call__(self, env: dict[str, Any]) -> None:
        """Run the case as Otter calls it: in `grader.check`, and under stock `otter run`."""
        student = env.setdefault(STUDENT_KEY, LocalStudent(env))
        if self.rules.is_kept:
            names = (name for name in (self.question, *self.rules.also) if name in env)
            student.kept |= scripts.copied({name: env[name] for name in names})
        outcome = self.run(student)
        env.setdefault(OUTCOMES_KEY, []).append((self, outcome))
        if outcome.failure:
            raise outcome.failure


def adopt(
    test_file: dict[str, Any],
    signatures: Mapping[str, str],
    relay: Callable[[Case], Callable[[dict[str, Any]], None]],
) -> list[Case]:
    """Have each of the file's cases run as a `Case`.

    Otter quotes a line of the test file from the frame that it calls, so `relay` is defined there.
    """
    from otter.test_files import test_case

    question = test_file["name"]
    cases: list[Case] = []
    rules, reference = Rules(**test_file.get("RULES", {})), Reference(test_file)
    for name, item in test_file.items():
        if isinstance(item, test_case):
            label = as_text(item.name or name.removeprefix("test_").replace("_", " "))
            about = (question, name, label, item.hidden, item.points)
            cases.append(
                Case(
                    item.test_func,
                    *about,
                    signatures,
                    rules,
                    Baseline(),
                    len(cases),
                    reference,
                )
            )
            item.name, item.test_func = name, relay(cases[-1])
    return cases
