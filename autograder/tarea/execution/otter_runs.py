"""Runs of a notebook that takes an Otter zip's cases in its own process."""

import functools
from collections.abc import Callable, Collection
from typing import Any, NoReturn, TypeVar

from pydantic import TypeAdapter, ValidationError

from tarea.execution.places import Place, Snapshot
from tarea.execution.program import ask
from tarea.execution.runs import OnPause, Restart, Run
from tarea.execution.stoppages import stoppage
from tarea.judging.budget import Stop
from tarea.judging.otter.tests import Holding, Report, Script
from tarea.sandbox.messages import Reply
from tarea.sandbox.process import StudentProcess
from tarealab.failure import Failure
from tarealab.mistakes import MISSING_PACKAGE, NO_COLAB
from tarealab.running.history import Pause

_T = TypeVar("_T")
_adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)
_IMPORTS = {MISSING_PACKAGE.code, NO_COLAB.code}


class OtterProcess:
    """A `Taker`: a run's own process during a pause, or a copy of a snapshot."""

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
            raise Stop(stoppage("crash", 0), hung=False) from None
        return read


class OtterProcessRun(Run):
    """An `OtterRun`. As in Otter, an error ends its cell, and a check tells whether it passed."""

    imports_end_cells = False
    has_passed = False

    def play(self, on_pause: OnPause) -> bool:
        self.skipped, self.outlived = dict[int, Failure](), set[int]()
        self._failed_at = -1
        self._kept: dict[str, Place] = {}
        return super().play(on_pause)

    def taker(self) -> OtterProcess:
        assert self._process
        return OtterProcess(self._process, self.ask)

    def remember(self, stem: str) -> Callable[[], OtterProcess]:
        if stem in self._kept:
            self._kept[stem].close()
        self._kept[stem] = self._place(self._fork())
        return functools.partial(OtterProcess.copy_of, self._kept[stem].snapshot)

    def restart(self) -> NoReturn:
        raise Restart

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
