"""A Python file as top-level definitions, from which a self-sufficient part can be cut."""

import ast
import dis
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import CodeType

from tarea.course.slips import parse, read_text, where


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
    source = read_text(path)
    lines = source.split("\n")
    definitions = []
    for node in parse(source, where(path)).body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        code = compile(ast.Module([node], []), path.name, "exec", dont_inherit=True)
        binds = _names(code, {"STORE_NAME"}, nested=False)
        uses = _names(code, {"LOAD_NAME", "LOAD_GLOBAL"}, nested=True)
        text = "\n".join(lines[first - 1 : node.end_lineno])
        place = f"{where(path)}, line {first}"
        # A statement that binds nothing, such as `X[0] = 1`, goes with the object that it changes.
        changed = _names(code, {"LOAD_NAME"}, nested=False) if not binds else frozenset()
        definitions.append(Definition(node, text, place, binds or changed, uses))
    return [d for d in definitions if d.binds - {"__doc__"}]


def needed_by(definitions: Sequence[Definition], names: Iterable[str]) -> list[Definition]:
    """The definitions of `names` and of all that they use, in their order."""
    imported = {name for d in definitions if d.is_import for name in d.binds}
    wanted = set(names)
    while True:
        kept = [d for d in definitions if wanted & (d.binds if d.is_import else d.binds - imported)]
        reached = wanted.union(*(d.uses for d in kept))
        if reached == wanted:
            return kept
        wanted = reached


def _names(code: CodeType, operations: set[str], *, nested: bool) -> frozenset[str]:
    own = frozenset(step.argval for step in dis.get_instructions(code) if step.opname in operations)
    inner = [item for item in code.co_consts if nested and isinstance(item, CodeType)]
    return own.union(*(_names(item, operations, nested=True) for item in inner))
