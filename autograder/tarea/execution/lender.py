"""The reference's answers, called in a confined process of their own."""

import math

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

    def call(self, asked: Reply, seed: str, limit: float) -> Reply | None:
        """None if what is `asked` ends its process. Its time is the caller's."""
        run = self._ready()
        before = run.seconds
        try:
            return run.ask(
                limit,
                seed,
                do="lend",
                name=asked.lend,
                operation=asked.operation,
                arguments=asked.value,
                numpy_state=asked.numpy_state,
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
