"""A notebook with all that running it takes, and the processes that hold it."""

import math
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from tarea.errors import GraderFault
from tarea.execution.budget import Budget, Stop
from tarea.execution.stoppages import stoppage
from tarea.records import Limits
from tarea.sandbox.hosts import Files, Host, Opening
from tarea.sandbox.limits import Usage
from tarea.sandbox.messages import Reply
from tarea.sandbox.process import Stopped, StudentProcess
from tarealab.conventions import PLOTS_MODULE
from tarealab.running.watched import Watched
from tarealab.testing.cases import Interrupted

# The process gets this long for its own work, which a very short timeout must not cut off.
_LOADING_SECONDS = 30
_PLOTS = f"{PLOTS_MODULE}.py"


class TooManyStatements(Exception):
    pass


@dataclass
class Program:
    host: Host
    limits: Limits
    # Each code cell's number and source.
    cells: Sequence[tuple[int, str]]
    files: Files
    watched: Watched
    seed: str
    # The numbers of the illustration cells among them.
    illustrations: Collection[int] = ()
    # Where the notebook is among its files, with a closing slash. Empty at the top.
    folder: str = ""
    # The names of the test files, if they are an Otter zip's.
    stems: Sequence[str] | None = None
    # Set if the notebook begins with the cells that this one has run.
    opening: Opening | None = None
    # The `time.monotonic()` at which its processes are stopped, whatever time they have used.
    until: float = math.inf
    usage: Usage = field(default_factory=Usage)

    @property
    def load(self) -> dict[str, Any]:
        names = ("cells", "illustrations", "watched", "seed", "folder", "stems")
        return {name: getattr(self, name) for name in names}

    @property
    def has_modules(self) -> bool:
        """Whether the student has code in other files."""
        return any(path.endswith((".py", ".ipynb")) for path in self.files.keys() - {_PLOTS})

    def budget(self, shares: int) -> Budget:
        """A time budget. Under a deadline, each limit is at most one share of the time left."""
        timeout = self.limits.timeout
        # An assignment with a longer timeout needs larger shares.
        count = max(shares * min(Limits().timeout / timeout, 1), 2)
        # A notebook that can be put off has its full limits, as it will be graded again.
        until = math.inf if self.limits.put_off_after else self.until
        return Budget(timeout, lambda: (until - time.monotonic()) / count)

    def start(self) -> tuple[StudentProcess, Reply]:
        """A new process and its outline. No student code has run, so a failure is the grader's."""
        files = self.opening.files if self.opening else self.files
        try:
            process = self.host.start(files, self.limits.memory_mb, self.opening)
            reply = process.ask(_LOADING_SECONDS, do="load", **self.load)
        except (GraderFault, Stopped) as fault:
            raise Interrupted(f"The notebook could not be loaded: {fault}") from fault
        if reply.raised:
            process.close()
            if reply.raised.kind in ("TooLarge", "MemoryError"):
                raise TooManyStatements
            raise Interrupted(f"The notebook could not be read: {reply.raised.message}")
        process.until, process.group.usage = self.until, self.usage
        return process, reply


def ask(process: StudentProcess, limit: float, spent: float = 0.0, **request: Any) -> Reply:
    """Send a request, or raise Stop if the process is lost. `spent` of the limit is used up."""
    before, group = process.clock, process.group
    try:
        reply = process.ask(limit - spent, **request)
        group.usage.seconds = max(group.usage.seconds, spent + process.clock - before)
        if reply.raised and reply.raised.kind == "MemoryError":
            # Whatever filled the memory may still hold it.
            process.close()
            raise Stopped("memory")
    except Stopped as stop:
        raise Stop(
            stoppage(stop.cause, limit, group.memory_mb), hung=stop.cause == "time"
        ) from None
    except GraderFault as fault:
        raise Interrupted(str(fault)) from fault
    return reply
