"""Read a notebook's statements before they run: what each does, and which are worth running."""

import ast
import re
import sys
from collections.abc import Collection, Sequence

from tarealab.running.history import Statement
from tarealab.running.statements import Code
from tarealab.runtime.names import Names, names_in

_BOUND_IN_TEXT = re.compile(r"(?:\bdef|\bclass|\bimport|\bas)\s+(\w+)|^(\w+)\s*=", re.MULTILINE)
_CONSTANT_PARTS = (ast.Constant, ast.Tuple, ast.Load, ast.UnaryOp, ast.unaryop)


def outline(code: Code) -> Statement:
    if isinstance(code.node, BaseException):
        names = Names({a or b for a, b in _BOUND_IN_TEXT.findall(code.cell_source)})
    else:
        names = names_in(code.node)
    statement = Statement(**vars(names), cell=int(code.cell), line=code.line)
    statement.only_defines = _only_defines(code.node)
    match code.node:
        case ast.Expr(
            ast.Call(ast.Attribute(ast.Name("grader"), "check"), [ast.Constant(str(name))], [])
        ):
            return Statement(
                cell=statement.cell, line=statement.line, checks=name, only_defines=True
            )
        case ast.Expr(ast.Call(ast.Attribute(_, "run_line_magic"), [ast.Constant("run"), *_])):
            statement.binds.add("*")
        case (
            ast.Assign(_, last)
            | ast.FunctionDef(body=[ast.Expr(last)] | [ast.Expr(), ast.Expr(last)])
        ):
            statement.is_blank = isinstance(last, ast.Constant) and last.value is ...
    return statement


def _only_defines(node: ast.AST | BaseException) -> bool:
    match node:
        case ast.FunctionDef(_, arguments, _, []):
            defaults = filter(None, [*arguments.defaults, *arguments.kw_defaults])
            return all(map(_is_constant, defaults))
        case ast.Assign([ast.Name() | ast.Tuple()], value) | ast.Expr(value):
            return _is_constant(value)
        case ast.Import([ast.alias(module)]):
            return module in sys.modules
        case ast.ImportFrom(module, [ast.alias(name)]):
            return module in sys.modules and name != "*"
    return isinstance(node, BaseException)


def _is_constant(node: ast.AST) -> bool:
    """Whether a node is a constant. A list is not, since whatever holds it can change it."""
    return all(isinstance(part, _CONSTANT_PARTS) for part in ast.walk(node))


def needless_illustrations(
    codes: Sequence[Code],
    statements: Sequence[Statement],
    illustrations: Collection[int],
    questions: Collection[str],
) -> set[int]:
    """The illustration cells to skip, so that editing one changes no score.

    One is run only if a student has put there an answer, or a definition that later cells need.
    """
    known: set[str] = set()
    new: dict[int, set[str]] = {cell: set() for cell in illustrations}
    for code, statement in zip(codes, statements, strict=True):
        if statement.cell in new:
            new[statement.cell] |= statement.binds - known | _new_columns(code.node)
            new[statement.cell] |= (statement.binds | statement.mutates).intersection(questions)
        else:
            known |= statement.binds
    needed, needless = {*questions, "*"}, set()
    for code, statement in reversed(list(zip(codes, statements, strict=True))):
        if statement.cell in new and needed.isdisjoint(new[statement.cell]):
            needless.add(statement.cell)
        else:
            needed |= statement.reads | _labels(code.node)
    return needless


def _new_columns(node: ast.AST | BaseException) -> set[str]:
    match node:
        case ast.Assign([ast.Subscript(_, ast.Constant(str(label)))]):
            return {f"[{label}]"}
    return set()


def _labels(node: ast.AST | BaseException) -> set[str]:
    """The columns that a statement may read, as `table["label"]` or `table.label`."""
    parts = ast.walk(node) if isinstance(node, ast.AST) else ()
    words = (getattr(part, "attr", None) or getattr(part, "value", None) for part in parts)
    return {f"[{word}]" for word in words if isinstance(word, str)}
