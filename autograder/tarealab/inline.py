"""A test that is a cell of the master, and who is to blame when a test raises an error."""

from __future__ import annotations

import ast
import functools
from collections.abc import Mapping
from traceback import walk_tb
from types import CodeType, ModuleType
from typing import Any

from tarealab import checks, mistakes, scripts
from tarealab.conventions import CHECKS
from tarealab.crossing.handles import is_handle, supplied_classes
from tarealab.crossing.visit import StandIn
from tarealab.evidence import Comparison
from tarealab.failure import Failure
from tarealab.text import Text

TEST_NAMES = {name: getattr(checks, name) for name in CHECKS - {"tr"}} | {"tr": Text}
_LEFT, _RIGHT = "_left_side", "_right_side"
_GAVE_NONE = Text(
    es="Aquí hay un `None`: puede faltar un `return`, como el `return self` de `fit`.",
    en="Something here is `None`: a `return` may be missing, such as `return self` in `fit`.",
)
# What comes of using a value as something that it is not.
_OF_A_VALUE = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, StopIteration)


def run(
    source: str,
    place: str,
    theirs: Mapping[str, Any],
    supplied: tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]],
    solution: ModuleType | None = None,
) -> None:
    """`supplied` has the code above it, the names that its question uses, and its own."""
    parts, kept, used = supplied
    values = scripts.supplied(parts, kept) if used else {}
    given = {name: scripts.copied(values[name]) for name in used if name in values}
    namespace = {"__name__": __name__, **TEST_NAMES, **given, **theirs, "solution": solution}
    supplied_classes.set(values)
    try:
        with scripts.own_chance():
            exec(_compiled(source, place), namespace)
    except Failure:
        raise
    except AssertionError as error:
        failure = failed(error, _line_of(error, source, place) + _left_side(error))
        failure.comparison = _sides(error)
        raise failure from None
    except Exception as error:
        if not is_the_answers(error):
            raise
        raise unusable(error, ", ".join(theirs), _line_of(error, source, place)) from None


@functools.cache
def _compiled(source: str, place: str) -> CodeType:
    """An `assert a == b` keeps `a` and `b`, to show them."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert):
            kept = ast.Name(_LEFT, ast.Store())
            is_equality = isinstance(node.test, ast.Compare) and [*map(type, node.test.ops)] == [
                ast.Eq
            ]
            right = ast.Name(_RIGHT, ast.Store())
            if is_equality and isinstance(node.test, ast.Compare):
                node.test.comparators = [ast.NamedExpr(right, node.test.comparators[0])]
            if (
                isinstance(node.test, ast.Compare)
                and len(node.test.ops) == 1
                and not isinstance(node.test.left, ast.Constant)
            ):
                node.test.left = ast.copy_location(
                    ast.NamedExpr(kept, node.test.left), node.test.left
                )
            else:
                forget = ast.NamedExpr(kept, ast.Constant(...))
                node.test = ast.copy_location(ast.BoolOp(ast.And(), [forget, node.test]), node.test)
            forget = ast.NamedExpr(right, ast.Constant(...))
            node.test = ast.copy_location(ast.BoolOp(ast.And(), [forget, node.test]), node.test)
    return compile(ast.fix_missing_locations(tree), place, "exec", dont_inherit=True)


def _left_side(error: AssertionError) -> str:
    frame = list(walk_tb(error.__traceback__))[-1][0]
    left = frame.f_locals.get(_LEFT, ...)
    if left is ... or is_handle(left):
        return ""
    return f"\n→ `{' '.join(repr(left).split())[:100]}`"


def _sides(error: AssertionError) -> Comparison | None:
    names = list(walk_tb(error.__traceback__))[-1][0].f_locals
    left, right = names.get(_LEFT, ...), names.get(_RIGHT, ...)
    return None if left is ... or right is ... else Comparison(left, right)


def is_answered(answer: Any, *others: Any) -> None:
    """A value that is not has failed already, as it was read."""
    if type(answer) is StandIn:
        answer.visit.require_answer(answer.__name__)


def failed(error: AssertionError, line: str = "") -> Failure:
    """From `assert CONDITION, WHY`, where WHY is a `Mistake`, a `Text`, a string or absent."""
    why = error.args[0] if error.args else None
    if isinstance(why, checks.Mistake):
        return Failure(why)
    return Failure(mistakes.NOT_AS_ASKED, why if isinstance(why, Text) else str(error) or line)


def is_the_answers(error: BaseException) -> bool:
    """The solution passes the same test, so it is, unless it can only be a slip of the author's."""
    frames = [frame.f_code.co_name for frame, _ in walk_tb(error.__traceback__)]
    is_misspelt = isinstance(error, AttributeError) and isinstance(error.obj, ModuleType)
    return isinstance(error, _OF_A_VALUE) and not is_misspelt and "recognise" not in frames


def unusable(error: BaseException, name: str, line: str = "") -> Failure:
    detail = f"{line}\n{type(error).__name__}: {error}".strip()
    mistake = mistakes.UNUSABLE.format(name=name)
    if "'NoneType'" in str(error):
        mistake = mistake.followed_by(_GAVE_NONE)
    return Failure(mistake, detail)


def _line_of(error: BaseException, source: str, place: str) -> str:
    lines = [n for frame, n in walk_tb(error.__traceback__) if frame.f_code.co_filename == place]
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Assert) and node.lineno <= lines[-1] <= (node.end_lineno or 0):
            return f"`{ast.unparse(node.test)}`"
    return f"`{source.splitlines()[lines[-1] - 1].strip()}`"
