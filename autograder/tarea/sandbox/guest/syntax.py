"""What a statement's text says of it: the names that it binds and mentions, and if it may act."""

import ast
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from tarea.sandbox.guest.statements import Code

_BOUND_IN_TEXT = re.compile(r"(?:\bdef|\bclass|\bimport|\bas)\s+(\w+)|^(\w+)\s*=", re.MULTILINE)
_WORD = re.compile(r"[^\W\d]\w*")
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_WORK = (ast.Call, ast.For, ast.While, ast.With, ast.comprehension)
_CHANGES = (ast.ClassDef, ast.AugAssign, ast.Delete, ast.Starred)


@dataclass
class Syntax:
    # Names given a value by `def`, `class` or `=`; by an import; and by a loop or a `with`.
    defines: set[str] = field(default_factory=set)
    imports: set[str] = field(default_factory=set)
    reuses: set[str] = field(default_factory=set)
    # It has no call and no loop.
    idle: bool = True
    # It is idle, and can change no object either.
    inert: bool = True

    @property
    def binds(self) -> set[str]:
        return self.defines | self.imports | self.reuses


def read(code: Code) -> Syntax:
    found = Syntax()
    assigned: set[ast.AST] = set()
    match code.node:
        case BaseException():
            return Syntax({a or b for a, b in _BOUND_IN_TEXT.findall(code.cell_source)})
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("grader"), "check"), [ast.Constant()], [])):
            return found
    for node in _outside_functions(code.node):
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                found.defines.add(name)
                found.inert &= not node.decorator_list
            case ast.alias(name, alias):
                found.imports.add(alias or name.partition(".")[0])
                found.inert &= name != "*"
            case ast.Assign(targets):
                assigned.update(*map(ast.walk, targets))
            case ast.AnnAssign(target):
                assigned.add(target)
            case ast.Name(name, ast.Store()):
                (found.defines if node in assigned else found.reuses).add(name)
            case ast.Attribute(_, _, ast.Store()) | ast.Subscript(_, _, ast.Store()):
                found.inert = False
        found.idle &= not isinstance(node, _WORK)
        found.inert &= found.idle and not isinstance(node, _CHANGES)
    return found


def outline(codes: Sequence[Code], answers: Collection[str]) -> list[dict[str, Any]]:
    """Each statement as a `Statement` record."""
    known, statements = set(answers), []
    for code in codes:
        syntax, names = read(code), set()
        if isinstance(code.node, ast.stmt) and (syntax.binds or not syntax.inert):
            names = syntax.binds | _mentions(code.node, known)
        if not _imports_a_loaded_library(code.node):
            known |= syntax.binds
        is_def = syntax.inert and isinstance(code.node, ast.FunctionDef)
        about = {"binds": sorted(syntax.binds), "idle": syntax.idle, "is_def": is_def}
        statements.append(({"cell": code.cell, "line": code.line} | about, names))
    return [about | {"names": sorted(names & known)} for about, names in statements]


def _mentions(statement: ast.stmt, known: set[str]) -> set[str]:
    """Adds to `known` the other places that it may keep a value in."""
    found: set[str] = set()
    pending: list[tuple[ast.AST, frozenset[str]]] = [(statement, frozenset())]
    while pending:
        node, local = pending.pop()
        match node:
            case ast.Name(name):
                found.update({name} - local)
                continue
            case ast.Constant(text):
                found.update(_WORD.findall(text) if isinstance(text, str) else ())
                continue
            case ast.Expr(ast.Constant()):
                continue
            case ast.Attribute(_, name, context):
                found.add(name)
                known.update([name] if isinstance(context, ast.Store) else ())
            case ast.Global(names):
                known.update(names)
            case ast.alias(name) | ast.ImportFrom(str(name)):
                found.update(name.split("."))
                if isinstance(node, ast.ImportFrom) and not _imports_a_loaded_library(node):
                    known.update(name.split("."))
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                given = (a.arg for a in ast.iter_child_nodes(node.args) if isinstance(a, ast.arg))
                inner = local.union(given)
                pending += [(part, inner) for part in _body(node)]
        pending += [(child, local) for child in _children(node)]
    return found


def _imports_a_loaded_library(node: object) -> bool:
    match node:
        case ast.Import([ast.alias(module)]) | ast.ImportFrom(str(module)):
            return module.partition(".")[0] in sys.modules
    return False


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    pending = [node]
    while pending:
        yield (current := pending.pop())
        pending += _children(current)


def _children(node: ast.AST) -> list[ast.AST]:
    """Without a function's body, which does not run where it stands."""
    body = _body(node)
    return [child for child in ast.iter_child_nodes(node) if child not in body]


def _body(node: ast.AST) -> Sequence[ast.AST]:
    if not isinstance(node, _FUNCTIONS):
        return ()
    return node.body if isinstance(node.body, list) else [node.body]
