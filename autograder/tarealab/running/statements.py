"""Split a notebook into statements, so that one that fails does not take its cell with it."""

import __future__

import ast
import asyncio
import functools
import inspect
import linecache
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from traceback import walk_tb
from types import CodeType, FrameType, TracebackType
from typing import Any

_CELL_FILE = re.compile(r"<cell (\d+)>")
# These only time or silence their cell, whose body is then ordinary code.
_WRAPPER_MAGIC = re.compile(r"\A(\s*)%%(?:time|capture|prun)\b.*")
_CAPTURE = re.compile(r"\A(\s*)%%capture(?: +--[\w-]+)* +(\w+).*")
_CAPTURING = (
    r"\1__import__('sys').stdout = __import__('io').StringIO(); "
    r"\2 = __import__('IPython').utils.capture.CapturedIO(__import__('sys').stdout, None)"
)
# Pasted with the code. Python would take it for an annotation.
_PROMPT = re.compile(r"\AIn \[\d+\]: ")
_WRAPPER_PREFIX = re.compile(r"^([ \t]*)%time[ \t]+", re.MULTILINE)
# A kernel runs every cell inside its event loop, which only these can tell.
_NEED_A_LOOP = {"create_task", "ensure_future", "gather", "get_running_loop"}
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)
_last_output: Any = ""
# By cell: where it has sent `sys.stdout`, which holds for the rest of its statements.
_redirected: dict[str, Any] = {}
# As in a kernel, a `__future__` import holds for all the cells after it.
_flags = 0
# The number of each cell of the notebook. Its code is compiled under its index in this list, so
# that cells which ran once for a whole class can take the numbers that each student's have.
numbers: list[int] = []


@dataclass(frozen=True, eq=False)
class Code:
    """A top-level statement, or a whole cell that does not parse."""

    # The cell's number, or a label if the cell is another notebook's.
    cell: int | str
    line: int
    # Parsed, or the reason why it is not.
    node: ast.stmt | BaseException
    cell_source: str
    filename: str
    flags: int = 0
    # Translates its cell, if that is one line and so may be a magic without its `%`.
    to_python: Callable[[str], str] | None = None
    ends_its_cell: bool = False

    def run(self, namespace: dict[str, Any]) -> Any:
        """Run the statement, and return what a kernel would show as its cell's output."""
        if isinstance(self.node, BaseException):
            raise self.node
        usual = sys.stdout
        sys.stdout = _redirected.pop(self.filename, usual)
        try:
            if self.ends_its_cell and isinstance(self.node, ast.Expr):
                output = self._execute(ast.Expression(self.node.value), namespace)
                _remember(output, namespace)
                return output
            self._execute(ast.Module([self.node], []), namespace)
        except NameError as error:
            is_first_word = error.name and self.cell_source.lstrip().startswith(error.name)
            magic = self.to_python(self.cell_source) if self.to_python and is_first_word else ""
            if not magic.lstrip().startswith("get_ipython()"):
                raise
            self._execute(ast.parse(magic), namespace)
        finally:
            if sys.stdout is not usual and not self.ends_its_cell:
                _redirected[self.filename] = sys.stdout
            sys.stdout = usual
        return None

    def _execute(self, tree: ast.Module | ast.Expression, namespace: dict[str, Any]) -> Any:
        flags = self.flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        mode = "exec" if isinstance(tree, ast.Module) else "eval"
        code = compile(tree, self.filename, mode, flags, dont_inherit=True)
        if code.co_flags & inspect.CO_COROUTINE:
            return _loop().run_until_complete(eval(code, namespace))
        if _NEED_A_LOOP.isdisjoint(code.co_names):
            return eval(code, namespace)
        return _loop().run_until_complete(_in_the_loop(code, namespace))


async def _in_the_loop(code: CodeType, namespace: dict[str, Any]) -> Any:
    return eval(code, namespace)


def _remember(output: Any, namespace: dict[str, Any]) -> None:
    """Put a cell's output in `_`, as a kernel does, unless the notebook uses that name itself."""
    global _last_output
    if output is not None and namespace.get("_", _last_output) is _last_output:
        _last_output = namespace["_"] = output


@functools.cache
def _loop() -> asyncio.AbstractEventLoop:
    asyncio.set_event_loop(loop := asyncio.new_event_loop())
    return loop


def split_notebook(cells: Sequence[tuple[int, str]], to_python: Callable[[str], str]) -> list[Code]:
    """The statements of this process's own notebook, but for the cells that were split before."""
    known, numbers[:] = len(numbers), [number for number, _ in cells]
    found = split(list(enumerate(source for _, source in cells))[known:], to_python)
    return [replace(code, cell=numbers[int(code.cell)]) for code in found]


def split(cells: Sequence[tuple[int | str, str]], to_python: Callable[[str], str]) -> list[Code]:
    """The top-level statements of the cells. `to_python` translates IPython's own syntax."""
    global _flags
    found: list[Code] = []
    for label, source in cells:
        filename = f"<cell {label}>"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        try:
            nodes = list(_top_level(_parse(source, filename, to_python)))
        except _UNPARSABLE as error:
            found.append(Code(label, getattr(error, "lineno", None) or 1, error, source, filename))
            continue
        if any(getattr(node, "module", "") == "__future__" for node in nodes):
            _flags = __future__.annotations.compiler_flag
        lone = None if "\n" in source.strip() else to_python
        found += [
            Code(label, node.lineno, node, source, filename, _flags, lone, node is nodes[-1])
            for node in nodes
        ]
    return found


def last_location(traceback: TracebackType | None) -> tuple[int, int] | None:
    """The innermost line of the notebook in a traceback."""
    return location_among(reversed(list(walk_tb(traceback))))


def location_among(innermost_first: Iterable[tuple[FrameType, int]]) -> tuple[int, int] | None:
    for frame, line in innermost_first:
        match = _CELL_FILE.fullmatch(frame.f_code.co_filename)
        if match and int(match[1]) < len(numbers):
            return numbers[int(match[1])], line or 1
    return None


def _parse(source: str, filename: str, to_python: Callable[[str], str]) -> ast.Module:
    try:
        return ast.parse(_PROMPT.sub("", source), filename)
    except SyntaxError:
        source = _CAPTURE.sub(_CAPTURING, source)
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
