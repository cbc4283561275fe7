"""The shipped assignments, read once for all the tests."""

import functools

from tarea.course.catalogue import shipped_course
from tarea.course.compiling import read_assignment
from tarea.records import CELL_BREAK
from tarealab.runtime.scripts import solution_so_far


@functools.cache
def assignment(name):
    return read_assignment(shipped_course().source(name))


def reference(name):
    """The reference solution, as a module."""
    return solution_so_far(tuple(assignment(name).bundle.solution.split(CELL_BREAK)), ())
