"""A Python file as top-level definitions, from which a self-sufficient part can be cut."""

import ast
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import CodeType

from tarea.course.faults import SourceError, parse, read_text, where
from tarealab.runtime.names import operands, read_by

Function = ast.FunctionDef | ast.AsyncFunctionDef


@dataclass(frozen=True)
class Definition:
    node: ast.stmt
    text: str
    place: str
    binds: frozenset[str]
    uses: frozenset[str]

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)


def read_definitions(path: Path) -> list[Definition]:
    """The definitions in a test file."""
    return changing(definitions_in(read_text(path), where(path)))


def changing(found: list[Definition]) -> list[Definition]:
    """The definitions, where a statement like `X[0] = 1` counts as binding `X`."""
    found = [replace(d, binds=d.binds or operands(_compiled(d.node), "LOAD_NAME")) for d in found]
    return [d for d in found if d.binds - {"__doc__"}]


def definitions_in(source: str, place: str) -> list[Definition]:
    lines, definitions = source.split("\n"), []
    for node in parse(source, place).body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        try:
            code = _compiled(node)
        except SyntaxError as error:
            raise SourceError(f"{place}, line {error.lineno}", error.msg) from None
        binds, uses = operands(code, "STORE_NAME"), read_by(code)
        text = "\n".join(lines[first - 1 : node.end_lineno])
        if first == node.lineno and (node.col_offset or ";" in lines[(node.end_lineno or 1) - 1]):
            text = ast.get_source_segment(source, node) or text
        definitions.append(Definition(node, text, f"{place}, line {first}", binds, uses))
    return definitions


def _compiled(node: ast.stmt) -> CodeType:
    with warnings.catch_warnings(action="ignore"):
        return compile(ast.Module([node], []), "", "exec", dont_inherit=True)


def needed_by(definitions: Sequence[Definition], names: Iterable[str]) -> list[Definition]:
    """The definitions of `names` and of all that they use, in their order."""
    imported = {name for d in definitions if d.is_import for name in d.binds}
    wanted = set(names)
    while True:
        # `np.random.seed(0)` changes the library alone, whereas `np.add(X, 1, out=X)` is about X.
        kept = [d for d in definitions if wanted & (d.binds - imported or d.binds)]
        reached = wanted.union(*(d.uses for d in kept))
        if reached == wanted:
            return kept
        wanted = reached
