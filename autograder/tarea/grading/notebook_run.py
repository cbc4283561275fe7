"""Run a notebook's statements, and run them again without those that ended the process."""

import errno
import math
import shutil
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tarea.errors import GraderFault
from tarea.grading.stoppages import SKIPPED, stoppage
from tarea.records import Options
from tarea.sandbox import limits
from tarea.sandbox.hosts import Host
from tarea.sandbox.messages import Function, Reply, Statement
from tarea.sandbox.process import Stopped, StudentProcess
from tarealab.diagnosis import diagnose
from tarealab.failure import Failure

# As the notebook's statements use up these multiples of the timeout, the run narrows: to those
# that an answer needs, to a short time for each, and to definitions. Past the last, one more
# definition that has to be stopped ends the run.
_ALL, _NEEDED, _BRIEFLY, _DEFINITIONS = 2, 4, 6, 7
# Fractions of the timeout: the short time, and what a restart is charged.
_BRIEF, _RESTART = 0.05, 0.1
# The clock is sampled, so it cannot tell a shorter time from none.
_SHORTEST_SECONDS = 0.15
# For the guest's own work, which a very short timeout must not cut off.
_BOOKKEEPING_SECONDS = 30


class TooManyStatements(Exception):
    pass


@dataclass(frozen=True)
class Program:
    # Each code cell's number and source.
    cells: Sequence[tuple[int, str]]
    files: Mapping[str, bytes]
    answers: Sequence[str]
    seed: str


class NotebookRun:
    def __init__(
        self, host: Host, program: Program, options: Options, until: float = math.inf
    ) -> None:
        self.host = host
        self.program = program
        self.options = options
        self.until = until
        self.statements: list[Statement] = []
        self.functions: dict[str, Function] = {}
        # What went wrong, by statement.
        self.problems: dict[int, Failure] = {}
        # Whether to leave out what no answer needs, in case that is what does the harm.
        self.lean = False
        self.seconds = 0.0
        self._process: StudentProcess | None = None
        self._unknown_names: dict[int, str] = {}
        self._finished: set[int] = set()
        self._banned: set[int] = set()
        self._retried: set[int] = set()
        self._defining = True

    def process(self) -> StudentProcess:
        """A process in which the notebook has run."""
        while self._process is None:
            process = self.host.start(self.program.files, self.options.memory_mb)
            try:
                if self._run_through(process):
                    self._process = process
            finally:
                if self._process is None:
                    process.close()
        return self._process

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def ask(self, process: StudentProcess, seconds: float, **request: Any) -> Reply:
        reply = process.ask(seconds, **request)
        if reply.raised and reply.raised.kind == "MemoryError":
            # Whatever filled the memory may still hold it.
            raise Stopped("memory")
        is_disk_error = reply.raised and f"[Errno {errno.ENOSPC}]" in reply.raised.message
        if is_disk_error and shutil.disk_usage(self.host.folders).free < limits.FILE_BYTES:
            raise GraderFault("The grader's temporary folder is full.")
        return reply

    def why_undefined(self, name: str) -> Failure | None:
        """The first link in the chain of failed statements that left `name` without a value."""
        cause, before = None, len(self.statements)
        while True:
            failed = [i for i in self.problems if i < before and name in self.statements[i].binds]
            if not failed:
                return cause
            before = max(failed)
            cause, name = self.problems[before], self._unknown_names.get(before, "")

    def _run_through(self, process: StudentProcess) -> bool:
        """False if the process was lost on the way."""
        self._plan(process)
        for index, statement in enumerate(self.statements):
            seconds = self._allowance(index, statement)
            if seconds and not self._run(process, index, seconds):
                return False
        try:
            reply = process.ask(_BOOKKEEPING_SECONDS, do="finish")
            if reply.functions.keys() != set(self.program.answers):
                raise Stopped("crash")
        except Stopped as stop:
            self._suspect_the_latest(stop)
            return False
        self.functions = reply.functions
        return True

    def _plan(self, process: StudentProcess) -> None:
        program = self.program
        # No student code has run yet, so a failure here is the grader's.
        try:
            reply = process.ask(
                _BOOKKEEPING_SECONDS,
                do="plan",
                cells=list(program.cells),
                answers=list(program.answers),
                seed=program.seed,
            )
        except Stopped as stop:
            raise GraderFault(f"The notebook could not be read ({stop.cause}).") from None
        if reply.raised and reply.raised.kind in ("TooLarge", "MemoryError"):
            raise TooManyStatements
        if reply.raised:
            raise GraderFault(f"The notebook could not be read: {reply.raised.message}")
        self.statements = reply.statements

    def _allowance(self, index: int, statement: Statement) -> float:
        """The seconds that a statement gets. With 0 it is left out."""
        timeout = self.options.timeout
        used = math.inf if time.monotonic() > self.until else self.seconds / timeout
        if index in self._banned or (self.lean and not statement.needed):
            return 0
        if used < _ALL or (statement.needed and used < _NEEDED):
            return timeout
        if statement.needed and index in self._finished and used < math.inf:
            return timeout
        brief = max(timeout * _BRIEF, _SHORTEST_SECONDS)
        if statement.needed and used < _BRIEFLY:
            return timeout if statement.declares else brief
        if statement.needed and statement.declares and self._defining and used < math.inf:
            return brief
        first = not any(problem.mistake is SKIPPED for problem in self.problems.values())
        if index not in self._finished and (first or statement.needed):
            self.problems.setdefault(index, Failure(SKIPPED, None, _place(statement)))
        return 0

    def _run(self, process: StudentProcess, index: int, seconds: float) -> bool:
        statement, started = self.statements[index], process.clock
        process.until = self.until
        try:
            reply = self.ask(process, seconds, do="run", index=index)
        except Stopped as stop:
            self.seconds += max(process.clock - started, _RESTART * self.options.timeout)
            if statement.declares and self.seconds > _DEFINITIONS * self.options.timeout:
                self._defining = False
            if statement.needed and stop.cause != "time" and index not in self._retried:
                # It may be the victim: of an earlier cell, or of something outside.
                self._retried.add(index)
                self.lean = True
            else:
                self._ban(index, stop, seconds)
                self.lean = self.lean and index not in self._retried
            return False
        finally:
            process.until = math.inf
        self.seconds += process.clock - started
        self._finished.add(index)
        if reply.raised:
            failure = diagnose(reply.raised)
            failure.place = failure.place or _place(statement)
            self.problems[index] = failure
            self._unknown_names[index] = reply.raised.name or ""
        return True

    def _suspect_the_latest(self, stop: Stopped) -> None:
        """Every statement ran, yet the process is broken."""
        self.seconds += _RESTART * self.options.timeout
        if not self.lean:
            self.lean = True
            return
        suspects = [i for i in self._finished - self._banned if self.statements[i].needed]
        if not suspects:
            raise GraderFault("A student's process failed with none of their code in it.")
        # Halving the suspects keeps the number of restarts small.
        suspects.sort(key=lambda index: (self.statements[index].declares, -index))
        for index in suspects[: max(1, len(suspects) // 2)]:
            self._ban(index, stop, self.options.timeout)

    def _ban(self, index: int, stop: Stopped, seconds: float) -> None:
        self._banned.add(index)
        place = _place(self.statements[index])
        self.problems[index] = Failure(stoppage(stop.cause, seconds), None, place)


def _place(statement: Statement) -> tuple[int, int]:
    return statement.cell, statement.line
