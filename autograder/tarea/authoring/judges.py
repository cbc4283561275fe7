"""Judges for the author's own code, one for each environment that the assignments have."""

from contextlib import ExitStack, closing
from typing import NamedTuple

from tarea.authoring.imports import check_imports
from tarea.course.catalogue import Source
from tarea.course.compiling import Assignment
from tarea.course.faults import Faults
from tarea.course.pins import pins_of
from tarea.environment.declared import declared_modules
from tarea.grading.remote import RemoteJudge
from tarealab.environment.pins import Pins


class WarmJudge(NamedTuple):
    pins: Pins
    judge: RemoteJudge
    # The modules that an assignment may import there, with the packages that each takes.
    declared: dict[str, list[str]]


class Judges(ExitStack):
    _latest: WarmJudge | None = None

    def warm_up(self, source: Source) -> WarmJudge:
        """A judge in this assignment's environment. Only one is kept, to save memory."""
        pins = pins_of(source)
        if self._latest is None or self._latest.pins != pins:
            self._latest = None
            self.close()
            judge = self.enter_context(closing(RemoteJudge.for_own_code(pins)))
            self._latest = WarmJudge(pins, judge, declared_modules(pins))
        return self._latest

    def of(self, assignment: Assignment) -> RemoteJudge:
        """A judge that has loaded the assignment."""
        _, judge, declared = self.warm_up(assignment.source)
        check_imports(assignment, declared, faults := Faults())
        faults.raise_if_any()
        judge.load(assignment.bundle)
        return judge
