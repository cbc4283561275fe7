"""Small changes to a solution. One that keeps full marks shows what its tests do not look at."""

import ast
import copy
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from tarea.course.tasks import Task

_OPERATORS: dict[type, type] = {
    **{ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult},
    **{ast.Pow: ast.Mult, ast.FloorDiv: ast.Mod, ast.Mod: ast.FloorDiv, ast.And: ast.Or},
    **{ast.Or: ast.And, ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd, ast.Eq: ast.NotEq},
    **{ast.NotEq: ast.Eq, ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt},
    **{ast.In: ast.NotIn, ast.NotIn: ast.In},
}
_OPPOSITES = {"min": "max", "argmin": "argmax", "mean": "sum", "std": "var", "any": "all"}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}
_LONGEST = 60


@dataclass(frozen=True)
class Mutant:
    line: int
    change: str
    code: str


def mutants(task: Task, most: int) -> list[Mutant]:
    """Up to `most` mutants, taken from each kind of change in turn, and always the same ones."""
    tree = task.cell.tree
    by_kind: dict[str, list[Mutant]] = {}
    # A constant that stands alone is a docstring or a `...`, so changing it changes nothing.
    alone = [node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)]
    for node in ast.walk(tree):
        lines = {getattr(node, "lineno", 0)}
        if isinstance(node, ast.FunctionDef):
            lines = set(range(node.lineno, (node.end_lineno or 0) + 1))
        if task.starter.lines.isdisjoint(lines) or (
            isinstance(node, ast.Constant) and node in alone
        ):
            continue
        for kind, other, words in _changes(node, task.name):
            change = words or f"`{_short(node)}` → `{_short(other)}`"
            # `deepcopy` takes what its memo has for an object as that object's copy.
            code = ast.unparse(copy.deepcopy(tree, {id(node): other}))
            by_kind.setdefault(kind, []).append(Mutant(min(lines), change, code))
    in_turn = itertools.chain(*itertools.zip_longest(*by_kind.values()))
    distinct = {mutant.code: mutant for mutant in in_turn if mutant}
    return sorted(list(distinct.values())[:most], key=lambda mutant: mutant.line)


def _changes(node: ast.AST, question: str) -> Iterator[tuple[str, ast.AST, str]]:
    """The changes to a node: each one's kind, new node and, if it needs one, description."""

    def but(**fields: object) -> ast.AST:
        vars(other := copy.copy(node)).update(fields)
        return other

    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op) if type(op) in _OPERATORS:
            yield "operator", but(op=_OPERATORS[type(op)]()), ""
        case ast.Compare(ops=[op]) if type(op) in _OPERATORS:
            yield "operator", but(ops=[_OPERATORS[type(op)]()]), ""
        case ast.UnaryOp(operand=operand):
            yield "operator", operand, ""
        case ast.Attribute(attr=name) if name in _OPPOSITES:
            yield "operator", but(attr=_OPPOSITES[name]), ""
        case ast.Constant(bool(value)):
            yield "constant", ast.Constant(not value), ""
        case ast.Constant(int(value) | float(value)):
            yield "constant", ast.Constant(value * 2 if 0 < value < 1 else value + 1), ""
        case ast.Constant(str(text)) if text:
            yield "constant", ast.Constant("other" if text[1:] else "b" if text == "a" else "a"), ""
        case ast.Return(ast.Tuple([first, second, *rest])):
            yield "result", but(value=ast.Tuple([second, first, *rest])), ""
        case ast.Assign([ast.Tuple([first, second, *rest])]):
            yield "result", but(targets=[ast.Tuple([second, first, *rest])]), ""
        case ast.Call(args=args, keywords=keywords):
            if len(args) > 1 and ast.dump(args[0]) != ast.dump(args[1]):
                yield "result", but(args=[args[1], args[0], *args[2:]]), ""
            for keyword in (keyword for keyword in keywords if keyword.arg):
                others = [other for other in keywords if other is not keyword]
                yield "argument", but(keywords=others), f"without `{_short(keyword)}`"
        case ast.FunctionDef(name, signature, body) if name == question or _is_a_method(signature):
            for parameter, fixing in _ignoring_each(signature):
                yield "argument", but(body=[fixing, *body]), f"`{name}` ignores `{parameter}`"


def _ignoring_each(signature: ast.arguments) -> Iterator[tuple[str, ast.stmt]]:
    """For each parameter, a statement that resets it to its default or its first value."""
    names = [parameter.arg for parameter in signature.args]
    defaults = dict(zip(names[::-1], map(ast.unparse, signature.defaults[::-1]), strict=False))
    for name in (name for name in names if name not in ("self", "cls")):
        value = defaults.get(name, f"globals().setdefault('_first_{name}', {name})")
        yield name, ast.parse(f"{name} = {value}").body[0]


def _is_a_method(signature: ast.arguments) -> bool:
    return [parameter.arg for parameter in signature.args[:1]] == ["self"]


def _short(node: ast.AST) -> str:
    text = ast.unparse(node)
    return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"
