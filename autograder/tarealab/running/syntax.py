"""What a statement's text says of it: the names that it binds, and whether it may act."""

import ast
import functools
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from tarealab.running.statements import Code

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
    calls: set[str] = field(default_factory=set)
    # It has no call and no loop.
    idle: bool = True
    # It is idle, and can change no object either.
    inert: bool = True

    @property
    def binds(self) -> set[str]:
        return self.defines | self.imports | self.reuses


# Bounded, since the lender reads the solution anew for each submission.
@functools.lru_cache(1024)
def read(code: Code) -> Syntax:
    found = Syntax()
    assigned: set[ast.AST] = set()
    match code.node:
        case BaseException():
            return Syntax({a or b for a, b in _BOUND_IN_TEXT.findall(code.cell_source)})
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("grader"), "check"), [ast.Constant()], [])):
            return found
        case ast.Expr(ast.Call(ast.Attribute(_, "run_line_magic"), [ast.Constant("run"), *_])):
            found.imports.add("*")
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
            case ast.Call(ast.Name(name)):
                found.calls.add(name)
            case ast.AnnAssign(target):
                assigned.add(target)
            case ast.Name(name, ast.Store()):
                (found.defines if node in assigned else found.reuses).add(name)
            case ast.Attribute(_, _, ast.Store()) | ast.Subscript(_, _, ast.Store()):
                found.inert = False
        found.idle &= not isinstance(node, _WORK)
        found.inert &= found.idle and not isinstance(node, _CHANGES)
    return found


def outline(code: Code, answers: Collection[str]) -> dict[str, Any]:
    """The fields of a `Statement`."""
    said, node = read(code), code.node
    lines = code.cell_source.split("\n")[code.line - 1 : getattr(node, "end_lineno", None)]
    words = set(_WORD.findall("\n".join(lines))) if said.binds or not said.inert else set()
    return {
        "cell": code.cell,
        "line": code.line,
        "binds": sorted(said.binds),
        "mentions": [name for name in answers if name in words],
        "idle": said.idle,
    }


def _outside_functions(node: ast.AST) -> Iterator[ast.AST]:
    """A function's body does not run where it stands, though its defaults and decorators do."""
    pending = [node]
    while pending:
        yield (current := pending.pop())
        if isinstance(current, _FUNCTIONS):
            pending += [current.args, *getattr(current, "decorator_list", ())]
        else:
            pending += ast.iter_child_nodes(current)
