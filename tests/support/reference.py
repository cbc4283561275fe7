"""The shipped assignments, read once for all the tests."""

import functools

from tarea.course.catalogue import shipped_course
from tarea.course.compiling import read_assignment
from tarealab.cases import load_solution


@functools.cache
def assignment(name):
    return read_assignment(shipped_course().source(name))


def reference(name):
    """The reference solution, as a module."""
    return load_solution(assignment(name).bundle.solution)
