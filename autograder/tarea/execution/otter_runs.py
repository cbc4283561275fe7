"""Runs of a notebook that takes an Otter zip's cases in its own process."""

import functools
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from tarea.execution.runs import ProcessRun, Program
from tarea.execution.stoppages import stoppage
from tarea.judging.otter.tests import Holding, Report, Script, State
from tarea.judging.runs import Attempt, Notes, Stop
from tarea.records import Digests
from tarea.sandbox import limits
from tarea.sandbox.messages import Reply
from tarealab.diagnosis import Raised

_T = TypeVar("_T")
_adapter: Callable[[Any], TypeAdapter[Any]] = functools.cache(TypeAdapter)


class OtterProcessRun(ProcessRun):
    def __init__(self, program: Program, attempt: Attempt, notes: Notes) -> None:
        self.at_check: Callable[[str], bool | None] = lambda stem: False
        self._seconds_at_checks = 0.0
        super().__init__(program, attempt, notes)

    @property
    def seconds(self) -> float:
        return super().seconds - self._seconds_at_checks

    def describe(self, source: str) -> Any | Raised:
        reply = self._ask(
            self._program.options.timeout, "", do="otter", what="describe", source=source
        )
        return reply.raised or reply.value

    def take(self, script: Script, first: bool, limit: float) -> Report:
        request: dict[str, Any] = {"source": script.source, "index": script.index, "first": first}
        reply = self._ask(limit, "", do="otter", what="take", **request)
        if reply.raised:
            # As `SystemExit` does, which Otter lets through.
            return Report(False, got=reply.raised.message, raised=reply.raised)
        return self._read(Report, reply.value)

    def holdings(self, names: Collection[str]) -> dict[str, Holding]:
        told = self._tell(dict[str, Holding], "holdings", words=list(names))
        return {name: told.get(name, "other") for name in names}

    def note(self, stem: str, words: Collection[str]) -> None:
        self._tell(type(None), "note", question=stem, words=sorted(words))

    def return_to(self, stem: str | None, words: Collection[str]) -> tuple[State, Digests]:
        return self._tell(tuple[State, Digests], "return_to", question=stem, words=sorted(words))

    def digests(self, words: Collection[str]) -> Digests:
        return self._tell(Digests, "digests", words=sorted(words))

    def _tell(self, kind: type[_T], what: str, **request: Any) -> _T:
        reply = self._ask(self._program.options.timeout, "", do="otter", what=what, **request)
        return self._read(kind, reply.raised or reply.value)

    def _read(self, kind: type[_T], value: Any) -> _T:
        try:
            read: _T = _adapter(kind).validate_python(value)
        except ValidationError:
            raise self._crash() from None
        return read

    def _crash(self) -> Stop:
        self.close()
        return Stop(stoppage("crash", 0), hung=False)

    def _ask(
        self, limit: float, label: str, /, since: float | None = None, **request: Any
    ) -> Reply:
        """A statement stops at each check, for as long as the policy has cases to put to it."""
        started, reply = self.seconds, super()._ask(limit, label, **request)
        for _ in range(limits.CHECKS + 1):
            if reply.check is None:
                return reply
            if request["do"] != "execute":
                break
            before = self.seconds
            passed = self.at_check(reply.check)
            self._seconds_at_checks += self.seconds - before
            if passed is None:
                return reply
            reply = super()._ask(limit, label, since=started, do="resume", passed=passed)
        raise self._crash()
