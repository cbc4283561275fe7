"""Trace an error back to the line at fault."""

import re
from collections.abc import Sequence

from tarea.judging.history import History
from tarea.records import Cell
from tarealab.diagnosis import blamed
from tarealab.failure import Failure
from tarealab.mistakes import RAISED

# A statement that works on an object in place: `table["new"] = ...`, or `model.fit(...)`.
_CHANGES = re.compile(r"(\w+)(?:(?:\.\w+|\[[^\n=]*\])+\s*[-+*/]?=(?!=)|\.fit\w*\()")


class Tracer:
    def __init__(self, cells: Sequence[Cell], history: History) -> None:
        self._cells, self._history = cells, history

    def at_its_source(self, failure: Failure, before: int | None = None) -> Failure:
        """If a name of the notebook's held the wrong thing, where it was given that."""
        statements = self._history.statements[:before]
        binding = (s for s in reversed(statements) if failure.culprit in s.binds)
        source = next(binding, None) if failure.culprit else None
        return blamed(failure, failure.culprit or "", source.place) if source else failure

    def cause_of(self, at: int) -> Failure | None:
        """The earlier problem that this statement's follows from."""
        problems = self._history.problems
        problem = problems[at]
        if cause := self._history.why_missing(problem.missing, at):
            return cause
        if problem.mistake.code != RAISED.code:
            return None
        earlier = [index for index in sorted(problems) if index < at]
        if twins := [i for i in earlier if problems[i].place == problem.place]:
            return problems[twins[0]]
        reads = set(re.findall(r"(?<![.\w])\w+(?!\w|\s*=[^=])", self._text(at)))
        for index in reversed(range(at) if earlier else ()):
            changed = set(self._history.statements[index].binds)
            if index in problems and (target := _CHANGES.match(self._text(index))):
                changed.add(target[1])
            if index in problems and reads & changed:
                return problems[index]
            reads -= changed
        return None

    def _text(self, at: int) -> str:
        statement, following = (
            self._history.statements[at],
            self._history.statements[at + 1 : at + 2],
        )
        if not 0 < statement.cell <= len(self._cells):
            return ""
        ends = [max(s.line - 1, statement.line) for s in following if s.cell == statement.cell]
        lines = self._cells[statement.cell - 1].source.split("\n")
        return "\n".join(lines[statement.line - 1 : ends[0] if ends else None])[:2000]
