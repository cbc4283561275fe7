"""Load a complete test file's cases, and trace an error in one back to the author's own line."""

import re
from traceback import walk_tb
from typing import Any

from tarea.errors import GraderFault
from tarealab.cases import CASES, Case

# Stands above each definition of a complete test file, to say where the author wrote it.
ORIGIN = "# From {place}"
_ORIGIN = re.compile(r"# From (.+), line (\d+)")


def load_cases(question: str, source: str) -> list[Case]:
    namespace: dict[str, Any] = {}
    try:
        exec(compile(source, f"tests/{question}.py", "exec"), namespace)
    except Exception as error:
        place = place_of(error, source, f"tests/{question}.py")
        raise GraderFault(
            f"{place}: the tests or the solution fail to load: {type(error).__name__}: {error}"
        ) from error
    cases: list[Case] = namespace[CASES]
    return cases


def place_of(error: BaseException, source: str, filename: str, otherwise: int = 1) -> str:
    """The file and line of the innermost test code that `error` came through."""
    frames = walk_tb(error.__traceback__)
    line = [otherwise, *(n for frame, n in frames if frame.f_code.co_filename == filename)][-1]
    for distance, text in enumerate(reversed(source.split("\n")[: line - 1])):
        if origin := _ORIGIN.fullmatch(text):
            return f"{origin[1]}, line {int(origin[2]) + distance}"
    return filename
