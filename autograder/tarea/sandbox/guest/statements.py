"""Split a notebook into statements, so that one that fails does not take its cell with it."""

import __future__

import ast
import linecache
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from traceback import walk_tb
from types import TracebackType
from typing import Any

_CELL_FILE = re.compile(r"<cell (\d+)>")
# These only time or silence their cell, whose body is then ordinary code.
_WRAPPER_MAGIC = re.compile(r"\A(\s*)%%(?:time|capture|prun)\b.*")
_WRAPPER_PREFIX = re.compile(r"^([ \t]*)%time[ \t]+", re.MULTILINE)
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)


@dataclass(frozen=True)
class Code:
    """A top-level statement, or a whole cell that does not parse."""

    cell: int
    line: int
    # Parsed, or the reason why it is not.
    node: ast.stmt | BaseException
    cell_source: str
    flags: int = 0

    def run(self, namespace: dict[str, Any]) -> None:
        if isinstance(self.node, BaseException):
            raise self.node
        module, filename = ast.Module([self.node], []), _filename(self.cell)
        exec(compile(module, filename, "exec", self.flags, dont_inherit=True), namespace)


def split(cells: Sequence[tuple[int, str]], to_python: Callable[[str], str]) -> list[Code]:
    """`to_python` translates IPython's own syntax."""
    found: list[Code] = []
    flags = 0
    for number, source in cells:
        filename = _filename(number)
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        try:
            nodes = list(_top_level(_parse(source, filename, to_python)))
            if any(getattr(node, "module", "") == "__future__" for node in nodes):
                flags = __future__.annotations.compiler_flag
            found += [Code(number, node.lineno, node, source, flags) for node in nodes]
        except _UNPARSABLE as error:
            found.append(Code(number, getattr(error, "lineno", None) or 1, error, source))
    return found


def last_place(traceback: TracebackType | None) -> tuple[int, int] | None:
    """The innermost line of the notebook in a traceback."""
    for frame, line in reversed(list(walk_tb(traceback))):
        if match := _CELL_FILE.fullmatch(frame.f_code.co_filename):
            return int(match[1]), line or 1
    return None


def _filename(cell: int) -> str:
    return f"<cell {cell}>"


def _parse(source: str, filename: str, to_python: Callable[[str], str]) -> ast.Module:
    try:
        return ast.parse(source, filename)
    except SyntaxError:
        source = _WRAPPER_PREFIX.sub(r"\1", _WRAPPER_MAGIC.sub(r"\1", source))
        # IPython drops leading blank lines, which would shift every line number.
        blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
        return ast.parse("\n" * blank_lines + to_python(source), filename)


def _top_level(module: ast.Module) -> Iterator[ast.stmt]:
    for node in module.body:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield ast.copy_location(ast.ImportFrom(node.module, [alias], node.level), node)
        else:
            yield node
