"""A place is the notebook as it was at a pause. Cases run in copies of it, never in itself."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tarea.execution.budget import OUT_OF_TIME, PATIENCE, Budget, Stop
from tarea.execution.program import Program, ask
from tarea.sandbox.messages import Reply
from tarea.sandbox.process import Stopped, StudentProcess
from tarealab.feedback.failure import Failure
from tarealab.feedback.mistakes import NO_ANSWER
from tarealab.rpc.client import Client
from tarealab.rpc.objects import OtherParameters
from tarealab.running.history import History
from tarealab.runtime.calling import Description
from tarealab.runtime.diagnosis import diagnose
from tarealab.testing.cases import Case, Outcome


@dataclass
class Snapshot:
    program: Program
    # All that the run had been asked up to that pause, with the time limits.
    requests: Sequence[tuple[float, dict[str, Any]]]
    # A process that waits at that pause, if there is one, and whether it is only for this.
    source: StudentProcess | None
    owns: bool = False

    def copy(self) -> StudentProcess:
        """A fork of the paused process or, where that cannot be, a replay from the start."""
        if source := self.source:
            with suppress(Stopped):
                if process := source.fork():
                    return process
            # Where nothing forks, the first copy of the notebook's end is the run itself.
            if self.owns and source.is_alive:
                self.source = None
                return source
            source.group.stop()
        process, _ = self.program.start()
        for limit, request in self.requests:
            ask(process, limit, **request)
        return process

    def close(self) -> None:
        if self.source and self.owns:
            self.source.close()


class ConfinedPlace:
    """A `Place` of `tarealab.grading.rule`.

    A copy for each question would be slow, so the questions share one for as long as they pass.
    But one answer may disturb another, so a failure counts only in a copy where none could have.
    """

    def __init__(self, snapshot: Snapshot, history: History, budgets: Mapping[str, Budget]) -> None:
        self.answers = history.answers
        self.snapshot, self._history, self.budgets = snapshot, history, budgets
        self._statements_above = history.reached
        self._shared = _Copy(self)
        self._own: dict[str, _Copy] = {}
        self._outcomes: dict[str, list[Outcome]] = {}

    def take(self, cases: Sequence[Case]) -> list[Outcome]:
        name = cases[0].question if cases else ""
        outcomes = self._outcomes.setdefault(name, [])
        if cases and cases[0].rules.is_choice:
            # To take one of its cases twice would give it a second guess.
            self._own.setdefault(name, _Copy(self))
        for case in cases[len(outcomes) :]:
            copy = self._own.get(name, self._shared)
            others, outcome = copy.used_by - {name}, copy.take(case)
            is_wrong = outcome.failure and outcome.failure.mistake.code not in NO_ANSWER
            if is_wrong and copy is self._shared and others and not self._history.is_pure(others):
                copy = self._own[name] = _Copy(self)
                *_, outcome = map(copy.take, cases[: len(outcomes) + 1])
            if failure := outcome.failure:
                cause = self._history.why_missing(failure.missing, self._statements_above)
                outcome.failure = cause or failure
            outcomes.append(outcome)
        self._own.get(name, self._shared).rest()
        return outcomes[: len(cases)]

    def close(self) -> None:
        for copy in (self._shared, *self._own.values()):
            copy.close()
        self.snapshot.close()


class _Copy:
    """The `Student` that a case's proxies call. If its process is lost, the next gets another."""

    def __init__(self, place: ConfinedPlace) -> None:
        self._place = place
        self._process: StudentProcess | None = None
        self.used_by: set[str] = set()

    def take(self, case: Case) -> Outcome:
        self._case, self._calls = case, 0
        return case.run(self)

    def begin(self, client: Client) -> None:
        self._client = client

    def describe(self, name: str) -> Description:
        return self._place.answers.get(name, Description())

    def operate(self, question: str, operation: str, arguments: Any) -> Any:
        client, budget = self._client, self._place.budgets[self._case.question]
        if budget.used_up:
            raise Failure(OUT_OF_TIME)
        if client.is_probing:
            # Such a call gets little time, and its accident costs the question none.
            budget = Budget(budget.timeout, budget.share, hangs=PATIENCE)
        self._calls += 1
        # The same call gets the same draws at every place, so none is another throw of the dice.
        seed = f"{self._place.snapshot.program.seed}/{question}/{self._case.number}/{self._calls}"
        request = {"operation": operation, "arguments": arguments, "options": client.options}
        try:
            reply = self._perform(budget, seed=seed, first=self._calls == 1, **request)
        except Stop as stop:
            budget.lose_process(stop.hung)
            self.close()
            raise Failure(stop.mistake, None, self.describe(question).position) from None
        if reply.other_parameters and operation == "answer":
            raise OtherParameters
        if reply.raised:
            in_use = None if operation == "answer" else client.question
            raise diagnose(reply.raised, client.rules.forbid, in_use)
        return reply.value

    def rest(self) -> None:
        if self._process:
            self._process.group.stop()

    def close(self) -> None:
        if self._process:
            self._process.close()
        self._process, self.used_by = None, set()

    def _perform(self, budget: Budget, **request: Any) -> Reply:
        if not (self._process and self._process.is_alive):
            self._process = self._place.snapshot.copy()
        # Reading a value runs none of the student's functions, and so disturbs nothing.
        if request["operation"] not in ("get", "getattr"):
            self.used_by.update([self._case.question, *self._case.takes])
        process, limit, request = self._process, budget.limit(), {"do": "perform", **request}
        # The time of a function that the test passed in is its caller's.
        started, called_back = process.clock, 0.0
        try:
            while True:
                reply = ask(process, limit, process.clock - started + called_back, **request)
                if reply.callback is None:
                    return reply
                before = time.thread_time()
                try:
                    request = {"value": self._client.call_back(reply.callback, reply.value)}
                except Exception as error:
                    request = {"error": f"{type(error).__name__}: {error}"}
                called_back += time.thread_time() - before
        finally:
            budget.spent += process.clock - started + called_back
