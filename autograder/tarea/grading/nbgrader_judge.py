"""Grade one submission against an nbgrader assignment, by the policy for an Otter zip."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tarea.execution.otter_runs import OtterRun
from tarea.execution.program import Program
from tarea.grading.otter_judge import CHECK, Graded, OtterJudge
from tarea.grading.protocol import Trial
from tarea.judging.otter.tests import Taken, TestFile
from tarea.judging.otter.verdicts import Grading
from tarea.records import Cell, Feedback, Result, Work
from tarea.sandbox.hosts import Files
from tarea.submission.nbgrader_work import parts_of
from tarealab.feedback.failure import Mistake

_MISSING = Mistake(
    "missing_notebook",
    es=("Falta un cuaderno", "Tu entrega no tiene `{name}.ipynb`, así que sus tests valen 0."),
    en=("A notebook is missing", "You handed in no `{name}.ipynb`, so its tests score 0."),
)
_OPENING = "__import__('importlib').import_module('tarea.sandbox.child.nbgrader_cells').prepare()"


class NbgraderJudge(OtterJudge):
    """Each test cell becomes a check, at which the instructor's version of that cell is taken."""

    def _load_tests(self) -> dict[str, TestFile]:
        bundle, terms = self.bundle, self.bundle.nbgrader
        assert terms
        self.host.preload(terms.imports)
        return {
            name: TestFile.of_cell(name, terms.points[name], bundle.tests[name], cell.source)
            for notebook, cells in bundle.templates.items()
            for cell in cells
            if (name := bundle.cell_name(notebook, cell)) in bundle.tests
        }

    def _grade(self, work: Work, trial: Trial, until: float) -> Result:
        cells, parts = list(work.cells), parts_of(work.cells, self.bundle)
        for notebook, positions in parts.items():
            given = {c.grade_id: c for c in self.bundle.templates[notebook] if c.grade_id}
            for at in (at for at in positions if cells[at].grade_id in given):
                cells[at] = self._restored(notebook, cells[at], given[cells[at].grade_id])
        result = super()._grade(work.model_copy(update={"cells": cells}), trial, until)
        missing = [_MISSING.format(name=n) for n in self.bundle.templates if n not in parts]
        result.problems += [Feedback(code=m.code, name=m.name, hint=m.hint) for m in missing]
        return result

    def _restored(self, notebook: str, own: Cell, given: Cell) -> Cell:
        """Every cell gets its kind back, and a locked one its text too."""
        assert self.bundle.nbgrader
        is_locked = self.bundle.cell_name(notebook, given) in self.bundle.nbgrader.locked
        return given if is_locked else own.model_copy(update={"kind": given.kind})

    def _verdicts(self, work: Work, program: Program) -> Iterator[Graded]:
        parts, inherited = parts_of(work.cells, self.bundle), None
        for notebook, given in self.bundle.templates.items():
            names = [self.bundle.cell_name(notebook, cell) for cell in given]
            tests = {name: self._tests[name] for name in names if name in self._tests}
            if notebook not in parts:
                yield _all_lost(tests, program, _MISSING.format(name=notebook))
                continue
            cells = self._with_checks(notebook, work.cells, parts[notebook])
            own = replace(program, cells=[(-1, _OPENING), *cells], stems=list(tests))
            grading = Grading(tests, own, imports_end_cells=True, inherited=inherited)
            yield grading.grade()
            # As in nbgrader, the notebooks run in one folder, so each finds what the last wrote.
            inherited = _if_changed(grading.files_left, program.files)

    def _with_checks(
        self, notebook: str, cells: Sequence[Cell], positions: Sequence[int]
    ) -> Iterator[tuple[int, str]]:
        """The code to run. Of a test's copies the last counts, and a deleted test is put back."""
        last = {cells[at].grade_id: at for at in positions if cells[at].grade_id}
        checks: dict[int, list[str]] = {}
        place = positions[-1] + 1
        for cell in reversed(self.bundle.templates[notebook]):
            # One that was deleted goes just above the next of the instructor's cells that is left.
            place = last.get(cell.grade_id, place)
            if (name := self.bundle.cell_name(notebook, cell)) in self._tests:
                checks.setdefault(place, []).insert(0, name)
        for at in (*positions, positions[-1] + 1):
            yield from ((-2 - at, CHECK.format(stem=name)) for name in checks.get(at, []))
            is_code = at in positions and cells[at].kind == "code"
            if is_code and self.bundle.cell_name(notebook, cells[at]) not in self._tests:
                yield at + 1, cells[at].source


def _all_lost(tests: dict[str, TestFile], program: Program, why: Mistake) -> Graded:
    lost = Taken(False, stopped=why, is_public=True)
    verdicts = {name: dict.fromkeys(range(len(test.cases)), lost) for name, test in tests.items()}
    return verdicts, OtterRun(program)


def _if_changed(left: Files | None, given: Files) -> Files | None:
    return (
        left
        if left and {n: data for n, data in left.items() if data is not None} != given
        else None
    )
