"""Grade one submission against an nbgrader assignment, by the policy for an Otter zip."""

import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tarea.execution.otter_runs import GRACE, OtterRun
from tarea.execution.program import Program
from tarea.grading.otter_judge import CHECK, GradedNotebook, OtterJudge
from tarea.grading.protocol import Trial
from tarea.judging.otter.policy import Grading
from tarea.judging.otter.tests import OtterOutcome, TestFile
from tarea.records import Cell, Feedback, Result, Work
from tarea.submission.nbgrader_work import parts_of
from tarealab.feedback.failure import Mistake

_MISSING = Mistake(
    "missing_notebook",
    es=("Falta un cuaderno", "Tu entrega no tiene `{name}.ipynb`."),
    en=("A notebook is missing", "You handed in no `{name}.ipynb`."),
)
_BEGIN = "__import__('sys').modules['tarea.sandbox.child.nbgrader_cells'].begin({!r}, {!r})"
_IMPORT = re.compile(r"^(?:from|import) +([A-Za-z][\w.]*)", re.MULTILINE)
# nbgrader does not run a cell that has this tag.
_SKIPPED_TAG = "skip-execution"


class NbgraderJudge(OtterJudge):
    """A judge that turns each test cell into a check, and runs the instructor's version there."""

    def _libraries(self) -> set[str]:
        """The modules that the handout imports. nose must wait for `nbgrader_cells.begin`."""
        cells = (c for cells in self.bundle.templates.values() for c in cells if c.kind == "code")
        own = {"nose", *(path.partition("/")[0].removesuffix(".py") for path in self.bundle.files)}
        imported = {module for cell in cells for module in _IMPORT.findall(cell.source)}
        return {m for m in imported if m.partition(".")[0] not in own | sys.stdlib_module_names}

    def _load_tests(self) -> dict[str, TestFile]:
        return {
            name: TestFile.of_cell(name, cell.points, self.bundle.tests[name], cell.source)
            for notebook, cells in self.bundle.templates.items()
            for cell in cells
            if (name := self.bundle.cell_name(notebook, cell)) in self.bundle.tests
        }

    def _grade(self, work: Work, trial: Trial, until: float) -> Result:
        cells, parts = list(work.cells), parts_of(work.cells, self.bundle)
        for notebook, positions in parts.items():
            handout = {c.grade_id: c for c in self.bundle.templates[notebook] if c.grade_id}
            for at in positions:
                # Each of the instructor's cells gets its kind back, and a locked one its text too.
                if given := handout.get(cells[at].grade_id):
                    source = given.source if given.is_locked else cells[at].source
                    cells[at] = cells[at].model_copy(update={"kind": given.kind, "source": source})
        result = super()._grade(work.model_copy(update={"cells": cells}), trial, until)
        missing = [_MISSING.format(name=n) for n in self.bundle.templates if n not in parts]
        result.problems += [Feedback(code=m.code, name=m.name, hint=m.hint) for m in missing]
        return result

    def _results(self, work: Work, program: Program) -> Iterator[GradedNotebook]:
        parts, grading = parts_of(work.cells, self.bundle), None
        limits = self.limits.model_copy(update={"timeout": GRACE * self.limits.timeout})
        for notebook, given in self.bundle.templates.items():
            names = [self.bundle.cell_name(notebook, cell) for cell in given]
            tests = {name: self._tests[name] for name in names if name in self._tests}
            if notebook in parts:
                cells = list(self._with_checks(notebook, work.cells, parts[notebook]))
                own = replace(program, limits=limits, cells=cells, stems=list(tests))
                yield (grading := Grading(tests, own, is_strict=True, earlier=grading)).grade()
            else:
                lost = OtterOutcome(False, stopped=_MISSING.format(name=notebook), is_public=True)
                results = {n: dict.fromkeys(range(len(t.cases)), lost) for n, t in tests.items()}
                yield results, OtterRun(program)

    def _with_checks(
        self, notebook: str, cells: Sequence[Cell], positions: Sequence[int]
    ) -> Iterator[tuple[int, str]]:
        """The code to run. Of a test's copies the last counts, and a deleted test is put back."""
        last = {cells[at].grade_id: at for at in positions if cells[at].grade_id}
        checks: dict[int, list[str]] = {}
        position = positions[-1] + 1
        for cell in reversed(self.bundle.templates[notebook]):
            # One that was deleted goes just above the next of the instructor's cells that is left.
            position = last.get(cell.grade_id, position)
            if (name := self.bundle.cell_name(notebook, cell)) in self._tests:
                # With no value at its end, the check leaves `_` as the test left it.
                check = [self._begin(cell), CHECK.format(stem=name), "pass"]
                checks.setdefault(position, []).insert(0, "\n".join(check))
        for at in (*positions, positions[-1] + 1):
            yield from ((-2 - at, check) for check in checks.get(at, []))
            if at in positions and (cell := cells[at]).kind == "code" and cell.source.strip():
                is_a_test = self.bundle.cell_name(notebook, cell) in self._tests
                if not (is_a_test or _SKIPPED_TAG in cell.tags):
                    yield from [(-1, self._begin(cell)), (at + 1, cell.source)]

    def _begin(self, cell: Cell) -> str:
        return _BEGIN.format(cell.source, self.limits.timeout)
