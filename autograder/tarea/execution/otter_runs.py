"""Runs of a notebook that takes an Otter zip's cases in its own process."""

import functools
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from tarea.execution.budget import Stop
from tarea.execution.places import Place, Snapshot
from tarea.execution.program import ask
from tarea.execution.runs import OnPause, Run
from tarea.execution.stoppages import stoppage
from tarea.sandbox.messages import Reply
from tarea.sandbox.process import StudentProcess
from tarealab.diagnosis import Raised
from tarealab.failure import Failure
from tarealab.mistakes import MISSING_PACKAGE, NO_COLAB
from tarealab.running.history import Pause

_T = TypeVar("_T")
_adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)
_IMPORTS = {MISSING_PACKAGE.code, NO_COLAB.code}

# A "choice" is a whole number or a text, or a few of them. "blank" is `...`.
Holding = Literal["nothing", "blank", "choice", "library", "other"]


@dataclass(frozen=True)
class Script:
    """One case as a process gets it: a doctest, or a test file and a case's place in it."""

    source: str
    index: int | None = None


@dataclass
class Report:
    """What a process says of one case. Any of it may be a lie."""

    passed: bool
    # The test up to where it failed, and what it wanted and got there.
    code: str = ""
    expected: str = ""
    got: str = ""
    raised: Raised | None = None


class OtterProcess:
    """A process that takes cases: a run's own during a pause, or a copy of a snapshot."""

    def __init__(self, process: StudentProcess, ask: Callable[..., Reply]) -> None:
        self._process, self._ask, self.close = process, ask, process.close

    @classmethod
    def copy_of(cls, snapshot: Snapshot) -> "OtterProcess":
        process = snapshot.copy()
        return cls(process, functools.partial(ask, process))

    @property
    def seconds(self) -> float:
        return self._process.clock

    def take(self, script: Script, first: bool, limit: float) -> Report:
        """`first` is whether it begins a check."""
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


class OtterRun(Run):
    """As in Otter, an error ends its cell, and a check tells the notebook whether it passed."""

    imports_end_cells = False
    has_passed = False

    def play(self, on_pause: OnPause) -> bool:
        # The statements that an error above them in their cell kept from running.
        self.skipped: dict[int, Failure] = {}
        # Those that ran although an import above them in their cell had failed.
        self.outlived: set[int] = set()
        self._failed_at = -1
        self._kept: dict[str, Place] = {}
        return super().play(on_pause)

    def process(self) -> OtterProcess:
        assert self._process
        return OtterProcess(self._process, self.ask)

    def remember(self, stem: str) -> Callable[[], OtterProcess]:
        """During a pause: a snapshot, in place of this question's last. It makes copies."""
        if stem in self._kept:
            self._kept[stem].close()
        self._kept[stem] = self._place(self._fork())
        return functools.partial(OtterProcess.copy_of, self._kept[stem].snapshot)

    def _statement(self, index: int, on_pause: OnPause) -> None:
        statements, problems = self.history.statements, self.history.problems
        failure = problems.get(self._failed_at)
        if failure and statements[self._failed_at].cell == statements[index].cell:
            if self.imports_end_cells or failure.mistake.code not in _IMPORTS:
                self.skipped[index] = failure
                return
            self.outlived.add(index)
        super()._statement(index, on_pause)
        if index in problems and index not in self.left_out:
            self._failed_at = index

    def _pause(self, pause: Pause, on_pause: OnPause) -> dict[str, Any]:
        return super()._pause(pause, on_pause) | {"passed": self.has_passed}
