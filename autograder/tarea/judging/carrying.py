"""Carry out an attempt: run its statements, and start again without any that hangs or dies."""

from collections.abc import Collection, Iterable
from contextlib import ExitStack
from dataclasses import replace

from tarea.judging.budget import SKIPPED, Budget
from tarea.judging.history import History, Problem
from tarea.judging.runs import Attempt, Notes, Run, Start, Step, Stop
from tarea.records import Imprint


class NeverEnds(Exception):
    """The notebook overdrew its budget without reaching its end."""


def carry_out(
    start: Start,
    attempt: Attempt,
    budget: Budget,
    earlier: History,
    notes: Notes,
    answers: Collection[str] = (),
) -> tuple[Run, History]:
    """A run in the attempt's state. It notes the states in which `answers` may be judged."""
    statements, proven, imprinting = earlier.statements, set(earlier.steps), True
    left_out = {at: why for at, why in earlier.left_out.items() if at in attempt.left_out}
    while not budget.overdrawn:
        with ExitStack() as unless_done:
            run = start(attempt, notes)
            unless_done.callback(run.close)
            statements = statements or run.statements()
            history = History(statements, {}, left_out)
            checkpoints = _Checkpoints(
                run if imprinting else None, history, answers, budget.timeout
            )
            try:
                if _reaches_its_end(run, attempt, budget, history, proven, checkpoints):
                    unless_done.pop_all()
                    return run, history
            except Stop:
                # Looking at the student's objects is what did it, so no statement is to blame.
                imprinting = False
            proven |= history.steps.keys()
    raise NeverEnds


def _reaches_its_end(
    run: Run,
    attempt: Attempt,
    budget: Budget,
    history: History,
    proven: set[int],
    checkpoints: "_Checkpoints",
) -> bool:
    """What has once finished is `proven`: no later accident takes it, or its time, away."""
    for index, statement in enumerate(history.statements[: attempt.upto]):
        if index in attempt.left_out or index in history.left_out:
            continue
        if budget.overdrawn:
            return False
        if budget.used_up and not (index in proven or statement.idle):
            history.left_out[index] = Problem(SKIPPED, None, statement.place)
            continue
        before = run.seconds
        limit = budget.timeout if index in proven else budget.limit(statement.mentions)
        checkpoints.before(index)
        try:
            step = run.execute(index, limit, attempt.pause if attempt.upto == index + 1 else 0)
        except Stop as stop:
            history.left_out[index] = Problem(stop.mistake, None, statement.place)
            budget.lose_process(stop.hung, statement.mentions)
            return False
        finally:
            budget.spent += run.seconds - before
        if raised := step.failure:
            place = raised.place or statement.place
            problem = Problem(raised.mistake)
            vars(problem).update(vars(raised), place=place)
            step = replace(step, failure=problem)
        history.steps[index] = step
        checkpoints.after(index, step)
    checkpoints.at_the_end()
    return True


class _Checkpoints:
    """An answer has one after its definition, that cell, and each of its checks.

    Harmless statements can only help, so it waits for the next one that is not.
    """

    def __init__(
        self, run: Run | None, history: History, answers: Collection[str], limit: float
    ) -> None:
        self._run, self._history, self._answers, self._limit = run, history, answers, limit
        self._waiting: set[str] = set()
        self._in_cell: dict[int, set[str]] = {}
        self._bound: set[str] = set()
        self._seen: dict[str, Imprint] = {}

    def before(self, index: int) -> None:
        statement = self._history.statements[index]
        for cell in self._in_cell.keys() - {statement.cell}:
            self._waiting |= self._in_cell.pop(cell)
        looks_harmless = statement.idle and self._bound.isdisjoint(statement.binds)
        self._seen = self._imprints(self._waiting, look=not looks_harmless)
        self._bound.update(statement.binds)

    def after(self, index: int, step: Step) -> None:
        if self._waiting and not step.harmless:
            self._history.checkpoints[index], self._waiting = self._seen, set()
        self._waiting |= {*step.defined, *step.checked}.intersection(self._answers)
        cell = self._history.statements[index].cell
        self._in_cell.setdefault(cell, set()).update(step.defined.keys() & self._answers)

    def at_the_end(self) -> None:
        self._history.checkpoints[None] = self._imprints(self._answers, look=True)

    def _imprints(self, names: Iterable[str], look: bool) -> dict[str, Imprint]:
        names = sorted(names)
        seen = self._run.imprints(names, self._limit) if self._run and names and look else {}
        return {name: seen.get(name) or Imprint() for name in names}
