"""An assignment's cases and loans, for the whole class or for one student's personal values."""

import signal
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from dataclasses import replace
from functools import partial

from tarea.course.cases import load_cases
from tarea.execution.runs import Loan
from tarea.grading import solution
from tarea.records import CELL_BREAK, Bundle
from tarealab.feedback.failure import Failure
from tarealab.feedback.questions import is_value
from tarealab.grading import rule
from tarealab.runtime import scripts
from tarealab.testing import personal
from tarealab.testing.cases import Case, Interrupted

_LONGEST_TEXT = 1500


class Suite:
    def __init__(self, bundle: Bundle) -> None:
        """Load the cases. This runs the solution once, with the personal values in `scripts`."""
        self._bundle = bundle
        self._solution = bundle.solution.split(CELL_BREAK)
        self.cases: dict[str, list[Case]] = {q.name: [] for q in bundle.outline.questions}
        self.loans: dict[str, Loan] = {}
        # The personal values that each question depends on, and its solution's value, as text.
        self._depends: dict[str, Mapping[str, personal.Value]] = {}
        self.solution_texts: dict[str, str] = {}
        # The student's personal values, and why any other of them is not usable.
        self.values: dict[str, personal.Value] = {}
        self.unusable: dict[str, Failure] = {}
        self.personal = {name: self._cases_of(name) for name in bundle.outline.personal}
        # Values come first, since the solution then runs once, stopping at each of their checks.
        for question in sorted(bundle.outline.questions, key=lambda q: not is_value(q.signature)):
            self._load(question.name)

    def for_student(self, places: Mapping[str, Sequence[rule.Place]], seconds: float) -> "Suite":
        """The suite for one student's personal values, each of which is read at one place."""
        if not self.personal:
            return self
        with _at_most(seconds):
            scripts.personalise({})
            unusable = {
                name: failure
                for name, cases in self.personal.items()
                if (failure := _why_unusable(cases, places[name][0]))
            }
            values = {name: v for name, v in scripts.personal.items() if name not in unusable}
            scripts.personalise(values)
            is_the_masters = all(v == self._example(name) for name, v in values.items())
            own = copy(self) if is_the_masters else Suite(self._bundle)
        own.values, own.unusable = values, unusable
        own.cases = {name: self._adapted(cases, unusable) for name, cases in own.cases.items()}
        return own

    @property
    def without_data(self) -> set[str]:
        """The questions that depend on a personal value which is missing or cannot be used."""
        return {name for name, values in self._depends.items() if values.keys() & self.unusable}

    def _adapted(self, cases: Sequence[Case], unusable: Mapping[str, Failure]) -> list[Case]:
        """A student's cases, with the rules and baselines that the master's own values gave."""
        name, masters = cases[0].question, self.cases[cases[0].question]
        for failure in (unusable[each] for each in self._depends[name] if each in unusable):
            return [replace(case, body=partial(_fail, failure)) for case in masters]
        cases[0].reference.asked = masters[0].reference.asked
        pairs = zip(cases, masters, strict=True)
        return [
            replace(case, rules=master.rules, baseline=master.baseline) for case, master in pairs
        ]

    def _example(self, name: str) -> personal.Value:
        return self.personal[name][0].rules.personal[name]

    def _cases_of(self, name: str) -> list[Case]:
        return sorted(load_cases(name, self._bundle.tests[name]), key=lambda case: case.hidden)

    def _load(self, name: str) -> None:
        cases = self._cases_of(name)
        values, rules = solution.values_of(cases[0], self._solution), cases[0].rules
        self._depends[name] = rules.personal
        if rules.personal and name in values:
            self.solution_texts[name] = str(values[name])[:_LONGEST_TEXT]
        is_choice = rules.is_choice or solution.has_few_options(values.get(name))
        # Here the personal values are settled once, and are not read again at each place.
        rules = replace(rules, is_choice=is_choice, personal={})
        self.cases[name] = [replace(case, rules=rules) for case in cases]
        self.loans[name] = solution.loan_of(cases[0], values)


def _why_unusable(cases: Sequence[Case], place: rule.Place) -> Failure | None:
    name = cases[0].question
    for failure in filter(None, (outcome.failure for outcome in place.take(cases))):
        if failure.mistake.code in personal.CODES:
            return failure
        mistake = personal.about(personal.UNUSABLE, name, cases[0].rules.personal[name])
        return Failure(mistake, failure.detail or failure.mistake.hint)
    return None


def _fail(failure: Failure) -> None:
    raise Failure(failure.mistake)


@contextmanager
def _at_most(seconds: float) -> Iterator[None]:
    """A time limit on the master's code, which runs in the judge where nothing else stops it."""

    def stop(*_: object) -> None:
        raise Interrupted("the solution does not finish with this student's personal value")

    with ExitStack() as stack:
        # Windows has no such timer, and a thread cannot use it.
        with suppress(AttributeError, ValueError):
            stack.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, stop))
            stack.callback(signal.setitimer, signal.ITIMER_REAL, 0)
            signal.setitimer(signal.ITIMER_REAL, seconds)
        yield
