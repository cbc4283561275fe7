"""The features of code: hashes of its syntax tree that stay the same when a copy is disguised.

Each expression and statement has two. Its *shape* ignores which variables it uses. Its *value*
replaces each variable with what was assigned to it. Neither depends on names, layout, comments,
messages, or the order of independent statements, operands and keywords.
"""

import ast
import builtins
import re
import warnings
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

# A feature is the hash of a piece of code, a run of words or a wrong result.
Feature = int

# A feature has at least this many nodes, since anyone would write the likes of `np.mean(x)`.
_SMALLEST = 6
_MAGIC = re.compile(r"^([ \t]*)[%!].*", re.MULTILINE)
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)
_BUILTINS = frozenset(vars(builtins))
_NOT_CHILDREN = {"ctx", "annotation", "returns", "type_comment", "type_params", "kind"}
_UNORDERED = {"body", "orelse", "keywords"}
_COMMUTATIVE = (ast.Add, ast.Mult, ast.BitAnd, ast.BitOr)
_MIRRORED: dict[type, type] = {ast.Gt: ast.Lt, ast.GtE: ast.LtE}


class Piece(NamedTuple):
    feature: Feature
    first_line: int
    last_line: int
    # The name of the outermost function or class that contains the piece.
    within: str


class _Hashes(NamedTuple):
    shape: int
    value: int
    size: int


_NOTHING = _Hashes(0, 0, 0)


def pieces(source: str) -> list[Piece]:
    reader = _Reader()
    if not (reader.read(source) or reader.read(_MAGIC.sub(r"\1pass", source))):
        # A copy may have a syntax error of its own, so each line is then parsed separately.
        for number, line in enumerate(map(str.strip, source.split("\n"))):
            reader.read(line + " pass" * line.endswith(":"), number)
    return reader.pieces


def _hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def _leaf(text: str) -> _Hashes:
    code = _hash(text)
    return _Hashes(code, code, 1)


class _Reader:
    """A walk of the syntax tree that collects its pieces.

    A small number in a hash, such as the 3 of a comprehension, only tells one kind of node apart.
    """

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self._values: dict[str, int] = {}
        self._within, self._offset = "", 0

    def read(self, source: str, offset: int = 0) -> bool:
        with suppress(*_UNPARSABLE), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self._offset = offset
            for statement in ast.parse(source).body:
                self._within = getattr(statement, "name", "")
                self._visit(statement)
            return True
        return False

    def _visit(self, node: ast.AST) -> _Hashes:
        match node:
            case ast.Name(name):
                if name in _BUILTINS and name not in self._values:
                    return _leaf(name)
                return _Hashes(1, self._values.get(name, 1), 1)
            case ast.Constant(constant):
                is_message = isinstance(constant, str) and " " in constant
                return _leaf("message" if is_message else ascii(constant))
            case ast.Attribute(owner, name):
                return self._combine(node, _hash(name), [self._visit(owner)])
            case ast.keyword(name, value):
                inner, code = self._visit(value), _hash(name or "")
                return _Hashes(hash((code, inner.shape)), hash((code, inner.value)), inner.size + 1)
            case ast.BinOp(left, operator, right):
                sides = [self._visit(left), self._visit(right)]
                is_unordered = isinstance(operator, _COMMUTATIVE)
                return self._combine(node, _hash(type(operator).__name__), sides, is_unordered)
            case ast.Compare(left, [operator], [right]):
                sides, kind = [self._visit(left), self._visit(right)], type(operator)
                sides = sides[::-1] if kind in _MIRRORED else sides
                code = _hash(_MIRRORED.get(kind, kind).__name__)
                return self._combine(node, code, sides, kind in (ast.Eq, ast.NotEq))
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, ast.expr() as value):
                return self._assign(node, target, self._visit(value))
            case ast.For(target, source) | ast.comprehension(target, source):
                self._bind(target, hash((2, self._visit(source).value)))
            case ast.ListComp(element, loops) | ast.GeneratorExp(element, loops):
                return self._combine(node, 3, [*map(self._visit, loops), self._visit(element)])
            case ast.FunctionDef() | ast.Lambda():
                return self._function(node)
            case ast.Expr(ast.Constant()) | ast.Import() | ast.ImportFrom() | ast.Pass():
                return _NOTHING
            case ast.Expr(value) | ast.Return(ast.expr() as value):
                return self._visit(value)
        return self._generic(node)

    def _generic(self, node: ast.AST) -> _Hashes:
        parts = []
        for name in node._fields:
            child = None if name in _NOT_CHILDREN else getattr(node, name, None)
            if isinstance(child, ast.AST):
                parts.append(self._visit(child))
            elif isinstance(child, list):
                found = [self._visit(item) for item in child if isinstance(item, ast.AST)]
                parts += sorted(found) if name in _UNORDERED else found
        parts = [part for part in parts if part.size]
        return self._combine(node, _hash(type(node).__name__), parts)

    def _function(self, node: ast.FunctionDef | ast.Lambda) -> _Hashes:
        outer = self._values
        # A function starts afresh, so that it has the same features wherever it is defined.
        self._values = {arg.arg: hash((4, index)) for index, arg in enumerate(node.args.args)}
        body = node.body if isinstance(node.body, list) else [node.body]
        parts = [part for part in map(self._visit, body) if part.size]
        self._values = outer
        return self._combine(node, 5, parts, True) if len(parts) > 1 else (parts or [_NOTHING])[0]

    def _assign(self, node: ast.AST, target: ast.expr, value: _Hashes) -> _Hashes:
        if isinstance(target, ast.Subscript | ast.Attribute):
            return self._combine(node, 6, [self._visit(target), value])
        self._bind(target, value.value)
        return value

    def _bind(self, target: ast.expr, value: int) -> None:
        if isinstance(target, ast.Name):
            self._values[target.id] = value
        for index, element in enumerate(getattr(target, "elts", ())):
            self._bind(element, hash((value, index)))

    def _combine(
        self, node: ast.AST, code: int, parts: list[_Hashes], is_unordered: bool = False
    ) -> _Hashes:
        """A node's hashes, from those of its parts. They become pieces if it is large enough."""
        shapes, values, sizes = zip(*parts, strict=True) if parts else ((), (), ())
        if is_unordered:
            shapes, values = tuple(sorted(shapes)), tuple(sorted(values))
        found = _Hashes(hash((code, shapes)), hash((code, values)), 1 + sum(sizes))
        if found.size >= _SMALLEST and isinstance(node, ast.expr | ast.stmt):
            first, last = node.lineno + self._offset, (node.end_lineno or 0) + self._offset
            self.pieces.append(Piece(found.shape, first, last, self._within))
            self.pieces.append(Piece(found.value, first, last, self._within))
        return found
