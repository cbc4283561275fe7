"""Errors in an assignment's source, each with its location."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tarea.errors import TareaError

# This comment goes above each definition in a complete test file, to say where it was written.
ORIGIN = "# From {location}"
ORIGIN_PATTERN = re.compile(r"# From (.+?)(?:, line (\d+))?")


class SourceError(TareaError):
    def __init__(self, location: object, problem: str) -> None:
        super().__init__(f"{location}: {problem}")


class _SeveralFaults(TareaError):
    def __init__(self, each: list[str]) -> None:
        listed = [f"{len(each)} faults.", *(f"- {fault}" for fault in each)]
        super().__init__("\n".join(listed if each[1:] else each))
        self.each = each


class Faults:
    """A list of errors in the source, so that one run can report them all."""

    def __init__(self) -> None:
        self._found: dict[str, None] = {}
        # Whether one of the errors makes it pointless to run the master.
        self.stop_running = False

    def __len__(self) -> int:
        return len(self._found)

    def add(self, location: object, problem: str, *, stop_running: bool = False) -> None:
        self._found[f"{location}: {problem}"] = None
        self.stop_running |= stop_running

    def mentions(self, start: str) -> bool:
        return any(fault.startswith(start) for fault in self._found)

    @contextmanager
    def noting(self, *, stop_running: bool = False) -> Iterator[None]:
        """Add an error that the block raises, and carry on after the block."""
        try:
            yield
        except TareaError as error:
            self.stop_running |= stop_running
            self._found |= dict.fromkeys(getattr(error, "each", [str(error)]))

    def raise_if_any(self) -> None:
        if self._found:
            raise _SeveralFaults(list(self._found))


def where(path: Path) -> str:
    """The path of a source file from solutions/ on, for messages."""
    parts = path.parts
    start = max((at for at, part in enumerate(parts) if part == "solutions"), default=0)
    return Path(*parts[start:]).as_posix()


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SourceError(where(path), "save this file as UTF-8") from None


def parse(source: str, location: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError as error:
        raise SourceError(f"{location}, line {error.lineno}", error.msg) from None
