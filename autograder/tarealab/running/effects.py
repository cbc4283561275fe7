"""Which names a statement may give a new value, or change in place, going by its text."""

import ast
from collections.abc import Iterator

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def rebinds(statement: ast.AST) -> set[str]:
    names = (node for node in _outside_definitions(statement) if isinstance(node, ast.Name))
    defined = [statement.name] if isinstance(statement, _DEFINITIONS) else []
    return {*defined, *(name.id for name in names if not isinstance(name.ctx, ast.Load))}


def mutates(statement: ast.AST) -> set[str]:
    """As `table[k] = ...` and `model.fit(...)` do."""
    found = set()
    for node in _outside_definitions(statement):
        match node:
            case ast.Attribute(start, _, ast.Store()) | ast.Subscript(
                start, _, ast.Store() | ast.Del()
            ):
                pass
            case ast.Expr(ast.Call(ast.Attribute(start))):
                pass
            case _:
                continue
        while isinstance(start, ast.Attribute | ast.Subscript):
            start = start.value
        if isinstance(start, ast.Name):
            found.add(start.id)
    return found


def reads(statement: ast.AST) -> set[str]:
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    is_augmented = isinstance(statement, ast.AugAssign)
    return {name.id for name in names if is_augmented or isinstance(name.ctx, ast.Load)}


def _outside_definitions(node: ast.AST) -> Iterator[ast.AST]:
    if not isinstance(node, (*_DEFINITIONS, ast.Lambda, ast.comprehension)):
        yield node
        for child in ast.iter_child_nodes(node):
            yield from _outside_definitions(child)
