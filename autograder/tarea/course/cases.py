"""Load a complete test file's cases, and trace an error in one back to the author's own line."""

import re
from traceback import walk_tb

from tarea.course.faults import ORIGIN_PATTERN
from tarea.errors import GraderFault
from tarealab.testing.cases import Case
from tarealab.testing.loading import cases_in

# An inline test, or a cell of the solution, runs under the name of its cell.
_CELL = re.compile(r".+, cell \d+")


def load_cases(question: str, source: str) -> list[Case]:
    filename = f"tests/{question}.py"
    try:
        return cases_in(source, filename)
    except Exception as error:
        location = location_of(error, source, filename)
        raise GraderFault(
            f"{location}: this fails as the tests load: {type(error).__name__}: {error}"
        ) from error


def location_of(error: BaseException, source: str, filename: str, otherwise: int = 1) -> str:
    """The file and line of the innermost test code that `error` came through."""
    frames = list(walk_tb(error.__traceback__))
    for frame, line in reversed(frames):
        if _CELL.fullmatch(frame.f_code.co_filename):
            return f"{frame.f_code.co_filename}, line {line}"
    line = [otherwise, *(n for frame, n in frames if frame.f_code.co_filename == filename)][-1]
    for distance, text in enumerate(reversed(source.split("\n")[: line - 1])):
        if origin := ORIGIN_PATTERN.fullmatch(text):
            return f"{origin[1]}, line {int(origin[2]) + distance}" if origin[2] else origin[1]
    return filename
