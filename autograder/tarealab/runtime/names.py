"""The names that code binds, changes and reads, going by its syntax tree or by its bytecode.

`symtable` cannot replace this. It misses the read in `n += 1`, knows nothing of changes in place,
and from Python 3.12 takes a comprehension's variables for the module's.
"""

import ast
import dis
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from types import CodeType

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# Code that uses these can reach a name without spelling it out.
INDIRECT = {"eval", "exec", "globals", "vars", "setattr", "get_ipython", "__import__"}
_WORK = (ast.Call, ast.For, ast.While, ast.With, *_COMPREHENSIONS)


@dataclass
class Names:
    """Global names only: what a function or a comprehension keeps to itself is left out."""

    binds: set[str] = field(default_factory=set)
    # The objects that it works on in place, as `table[k] = ...` and `model.fit(...)` do.
    mutates: set[str] = field(default_factory=set)
    # This includes what the functions that it defines will read when they are called.
    reads: set[str] = field(default_factory=set)
    calls: set[str] = field(default_factory=set)
    # Whether it has no call and no loop, outside the bodies of its functions.
    is_idle: bool = True
    # Whether a function that it defines does more than work out a result from what it reads.
    has_effects: bool = False


def names_in(*nodes: ast.AST) -> Names:
    return _walk(nodes)[0]


def operands(code: CodeType, *operations: str) -> frozenset[str]:
    """The names that these bytecode operations work on, outside the code's own functions."""
    steps = dis.get_instructions(code)
    return frozenset(step.argval for step in steps if step.opname in operations)


def read_by(code: CodeType) -> frozenset[str]:
    """The global names that compiled code reads, in its own functions too."""
    inner = (read_by(item) for item in code.co_consts if isinstance(item, CodeType))
    return operands(code, "LOAD_NAME", "LOAD_GLOBAL").union(*inner)


def reachable(start: Iterable[str], leads_to: Callable[[str], Iterable[str]]) -> set[str]:
    """The names in `start`, and all that they lead to in any number of steps."""
    found = set(start)
    for name in (waiting := [*found]):
        new = set(leads_to(name)) - found
        found |= new
        waiting += new
    return found


def _walk(nodes: Iterable[ast.AST]) -> tuple[Names, bool]:
    """The names in these nodes, and whether as a function's body they would act outside it."""
    names, pending = Names(), list(nodes)
    imported: set[str] = set()
    discards_a_result = False
    declared_global: set[str] = set()
    while pending:
        node = pending.pop()
        names.is_idle &= not isinstance(node, _WORK)
        match node:
            case ast.Name(name, use):
                (names.reads if isinstance(use, ast.Load) else names.binds).add(name)
                continue
            case ast.AugAssign(ast.Name(name)):
                names.reads.add(name)
            case ast.Call(ast.Name(name)):
                names.calls.add(name)
            case ast.Attribute(_, _, ast.Store()) | ast.Subscript(_, _, ast.Store() | ast.Del()):
                names.mutates.update(_owner(node))
            case ast.Expr(ast.Call(ast.Attribute() as method)):
                # By custom, a method such as `to_csv` writes the object out and leaves it as it is.
                owner = [] if method.attr.startswith("to_") else _owner(method)
                names.mutates.update(owner)
                discards_a_result |= not owner
            case ast.Expr(ast.Call(ast.Name(name))):
                discards_a_result |= name != "print"
            case ast.alias(name, alias):
                imported.add(alias or name.partition(".")[0])
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names.binds.add(name)
            case ast.Global(declared) | ast.Nonlocal(declared):
                declared_global.update(declared)
        pending += _outer_parts(node, names)
    acts = discards_a_result or bool(declared_global or names.mutates & imported)
    names.binds = (names.binds | imported) - declared_global
    return names, acts or not names.reads.isdisjoint({"open", *INDIRECT})


def _outer_parts(node: ast.AST, names: Names) -> Iterable[ast.AST]:
    """The parts of a node that run in the scope around it. What the rest reads goes to `names`."""
    if isinstance(node, _FUNCTIONS):
        inner, acts = _walk(node.body if isinstance(node.body, list) else [node.body])
        parameters = {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
        names.reads |= inner.reads - inner.binds - parameters
        names.has_effects |= (
            acts or inner.has_effects or bool(inner.mutates - inner.binds - parameters)
        )
        return [node.args, *getattr(node, "decorator_list", ())]
    if isinstance(node, _COMPREHENSIONS):
        inner = names_in(*ast.iter_child_nodes(node))
        names.reads |= inner.reads - inner.binds
        names.calls |= inner.calls - inner.binds
        return [node.generators[0].iter]
    if isinstance(node, ast.ClassDef):
        inner = names_in(*node.body)
        names.reads |= inner.reads
        names.is_idle &= inner.is_idle
        return [*node.bases, *node.keywords, *node.decorator_list]
    return ast.iter_child_nodes(node)


def _owner(node: ast.AST) -> list[str]:
    """The name that a chain of attributes and indexes starts with, if it starts with one."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return [node.id] if isinstance(node, ast.Name) else []
