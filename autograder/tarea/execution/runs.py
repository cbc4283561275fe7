"""A run of a notebook, statement by statement, in a confined process."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from tarea.execution.budget import SKIPPED, Stop
from tarea.execution.places import ConfinedPlace, Snapshot
from tarea.execution.program import Program, ask
from tarea.execution.stoppages import stoppage
from tarea.sandbox.messages import Reply
from tarea.sandbox.process import Stopped, StudentProcess
from tarealab.feedback.failure import Failure
from tarealab.grading.rule import NeverEnds
from tarealab.running.history import History, Pause, Problem
from tarealab.running.watched import MOST_CHECKS
from tarealab.runtime.calling import Description
from tarealab.runtime.diagnosis import diagnose
from tarealab.runtime.plain import Tagged

OnPause = Callable[[Pause], bool | None]
# A snapshot is charged to the notebook's budget, so that their number is bounded.
_SNAPSHOT_SECONDS = 0.01


@dataclass(frozen=True)
class Loan:
    """One answer of the solution, as a student's process gets it."""

    # The question's name, and then the other values that its cell leaves for the student.
    names: Sequence[str]
    source: str
    # The same values as a pickle, if they could be pickled.
    pickled: Tagged | None
    # The states in which the solution left the random generators, pickled. A function has none.
    generators: bytes | None
    # Whether the student's own answer failed.
    is_wrong: bool = False


class Restart(Exception):
    """The run's process is lost, and the run must begin again."""


class Enough(Exception):
    """The rest of the notebook is not needed."""


class ConfinedRun:
    """A `Run` and a `SecondRun` of `tarealab.grading.rule`."""

    def __init__(
        self,
        program: Program,
        left_out: Mapping[int, Failure] | None = None,
        loans: Mapping[str, Loan] | None = None,
    ) -> None:
        self.program, self.left_out, self._loans = program, dict(left_out or {}), loans or {}
        self.history = History()
        self._budget = program.budget(16)
        questions = program.watched.signatures
        self._budgets = {name: program.budget(2 * len(questions)) for name in questions}
        # The statements that have finished once. No later accident takes them or their time away.
        self._proven: set[int] = set()
        self._may_fork = True
        self._process: StudentProcess | None = None
        self._places: list[ConfinedPlace] = []
        # Every request so far, with its time limit, for a place that must be reached by replay.
        self._requests: list[tuple[float, dict[str, Any]]] = []
        self._is_at_end = False

    def play(self, on_pause: OnPause) -> bool:
        self.close()
        if self._budget.overdrawn:
            raise NeverEnds
        self._process, loaded = self.program.start()
        self._requests, self._is_at_end = [], False
        self.history = History(loaded.statements, dict(self.left_out))
        with suppress(Enough):
            try:
                for index in range(loaded.done, len(loaded.statements)):
                    self._statement(index, on_pause)
                self._finish(on_pause)
            except Restart:
                return False
        return True

    def keep(self, names: Collection[str]) -> ConfinedPlace:
        if self._is_at_end:
            # Nothing more will run, so the process itself serves.
            return self._place(Snapshot(self.program, self._requests, self._process, owns=True))
        return self._place(self._fork())

    def here(self) -> ConfinedPlace:
        return self._place(Snapshot(self.program, [*self._requests], self._forkable))

    def lend(self, name: str) -> None:
        self._ask_or_restart(do="lend", **vars(self._loans[name]))
        self.history.answers = {**self.history.answers, name: Description(defined=True)}

    def ask(self, limit: float, spent: float = 0.0, **request: Any) -> Reply:
        assert self._process
        self._requests.append((limit, request))
        return ask(self._process, limit, spent, **request)

    @property
    def seconds(self) -> float:
        return self._process.clock if self._process else 0.0

    def close(self) -> None:
        while self._places:
            self._places.pop().close()
        if self._process:
            self._process.close()

    @property
    def _forkable(self) -> StudentProcess | None:
        return self._process if self._may_fork else None

    def _fork(self) -> Snapshot:
        self._budget.spent += _SNAPSHOT_SECONDS
        source = None
        with suppress(Stopped):
            source = self._forkable and self._forkable.fork()
        return Snapshot(self.program, [*self._requests], source, owns=True)

    def _place(self, snapshot: Snapshot) -> ConfinedPlace:
        self._places.append(ConfinedPlace(snapshot, self.history, self._budgets))
        return self._places[-1]

    def _statement(self, index: int, on_pause: OnPause) -> None:
        statement, budget = self.history.statements[index], self._budget
        if budget.overdrawn:
            raise NeverEnds
        if budget.used_up and not (index in self._proven or statement.is_idle):
            self.left_out.setdefault(index, Problem(SKIPPED, None, statement.position))
        if index in self.left_out:
            self.history.problems[index] = self.left_out[index]
            return
        answers = statement.reads.intersection(self._budgets)
        limit = budget.limit(answers, is_proven=index in self._proven)
        try:
            reply = self._execute(index, limit, on_pause)
        except Stop as stop:
            self.left_out[index] = Problem(stop.mistake, None, statement.position)
            budget.lose_process(stop.hung, answers)
            raise Restart from None
        self._proven.add(index)
        if reply.raised:
            failure = diagnose(reply.raised)
            self.history.problems[index] = problem = Problem(failure.mistake)
            vars(problem).update(vars(failure), location=failure.location or statement.position)

    def _execute(self, index: int, limit: float, on_pause: OnPause) -> Reply:
        """Run a statement through its pauses. The judge's work in those is not charged to it."""
        request: dict[str, Any] = {"do": "execute", "index": index}
        spent = 0.0
        for _ in range(MOST_CHECKS + 2):
            before = self.seconds
            try:
                reply = self.ask(limit, spent, **request)
            finally:
                spent += self.seconds - before
                self._budget.spent += self.seconds - before
            if not reply.pause:
                return reply
            reply.pause.statement, reply.pause.is_end = index, False
            request = {"do": "resume", **self._pause(reply.pause, on_pause)}
        raise Stop(stoppage("crash"), hung=False)

    def _finish(self, on_pause: OnPause) -> None:
        pause = self._ask_or_restart(do="finish").pause or Pause()
        pause.statement, pause.is_end, self._is_at_end = len(self.history.statements), True, True
        self._pause(pause, on_pause)

    def _ask_or_restart(self, **request: Any) -> Reply:
        """Send a request that is not a statement, so that none is blamed if the process is lost."""
        try:
            return self.ask(self._budget.timeout, **request)
        except Stop as stop:
            # Nothing is left out, so it may happen again, and only the budget ends that.
            self._budget.spent += self._budget.timeout * stop.hung
            self._budget.lose_process(hung=False)
            raise Restart from None

    def _pause(self, pause: Pause, on_pause: OnPause) -> dict[str, Any]:
        """Handle a pause, and return what to tell the process as it resumes."""
        assert self._process
        self.history.note(pause)
        if on_pause(pause):
            raise Enough
        if not self._process.is_alive:
            # Only a fork that went wrong ends it during a pause, so no statement is to blame.
            self._may_fork = False
            self._budget.lose_process(hung=False)
            raise Restart
        return {}
