"""Judges for the author's own code, one for each environment that the assignments have."""

from contextlib import ExitStack, closing

from tarea.authoring.imports import check_imports
from tarea.course.catalogue import Source
from tarea.course.compiling import Assignment
from tarea.course.pins import pins_of
from tarea.course.slips import Faults
from tarea.environment.declared import declared_modules
from tarea.grading.remote import RemoteJudge
from tarealab.environment.pins import Pins


class Judges(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self._pins: Pins | None = None
        self._declared: set[str] = set()

    def warm_up(self, source: Source) -> Pins:
        """Only the latest is kept, since each holds all its libraries in memory."""
        if (pins := pins_of(source)) != self._pins:
            self.close()
            self._judge = self.enter_context(closing(RemoteJudge.for_own_code(pins)))
            self._pins, self._declared = pins, declared_modules(pins)
        return pins

    def check_imports(self, assignment: Assignment, faults: Faults) -> None:
        self.warm_up(assignment.source)
        check_imports(assignment, self._declared, faults)

    def of(self, assignment: Assignment, check_solution: bool = True) -> RemoteJudge:
        self.check_imports(assignment, faults := Faults())
        faults.raise_if_any()
        self._judge.load(assignment.bundle, check_solution)
        return self._judge
