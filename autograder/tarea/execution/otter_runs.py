"""Runs of a notebook that takes Otter's or nbgrader's cases in its own process."""

import functools
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from tarea.execution.budget import Stop
from tarea.execution.program import Program, ask
from tarea.execution.runs import ConfinedRun, OnPause
from tarea.execution.stoppages import stoppage
from tarea.sandbox.hosts import Files
from tarea.sandbox.messages import Reply
from tarea.sandbox.process import StudentProcess
from tarealab.feedback.failure import Failure, Mistake
from tarealab.feedback.mistakes import MISSING_PACKAGE, NO_COLAB
from tarealab.feedback.text import say
from tarealab.running.history import Pause
from tarealab.runtime.diagnosis import Raised

_T = TypeVar("_T")
_adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)
_IMPORTS = {MISSING_PACKAGE.code, NO_COLAB.code}
# nbgrader's cells interrupt themselves. One that cannot is stopped after this many times its limit.
GRACE = 2

# A "choice" is a whole number or a text, or a few of them. "blank" is `...`.
Holding = Literal["nothing", "blank", "choice", "library", "other"]


@dataclass(frozen=True)
class Script:
    """One case as a process gets it: a doctest, a test cell, or a test file and a case's index."""

    source: str
    index: int | None = None
    is_cell: bool = False


@dataclass
class Report:
    """What a process says of one case. Any of it may be a lie."""

    passed: bool
    # The test up to where it failed, and what it wanted and got there.
    code: str = ""
    expected: str = ""
    got: str = ""
    raised: Raised | None = None
    # Of a test cell: the line that failed, and the number that it ends in.
    line: int = 0
    number: float | None = None


class OtterProcess:
    """A process that takes cases: a run's own during a pause, or a copy of that."""

    def __init__(self, process: StudentProcess, ask: Callable[..., Reply]) -> None:
        self._process, self._ask, self.close = process, ask, process.close

    @property
    def seconds(self) -> float:
        return self._process.clock

    def take(self, script: Script, first: bool, limit: float) -> Report:
        """Run one case. `first` is whether it begins a check."""
        reply = self._ask(limit, do="otter", what="take", **vars(script), first=first)
        if reply.raised:
            # As `SystemExit` does, which Otter lets through.
            return Report(False, got=reply.raised.message, raised=reply.raised)
        return self._read(Report, reply.value)

    def holdings(self, names: Collection[str], limit: float) -> dict[str, Holding]:
        reply = self._ask(limit, do="otter", what="holdings", words=list(names))
        told = self._read(dict[str, Holding], reply.value)
        return {name: told.get(name, "other") for name in names}

    def _read(self, kind: type[_T], value: Any) -> _T:
        try:
            read: _T = _adapter(kind).validate_python(value)
        except ValidationError:
            self.close()
            raise Stop(stoppage("crash"), hung=False) from None
        return read


class OtterRun(ConfinedRun):
    """A run as in Otter: an error ends its cell, and a check returns whether it passed."""

    # Whether a failed import, or a statement that had to be stopped, ends its cell too.
    is_strict = False
    has_passed = False
    # What its folder held at the end.
    files: Files | None = None

    def __init__(self, program: Program, left_out: Mapping[int, Failure] | None = None) -> None:
        super().__init__(program, left_out)
        # The statements that an error above them in their cell kept from running.
        self.skipped: dict[int, Failure] = {}
        # Those that ran although an import above them in their cell had failed.
        self.outlived: set[int] = set()

    def play(self, on_pause: OnPause) -> bool:
        self.skipped, self.outlived, self._failed_at = {}, set(), -1
        has_ended = super().play(on_pause)
        if has_ended and self._process and self._process.is_alive:
            self._process.group.stop()
            with suppress(OSError):
                self.files = self._process.group.folder.save()
        return has_ended

    def process(self) -> OtterProcess:
        assert self._process
        return OtterProcess(self._process, self.ask)

    def fork(self) -> OtterProcess | None:
        """A copy of the paused process, or None if it cannot be forked."""
        process = self._fork().source
        return OtterProcess(process, functools.partial(ask, process)) if process else None

    def timeout_in(self, error: str) -> Mistake | None:
        """What to tell the student, if this is the message of a cell that interrupted itself."""
        seconds = self.program.limits.timeout / GRACE
        return stoppage("time", seconds) if error == "CellTimeout" else None

    def forget_problems(self, since: float) -> None:
        """Drop the problems from that statement on, since even a crash may reveal a hidden case."""
        for problems in (self.history.problems, self.skipped):
            for at in [at for at in problems if at >= since]:
                del problems[at]

    def _statement(self, index: int, on_pause: OnPause) -> None:
        statements, problems = self.history.statements, self.history.problems
        failure = problems.get(self._failed_at)
        if failure and statements[self._failed_at].cell == statements[index].cell:
            if self.is_strict or failure.mistake.code not in _IMPORTS:
                self.skipped[index] = failure
                return
            self.outlived.add(index)
        super()._statement(index, on_pause)
        if index in problems and (self.is_strict or index not in self.left_out):
            self._failed_at = index
            if timeout := self.timeout_in(say(problems[index].detail or "", "en")):
                problems[index].mistake, problems[index].detail = timeout, None

    def _pause(self, pause: Pause, on_pause: OnPause) -> dict[str, Any]:
        return super()._pause(pause, on_pause) | {"passed": self.has_passed}
