"""Split a notebook into statements, so that one that fails does not take its cell with it."""

import __future__

import ast
import linecache
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from traceback import walk_tb
from types import CodeType, TracebackType

from tarea.sandbox.messages import Statement

_CELL_FILE = re.compile(r"<cell (\d+)>")
# These only time or silence their cell, whose body is then ordinary code.
_WRAPPER_MAGIC = re.compile(r"\A(\s*)%%(?:time|capture|prun)\b.*")
_WRAPPER_PREFIX = re.compile(r"^([ \t]*)%time[ \t]+", re.MULTILINE)
_BOUND_IN_TEXT = re.compile(r"(?:\bdef|\bclass|\bimport|\bas)\s+(\w+)|^(\w+)\s*=", re.MULTILINE)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)


@dataclass
class Step:
    statement: Statement
    # Compiled, or the reason why it is not. None for a bare `grader.check(...)`.
    code: CodeType | BaseException | None
    # Names given a value by `def` or `=`, as against an import or a loop.
    defines: set[str] = field(default_factory=set)
    # Names whose object it may change in place.
    touches: set[str] = field(default_factory=set)
    checks: set[str] = field(default_factory=set)
    imports: bool = False


def split(
    cells: Sequence[tuple[int, str]], answers: Sequence[str], to_python: Callable[[str], str]
) -> list[Step]:
    """`to_python` translates IPython's own syntax."""
    steps: list[Step] = []
    flags = 0
    for number, source in cells:
        filename = f"<cell {number}>"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        try:
            nodes = list(_top_level(_parse(source, filename, to_python)))
            if any(getattr(node, "module", "") == "__future__" for node in nodes):
                flags = __future__.annotations.compiler_flag
            steps += [_step(node, number, filename, flags) for node in nodes]
        except _UNPARSABLE as error:
            binds = [defined or assigned for defined, assigned in _BOUND_IN_TEXT.findall(source)]
            line = getattr(error, "lineno", None) or 1
            steps.append(Step(Statement(number, line, binds, declares=True), error))
    _mark_needed(steps, answers)
    return steps


def place_of(code: CodeType, line: int) -> tuple[int, int] | None:
    match = _CELL_FILE.fullmatch(code.co_filename)
    return (int(match[1]), line or 1) if match else None


def last_place(traceback: TracebackType | None) -> tuple[int, int] | None:
    """The innermost line of the notebook in a traceback."""
    places = [place_of(frame.f_code, line) for frame, line in walk_tb(traceback)]
    return next((place for place in reversed(places) if place), None)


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


def _step(node: ast.stmt, cell: int, filename: str, flags: int) -> Step:
    step = Step(Statement(cell, node.lineno, []), None, imports=isinstance(node, _IMPORTS))
    step.statement.declares = step.imports or isinstance(node, _DEFINITIONS)
    binds: set[str] = set()
    for inner in _outside_functions(node):
        match inner:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                step.defines.add(name)
            case ast.alias(name, alias):
                binds.add(alias or name.partition(".")[0])
            case ast.Name(name, ast.Store()):
                (step.defines if isinstance(node, ast.Assign) else binds).add(name)
            case ast.Call(ast.Attribute(ast.Name("grader"), "check"), [ast.Constant(str(name))]):
                step.checks.add(name)
            case ast.Call(ast.Attribute(_, "run_line_magic"), [ast.Constant("pylab"), *_]):
                step.imports = True
            case ast.Call(ast.Attribute(target)) | ast.Attribute(target, _, ast.Store()):
                step.touches.update(_root_name(target))
            case ast.Subscript(target, _, ast.Store()):
                step.touches.update(_root_name(target))
    step.statement.binds = sorted(binds | step.defines)
    if not (step.checks and isinstance(node, ast.Expr)):
        try:
            step.code = compile(ast.Module([node], []), filename, "exec", flags, dont_inherit=True)
        except SyntaxError as error:
            step.code = error
    return step


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    pending = [node]
    while pending:
        current = pending.pop()
        yield current
        if not isinstance(current, (*_DEFINITIONS, ast.Lambda)):
            pending += ast.iter_child_nodes(current)


def _root_name(node: ast.expr) -> list[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(item) for item in code.co_consts if isinstance(item, CodeType))
    return set(code.co_names).union(*inner)


def _mark_needed(steps: Sequence[Step], answers: Sequence[str]) -> None:
    modules = {name for step in steps if step.imports for name in step.statement.binds}
    affecting: dict[str, list[Step]] = {}
    for step in steps:
        step.statement.needed = step.imports
        for name in {*step.statement.binds, *(step.touches - modules)}:
            affecting.setdefault(name, []).append(step)
    pending = list(answers)
    while pending:
        for step in affecting.pop(pending.pop(), []):
            if not step.statement.needed and isinstance(step.code, CodeType):
                pending += _names_in(step.code)
            step.statement.needed = True
