"""The supplied cells above the first question, which run once for a whole class."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tarea.execution.program import Program
from tarea.markup import ANSWER_TAG
from tarea.records import Cell, Work
from tarea.sandbox.hosts import Opening
from tarealab.conventions import START_PATTERN

_COMMENT_LINE = re.compile(r"^[ \t]*#.*\n?", re.MULTILINE)


class SuppliedOpening:
    def __init__(self, handouts: Sequence[tuple[Program, Sequence[Cell]]]) -> None:
        """Run the opening. `handouts` has each language's blank notebook and its program."""
        self._variants: list[list[str]] = []
        self._opening: Opening | None = None
        for program, cells in handouts:
            first = next(n for n, cell in enumerate(cells, 1) if ANSWER_TAG in cell.tags)
            above = [(number, source) for number, source in program.cells if number < first]
            sources = [source.strip() for _, source in above]
            if not self._variants:
                self._opening = program.host.open(program.files, replace(program, cells=above).load)
                self._seed = program.seed
            # One process serves every language whose code is the same.
            if not self._variants or _code_of(sources) == _code_of(self._variants[0]):
                self._variants.append(sources)

    def shared_by(self, program: Program, work: Work) -> Opening | None:
        """The opening, if the notebook begins with it and brings no file that could alter it."""
        sources = [source.strip() for _, source in program.cells]
        is_unchanged = any(sources[: len(cells)] == cells for cells in self._variants)
        if is_unchanged and program.seed == self._seed and not (work.files or work.folder):
            return self._opening
        return None


def _code_of(sources: Sequence[str]) -> list[str]:
    return ["" if START_PATTERN.search(each) else _COMMENT_LINE.sub("", each) for each in sources]
