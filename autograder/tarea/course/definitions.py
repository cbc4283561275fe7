"""A Python file as top-level definitions, from which a self-sufficient part can be cut."""

import ast
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from types import CodeType

from tarea.course.faults import SourceError, parse
from tarealab.runtime.names import operands, reachable, read_by

Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class Definition:
    """One top-level statement, with the global names that it binds and reads."""

    node: ast.stmt
    text: str
    location: str
    binds: frozenset[str]
    uses: frozenset[str]

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)


def changing(found: list[Definition]) -> list[Definition]:
    """The definitions, where a statement like `X[0] = 1` counts as binding `X`."""
    found = [replace(d, binds=d.binds or operands(_compiled(d.node), "LOAD_NAME")) for d in found]
    return [d for d in found if d.binds - {"__doc__"}]


def definitions_in(source: str, location: str) -> list[Definition]:
    lines, definitions = source.split("\n"), []
    for node in parse(source, location).body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        try:
            code = _compiled(node)
        except SyntaxError as error:
            raise SourceError(f"{location}, line {error.lineno}", error.msg) from None
        binds, uses = operands(code, "STORE_NAME"), read_by(code)
        text = "\n".join(lines[first - 1 : node.end_lineno])
        # A statement may share its line with another, as in `a = 1; b = 2`.
        if first == node.lineno and (node.col_offset or ";" in lines[(node.end_lineno or 1) - 1]):
            text = ast.get_source_segment(source, node) or text
        definitions.append(Definition(node, text, f"{location}, line {first}", binds, uses))
    return definitions


def _compiled(node: ast.stmt) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        return compile(ast.Module([node], []), "", "exec", dont_inherit=True)


def imported_by(definitions: Iterable[Definition]) -> set[str]:
    return {name for d in definitions if d.is_import for name in d.binds}


def defined_by(definitions: Iterable[Definition]) -> set[str]:
    """The names that they bind other than by importing."""
    return {name for d in definitions if not d.is_import for name in d.binds}


def needed_by(definitions: Sequence[Definition], names: Iterable[str]) -> list[Definition]:
    """The definitions of `names` and of all that they use, in their order."""
    imported = imported_by(definitions)

    def defining(wanted: set[str]) -> list[Definition]:
        # `np.random.seed(0)` changes the library alone, whereas `np.add(X, 1, out=X)` is about X.
        return [d for d in definitions if wanted & (d.binds - imported or d.binds)]

    return defining(reachable(names, lambda name: (n for d in defining({name}) for n in d.uses)))
