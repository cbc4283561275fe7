"""Carry out an attempt, and read what its statements were seen to do."""

from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace

from tarea.judging.budget import SKIPPED, Budget
from tarea.judging.runs import Attempt, Run, Start, Step, Stop
from tarea.records import Statement
from tarealab.calling import Description
from tarealab.failure import Failure

_MOST_CHECKS = 10


class NeverEnds(Exception):
    """The notebook overdrew its budget without reaching its end."""


class Problem(Failure):
    """A statement's failure. It came before any test, so it can quote no hidden input."""


@dataclass
class History:
    statements: Sequence[Statement] = ()
    # By statement: what those that ran did, and why the others were left out.
    steps: dict[int, Step] = field(default_factory=dict)
    left_out: dict[int, Failure] = field(default_factory=dict)

    @property
    def problems(self) -> dict[int, Failure]:
        raised = {index: step.failure for index, step in self.steps.items() if step.failure}
        return self.left_out | raised

    def definition(self, name: str) -> int | None:
        """The statement that last defined an answer. It replaces all before it."""
        return next((at for at in reversed(self.steps) if name in self.steps[at].defined), None)

    def describe(self, name: str) -> Description:
        at = self.definition(name)
        return Description() if at is None else self.steps[at].defined[name]

    def states(self, name: str) -> list[int | None]:
        """How far to run the notebook for an answer: to its checks, its definition, or the end."""
        at = self.definition(name)
        if at is None or self.describe(name).blank:
            return [None]
        cell = self.statements[at].cell
        checks = [i for i, step in self.steps.items() if i >= at and name in step.checked]
        cell_end = max(i for i in self.steps if self.statements[i].cell == cell)
        marks = [*checks[::-1][:_MOST_CHECKS], cell_end, at]
        return list(dict.fromkeys([*map(self._next_change, marks), None]))

    def _next_change(self, after: int) -> int | None:
        """Harmless statements can only help, so a state stands for the ones before them."""
        return next((i for i, step in self.steps.items() if i > after and not step.harmless), None)

    def why_missing(self, name: str | None) -> Failure | None:
        """The first link in the chain of failed statements that left `name` without a value."""
        problems, cause, before = self.problems, None, len(self.statements)
        while failed := [i for i in problems if i < before and name in self.statements[i].binds]:
            before = max(failed)
            cause = problems[before]
            name = cause.missing
        return cause


def carry_out(
    start: Start, attempt: Attempt, budget: Budget, earlier: History
) -> tuple[Run, History]:
    """A run that has reached the attempt's state. It starts again without what hangs or dies."""
    statements, proven = earlier.statements, set(earlier.steps)
    left_out = {at: why for at, why in earlier.left_out.items() if at in attempt.left_out}
    while not budget.overdrawn:
        with ExitStack() as unless_done:
            run = start(attempt)
            unless_done.callback(run.close)
            statements = statements or run.statements()
            history = History(statements, {}, left_out)
            if _reaches_the_end(run, attempt, budget, history, proven):
                unless_done.pop_all()
                return run, history
            proven |= history.steps.keys()
    raise NeverEnds


def _reaches_the_end(
    run: Run, attempt: Attempt, budget: Budget, history: History, proven: Collection[int]
) -> bool:
    """What has once finished is `proven`: no later accident takes it, or its time, away."""
    for index, statement in enumerate(history.statements[: attempt.upto]):
        if index in attempt.left_out or index in history.left_out:
            continue
        if budget.overdrawn:
            return False
        place, before = statement.place, run.seconds
        if budget.used_up and not (index in proven or statement.idle):
            history.left_out[index] = Problem(SKIPPED, None, place)
            continue
        try:
            step = run.execute(index, budget.timeout if index in proven else budget.limit)
        except Stop as stop:
            history.left_out[index] = Problem(stop.mistake, None, place)
            budget.lose_process(stop.hung)
            return False
        finally:
            budget.spent += run.seconds - before
        if raised := step.failure:
            problem = Problem(raised.mistake, raised.detail, raised.place or place, raised.missing)
            step = replace(step, failure=problem)
        history.steps[index] = step
    return True


def repeatable(attempt: Attempt, history: History) -> Attempt:
    """The attempt, without the statements that it turned out to stop at."""
    return replace(attempt, left_out=attempt.left_out.union(history.left_out))
