"""Test cases put to one attempt. A lost process costs its case, and the next gets a new one."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from tarea.judging.budget import OUT_OF_TIME, PATIENCE, Budget
from tarea.judging.carrying import NeverEnds, carry_out
from tarea.judging.history import History
from tarea.judging.runs import Attempt, Notes, Run, Start, Stop
from tarea.records import Imprint
from tarealab.calling import Description
from tarealab.cases import Case, Outcome
from tarealab.crossing.visit import Visit
from tarealab.failure import Failure

_T = TypeVar("_T")


class Sitting:
    """The `Student` that a case's stand-ins call."""

    def __init__(
        self, start: Start, attempt: Attempt, history: History, notes: Notes, run: Run | None = None
    ) -> None:
        """`history` is an earlier run's, or else that of `run`, which is ready."""
        self.attempt = attempt
        self.history = history
        self.run = run
        self.returned: set[str] = set()
        self.notes = notes
        # Whose case was the last.
        self.question = ""
        self._start = start
        self._budget = Budget(0)
        self._rerun_seconds = 0.0
        self._case = 0
        self._calls = 0

    def take(self, case: Case, budget: Budget) -> Outcome:
        self._case, self._calls, self._budget = case.number, 0, budget
        self.question = case.question
        self.notes.drew, self.notes.hidden = False, case.hidden
        outcome = case.run(self)
        if outcome.failure:
            outcome.failure = self.history.why_missing(outcome.failure.missing) or outcome.failure
        return outcome

    def begin(self, visit: Visit) -> None:
        self.notes.visit = visit

    def describe(self, name: str) -> Description:
        if name in self.attempt.lent:
            return Description(defined=True)
        self._ready()
        return self.history.describe(name)

    def call(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        self._calls += 1
        seed = f"{name}/{self._case}/{self._calls}"
        return self._charged(name, lambda run, limit: run.call(name, args, kwargs, seed, limit))

    def operate(self, question: str, operation: str, arguments: Any) -> Any:
        self._calls += 1
        seed = f"{question}/{self._case}/{self._calls}"
        return self._charged(
            question, lambda run, limit: run.operate(operation, arguments, seed, limit)
        )

    def _charged(self, name: str, request: Callable[[Run, float], _T]) -> _T:
        run, budget = self._ready(), self._budget
        if self.notes.visit and self.notes.visit.is_probing:
            # Such a call gets little time, and its accident costs the question none.
            budget = Budget(budget.timeout, hangs=PATIENCE)
        before = run.seconds
        try:
            return request(run, budget.limit())
        except Stop as stop:
            budget.lose_process(stop.hung)
            self.close()
            at = self.history.definition(name)
            place = None if at is None else self.history.statements[at].place
            raise Failure(stop.mistake, None, place) from None
        finally:
            budget.spent += run.seconds - before

    def imprint(self, name: str, budget: Budget) -> Imprint:
        self._budget = budget
        with suppress(Failure):
            seen = self._charged(name, lambda run, limit: run.imprints([name], limit))
            return seen.get(name) or Imprint()
        return Imprint()

    def close(self) -> None:
        if self.run:
            self.run.close()
            self.run = None
        # Charged only now, so that even the slowest notebook leaves time for its calls.
        self._budget.spent += self._rerun_seconds
        self._rerun_seconds = 0.0

    def _ready(self) -> Run:
        if self._budget.used_up:
            raise Failure(OUT_OF_TIME)
        if self.run is None:
            rerun = Budget(self._budget.timeout)
            try:
                self.run, self.history = carry_out(
                    self._start, self.attempt, rerun, self.history, self.notes
                )
            except NeverEnds:
                self._budget.spent += rerun.spent
                raise Failure(OUT_OF_TIME) from None
            left_out = self.attempt.left_out.union(self.history.left_out)
            self.attempt = replace(self.attempt, left_out=left_out)
            self._rerun_seconds = rerun.spent
        return self.run
