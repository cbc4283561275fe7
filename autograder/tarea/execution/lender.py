"""The reference's functions, called in a confined process of their own."""

import math
from typing import Any

from tarea.execution.runs import ProcessRun, Program
from tarea.judging.runs import Attempt, Notes, Stop
from tarea.sandbox.messages import Reply
from tarea.sandbox.process import Stopped
from tarealab.cases import Interrupted


class Lender:
    """Its process starts on demand, and may serve one submission after another."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._run: ProcessRun | None = None
        self._solution: Program | None = None
        self._is_loaded = False

    def begin(self, solution: Program) -> None:
        """The solution runs anew for each submission, so that it remembers none."""
        self._solution, self._is_loaded = solution, False

    def call(self, name: str, arguments: Any, seed: str, limit: float, caller: Any) -> Reply | None:
        """None if these arguments end its process. Its time is the caller's."""
        run = self._ready()
        before = run.seconds
        try:
            return run.ask(
                limit, seed, do="lend", name=name, arguments=arguments, numpy_state=caller
            )
        except Stop as stop:
            self.close()
            if stop.hung:
                raise Stopped("time") from None
            return None
        finally:
            self.seconds += run.seconds - before

    def close(self) -> None:
        if self._run:
            self._run.close()
        self._run, self._is_loaded = None, False

    def _ready(self) -> ProcessRun:
        run, solution = self._run, self._solution
        if run and self._is_loaded:
            return run
        assert solution
        try:
            if run:
                run.load(solution)
            run = self._run = run or solution.start(Attempt(), Notes())
            for index in range(len(run.statements())):
                run.execute(index, solution.options.timeout, 0)
        except (Stop, Interrupted) as stop:
            self.close()
            if isinstance(stop, Stop) and stop.hung and solution.until < math.inf:
                raise Stopped("time") from None
            raise Interrupted("The solution could not be run, to lend a helper.") from stop
        self._is_loaded = True
        return run
