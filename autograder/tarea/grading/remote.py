"""The student's functions behind the wire, with the time that each may take."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from tarea.errors import GraderFault
from tarea.grading.notebook_run import NotebookRun
from tarea.grading.stoppages import OUT_OF_TIME, stoppage
from tarea.sandbox.messages import Reply
from tarea.sandbox.process import Stopped
from tarealab.calling import Description
from tarealab.cases import BrokenTest, Interrupted
from tarealab.diagnosis import diagnose
from tarealab.failure import Failure
from tarealab.plain import TooLarge, opaque_types, plain
from tarealab.student import OtherParameters, Student, in_form_of

# In multiples of the timeout: all the calls of one function, and a whole submission.
_FUNCTION_BUDGET, _SUBMISSION_BUDGET = 8, 30


class RemoteStudent(Student):
    def __init__(self, run: NotebookRun, reference: "RemoteStudent | None" = None) -> None:
        """`reference` lends its functions from a process of its own, started on demand."""
        super().__init__()
        self.run = run
        self.reference = reference
        # Which of the notebook's moments each function is called at.
        self.moments: Counter[str] = Counter()
        self._seconds: dict[str, float] = {}
        self._stopped: dict[tuple[str, int, tuple[str, ...]], Failure] = {}
        self._case = ""
        self._calls = 0
        self._hidden = False
        self._saw_hidden = False

    def begin_case(self, name: str, hidden: bool) -> None:
        if self._saw_hidden and not hidden:
            # A public case shows the student's own messages, which could quote a hidden input.
            self.run.close()
            self._saw_hidden = False
        self._case, self._calls, self._hidden = name, 0, hidden

    @property
    def can_borrow(self) -> bool:
        return self.reference is not None

    def describe(self, name: str) -> Description:
        description = self.run.functions[name].description
        if (description.blank or not description.defined) and (why := self.run.why_undefined(name)):
            raise why
        return description

    def uses(self, name: str) -> set[str]:
        return {used for moment in self.run.functions[name].uses for used in moment}

    def call(
        self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any], borrowed: Sequence[str]
    ) -> Any:
        key = (name, self.moments[name], tuple(borrowed))
        if key in self._stopped:
            raise self._stopped[key]
        arguments = _sendable(args, kwargs)
        self._calls += 1
        self._saw_hidden |= self._hidden
        try:
            reply = self._call_with_retry(name, arguments, borrowed)
        except Stopped as stop:
            mistake = stoppage(stop.cause, self.run.options.timeout)
            self._stopped[key] = Failure(mistake, None, self.run.functions[name].place)
            raise self._stopped[key] from None
        except (GraderFault, OSError) as fault:
            raise Interrupted(str(fault)) from fault
        if reply.other_parameters:
            raise OtherParameters
        if reply.raised:
            raise self.run.why_undefined(reply.raised.name or "") or diagnose(reply.raised)
        return reply.value

    def _call_with_retry(self, name: str, arguments: Any, borrowed: Sequence[str]) -> Reply:
        try:
            return self._call(name, arguments, borrowed)
        except Stopped as stop:
            if stop.cause == "time":
                raise
        # It may be the victim: of an unrelated cell, or of something outside.
        was_lean, self.run.lean = self.run.lean, True
        try:
            return self._call(name, arguments, borrowed)
        except Stopped:
            self.run.lean = was_lean
            raise

    def _call(self, name: str, arguments: Any, borrowed: Sequence[str]) -> Reply:
        timeout = self.run.options.timeout
        if (
            self._seconds.get(name, 0) > _FUNCTION_BUDGET * timeout
            or self.run.seconds + sum(self._seconds.values()) > _SUBMISSION_BUDGET * timeout
            or time.monotonic() > self.run.until
        ):
            raise Failure(OUT_OF_TIME)
        process = self.run.process()
        process.until = self.run.until
        started = process.clock + self._lent_seconds()
        request: dict[str, Any] = {
            "do": "call",
            "name": name,
            "moment": self.moments[name],
            "arguments": arguments,
            "borrowed": list(borrowed),
            "seed": f"{self.run.program.seed}/{name}/{self._case}/{self._calls}",
        }
        try:
            while True:
                spent = process.clock + self._lent_seconds() - started
                reply = self.run.ask(process, timeout - spent, **request)
                if reply.borrow is None:
                    return reply
                request = self._lend(reply, borrowed)
        except Stopped:
            self.run.close()
            raise
        finally:
            spent = process.clock + self._lent_seconds() - started
            self._seconds[name] = self._seconds.get(name, 0) + spent

    def _lent_seconds(self) -> float:
        return sum(self.reference._seconds.values()) if self.reference else 0.0

    def _lend(self, reply: Reply, borrowed: Sequence[str]) -> dict[str, Any]:
        match reply.borrow, reply.value:
            case str(name), (tuple(args), dict(kwargs)) if name in borrowed and self.reference:
                try:
                    result = self.reference.call(name, args, kwargs, ())
                except (Failure, OtherParameters, BrokenTest):
                    # With no details, which could quote the solution.
                    return {"error": "it cannot be called with these arguments"}
                return {"value": in_form_of(self.examples.get(name), result)}
        raise Stopped("crash")


def _sendable(args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
    try:
        arguments = plain((tuple(args), dict(kwargs)), pack_lists=False)
    except TooLarge:
        raise BrokenTest("its arguments are too large") from None
    if kinds := opaque_types(arguments):
        raise BrokenTest(f"it passes a {kinds[0]}, which is not plain data")
    return arguments
