"""A notebook's runs, each in a new process."""

import errno
import math
import shutil
import time
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypedDict

from tarea.errors import GraderFault
from tarea.execution.stoppages import stoppage
from tarea.judging.runs import Attempt, Notes, Step, Stop
from tarea.records import Imprint, Options, Statement
from tarea.sandbox import limits
from tarea.sandbox.hosts import Host
from tarea.sandbox.messages import Reply
from tarea.sandbox.process import Stopped
from tarealab.cases import Interrupted
from tarealab.crossing.objects import OtherParameters
from tarealab.diagnosis import diagnose

if TYPE_CHECKING:
    from tarea.execution.lender import Lender

# For the guest's own work, which a very short timeout must not cut off.
_BOOKKEEPING_SECONDS = 30
# Of the limit. A statement that keeps more is not harmless, whatever else it does.
_LITTLE_MEMORY = 0.02


class TooManyStatements(Exception):
    pass


class Asked(TypedDict):
    """What a process is told of a question."""

    signature: str
    # The values that its cases read, and those of them that its cell makes beside its own.
    values: list[str]
    also: list[str]
    # Those of the first that it reads as they were at their own checks.
    as_checked: list[str]
    # The rules to watch the notebook's statements for.
    forbid: list[str]
    # Whether the tests pass it tables.
    tables: bool


@dataclass
class Program:
    """A notebook, and all that running it takes."""

    host: Host
    options: Options
    # Each code cell's number and source.
    cells: Sequence[tuple[int, str]]
    files: Mapping[str, bytes]
    questions: Mapping[str, "Asked"]
    seed: str
    # By time.monotonic(): when to stop its processes, whatever their own clocks say.
    until: float = math.inf
    lender: "Lender | None" = None
    # Where the notebook is among its files, with a closing slash. Empty at the top.
    folder: str = ""
    # The names of the test files, if they are an Otter zip's.
    stems: Sequence[str] | None = None
    # How each of its own answers laid out its last public result, as its callers expect.
    forms: dict[str, Any] = field(default_factory=dict, init=False)

    def start(self, attempt: Attempt, notes: Notes) -> "ProcessRun":
        return ProcessRun(self, attempt, notes)


class ProcessRun:
    def __init__(self, program: Program, attempt: Attempt, notes: Notes) -> None:
        self._attempt, self._notes = attempt, notes
        self._lent_seconds = 0.0
        self._visit: object = None
        forms = program.forms if attempt.in_own_form else {}
        self._forms = {name: forms.get(name) for name in sorted(attempt.lent)}
        try:
            self._process = program.host.start(program.files, program.options.memory_mb)
        except (GraderFault, OSError) as fault:
            raise Interrupted(str(fault)) from fault
        self.load(program)

    def load(self, program: Program) -> None:
        self._program = program
        self._prepare(
            do="load",
            cells=list(program.cells),
            questions=dict(program.questions),
            lent=self._forms,
            in_modules=sorted(self._attempt.in_modules),
            seed=program.seed,
            folder=program.folder,
            is_reference=program.lender is None,
            stems=program.stems,
        )

    @property
    def seconds(self) -> float:
        return self._process.clock + self._lent_seconds

    def statements(self) -> list[Statement]:
        return self._prepare(do="outline").statements

    def execute(self, index: int, limit: float, pause: int) -> Step:
        held = self._process.held_megabytes
        reply = self._ask(limit, f"{index}", do="execute", index=index, pause=pause)
        memory = (self._process.weigh() - held) / self._program.options.memory_mb
        return Step(
            failure=diagnose(reply.raised) if reply.raised else None,
            defined=reply.defined,
            checked=reply.checked,
            midway=reply.midway,
            harmless=reply.harmless and memory < _LITTLE_MEMORY,
            memory=memory,
        )

    def call(self, name: str, args: Any, kwargs: Any, seed: str, limit: float) -> Any:
        reply = self._perform("answer", ((name, *args), kwargs), seed, limit)
        if reply.form and not (self._attempt.lent or self._notes.hidden):
            self._program.forms[name] = reply.form
        return reply.value

    def operate(self, operation: str, arguments: Any, seed: str, limit: float) -> Any:
        return self._perform(operation, arguments, seed, limit).value

    def _perform(self, operation: str, arguments: Any, seed: str, limit: float) -> Reply:
        visit = self._notes.visit
        assert visit
        first, self._visit = visit is not self._visit, visit
        request = {"operation": operation, "arguments": arguments, "terms": visit.terms}
        reply = self.ask(limit, seed, do="perform", first=first, **request)
        self._notes.drew |= reply.drew
        if reply.other_parameters and operation == "answer":
            raise OtherParameters
        if reply.raised:
            raise diagnose(
                reply.raised, visit.rules.forbid, None if operation == "answer" else visit.question
            )
        return reply

    def ask(self, limit: float, seed: str, **request: Any) -> Reply:
        return self._ask(limit, seed, seed=f"{self._program.seed}/{seed}", **request)

    def imprints(self, names: Collection[str], limit: float) -> dict[str, Imprint]:
        return self._ask(limit, "", do="imprints", names=list(names)).imprints

    def close(self) -> None:
        self._process.close()

    def _prepare(self, **request: Any) -> Reply:
        """No student code has run yet, so a failure here is the grader's."""
        try:
            reply = self._process.ask(_BOOKKEEPING_SECONDS, **request)
        except Stopped as stop:
            raise Interrupted(f"The notebook could not be read ({stop.cause}).") from None
        if not reply.raised:
            return reply
        self.close()
        if reply.raised.kind in ("TooLarge", "MemoryError"):
            raise TooManyStatements
        raise Interrupted(f"The notebook could not be read: {reply.raised.message}")

    def _ask(
        self, limit: float, label: str, /, since: float | None = None, **request: Any
    ) -> Reply:
        """The reply to a request, after any calls to lent functions that it leads to."""
        deadline, loans = (self.seconds if since is None else since) + limit, 0
        self._process.until = self._program.until
        try:
            while True:
                reply = self._process.ask(deadline - self.seconds, **request)
                if reply.lend:
                    loans += 1
                    request = self._lend(reply, f"{label}/{loans}", deadline - self.seconds)
                elif reply.callback is not None:
                    request = self._call_back(reply.callback, reply.value)
                else:
                    break
                if self.seconds > deadline:
                    raise Stopped("time")
            if reply.raised and reply.raised.kind == "MemoryError":
                # Whatever filled the memory may still hold it.
                raise Stopped("memory")
        except Stopped as stop:
            self.close()
            raise Stop(stoppage(stop.cause, limit), hung=stop.cause == "time") from None
        is_disk_error = reply.raised and f"[Errno {errno.ENOSPC}]" in reply.raised.message
        if is_disk_error and shutil.disk_usage(self._program.host.folders).free < limits.FILE_BYTES:
            raise Interrupted("The grader's temporary folder is full.")
        return reply

    def _call_back(self, number: int, arguments: Any) -> dict[str, Any]:
        started = time.thread_time()
        try:
            assert self._notes.visit
            return {"value": self._notes.visit.call_back(number, arguments)}
        except Exception as error:
            return {"error": f"{type(error).__name__}: {error}"}
        finally:
            self._lent_seconds += time.thread_time() - started

    def _lend(self, reply: Reply, seed: str, limit: float) -> dict[str, Any]:
        name, lender = reply.lend, self._program.lender
        match reply.value:
            case (tuple(), dict()) if name and lender and name in self._attempt.lent:
                self._notes.called.add(name)
            case _:
                raise Stopped("crash")
        before = lender.seconds
        try:
            lent = lender.call(reply, seed, limit)
        finally:
            self._lent_seconds += lender.seconds - before
        if lent is None or lent.raised:
            # With no details, which could quote the solution.
            return {"error": f"{name}: it cannot be used in this way"}
        form = self._forms[name]
        self._notes.reshaped |= form is not None and (form != lent.form or reply.had_table)
        return {"value": lent.value, "numpy_state": lent.numpy_state}
