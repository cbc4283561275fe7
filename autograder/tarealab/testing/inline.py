"""A test that is a cell of the master, and who is to blame when a test raises an error."""

from __future__ import annotations

import ast
import functools
from collections.abc import Mapping
from numbers import Real
from traceback import walk_tb
from types import CodeType, ModuleType
from typing import Any

from tarealab import checks
from tarealab.conventions import CHECKS
from tarealab.feedback import mistakes
from tarealab.feedback.failure import Comparison, Failure
from tarealab.feedback.text import Text, as_text, say
from tarealab.rpc.client import Proxy
from tarealab.rpc.handles import is_handle, supplied_classes
from tarealab.runtime import scripts

TEST_NAMES = {name: getattr(checks, name) for name in CHECKS - {"tr"}} | {"tr": Text}
_LEFT, _RIGHT = "_left_side", "_right_side"
_GAVE_NONE = Text(
    es="Aquí hay un `None`, que es lo que dan una función sin `return` y un `inplace=True`.",
    en="Something here is `None`, as comes of `inplace=True` or of a function with no `return`.",
)
_AT_LEAST = Text(es="al menos {limit}", en="at least {limit}")
_AT_MOST = Text(es="como mucho {limit}", en="at most {limit}")
_OVER = Text(es="mayor que {limit}", en="over {limit}")
_UNDER = Text(es="menor que {limit}", en="under {limit}")
# What each operator asks of its left side, and of its right.
_BOUNDS: dict[type, tuple[Text, ...]] = {
    ast.GtE: (_AT_LEAST, _AT_MOST),
    ast.LtE: (_AT_MOST, _AT_LEAST),
    ast.Gt: (_OVER, _UNDER),
    ast.Lt: (_UNDER, _OVER),
}
_ITS_LIMIT = Text(es="el límite que fija", en="the limit that it sets")
_YOURS = Text(es="La tuya es {got:.3f}.", en="Yours is {got:.3f}.")
_FIGURE = Text(
    es="Tu cifra es {got:.8g}, y debe ser {bound}.",
    en="Your figure is {got:.8g}, and it must be {bound}.",
)
# What comes of using a value as something that it is not.
_OF_A_VALUE = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, StopIteration)


def run(
    source: str,
    location: str,
    theirs: Mapping[str, Any],
    supplied: tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]],
    solution: ModuleType | None = None,
) -> None:
    """Run a test cell. `supplied` has the code above it, its question's names, and its own."""
    parts, kept, used = supplied
    values = scripts.supplied(parts, kept) if used else {}
    given = {name: scripts.copied(values[name]) for name in used if name in values}
    namespace = {"__name__": __name__, **TEST_NAMES, **given, **theirs, "solution": solution}
    supplied_classes.set(values)
    try:
        with scripts.own_generators():
            exec(_compiled(source, location), namespace)
    except Failure:
        raise
    except AssertionError as error:
        raise _failed_at(error, _statement_of(error, source, location)) from None
    except Exception as error:
        if not is_the_answers(error):
            raise
        statement = _statement_of(error, source, location)
        code = ast.unparse(statement.test if isinstance(statement, ast.Assert) else statement)
        raise unusable(error, ", ".join(theirs), f"`{code.splitlines()[0]}`") from None


@functools.cache
def _compiled(source: str, location: str) -> CodeType:
    """An `assert a == b`, or with any other one operator, keeps `a` and `b` to show them."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        match node:
            case ast.Assert(ast.Compare(left, [_], [right]) as test):
                test.left = ast.NamedExpr(ast.Name(_LEFT, ast.Store()), left)
                test.comparators = [ast.NamedExpr(ast.Name(_RIGHT, ast.Store()), right)]
    return compile(ast.fix_missing_locations(tree), location, "exec", dont_inherit=True)


def _failed_at(error: AssertionError, statement: ast.stmt) -> Failure:
    test = statement.test if isinstance(statement, ast.Assert) else statement
    line = f"`{ast.unparse(test).splitlines()[0]}`"
    names = list(walk_tb(error.__traceback__))[-1][0].f_locals
    if not (isinstance(test, ast.Compare) and len(test.ops) == 1 and _RIGHT in names):
        return failed(error, line)
    got, wanted, other_side = names[_LEFT], names[_RIGHT], test.comparators[0]
    # `abs(a - b) < 0.01` asks for a value, and sets no threshold.
    bounds = None if "abs(" in line else _BOUNDS.get(type(test.ops[0]))
    if _is_written_out(test.left):
        got, wanted, other_side, bounds = wanted, got, test.left, bounds and bounds[::-1]
    failure = failed(error, line + ("" if is_handle(got) else f"\n→ `{_brief(got)}`"))
    if isinstance(test.ops[0], ast.Eq):
        failure.comparison = Comparison(got, wanted)
    elif bounds and isinstance(got, Real) and isinstance(wanted, Real) and failure.mistake.vague:
        # A hint is shown for a hidden test too, so it holds no number that the test worked out.
        limit = f"{wanted:g}" if _is_written_out(other_side) else _ITS_LIMIT
        figure = _FIGURE.format(got=got, bound=bounds[0].format(limit=f"{wanted:.8g}"))
        said = failure.detail if error.args and failure.detail else as_text(line)
        mistake = mistakes.THRESHOLD.format(bound=bounds[0].format(limit=limit))
        failure = Failure(mistake, Text({k: f"{v}\n{say(figure, k)}" for k, v in said.items()}))
        # A share to three decimals, such as an accuracy, is too short to carry a hidden input out.
        if 0 < float(wanted) < 1 and 0 <= float(got) <= 1 and round(float(got), 3) != wanted:
            failure.concealed = mistake
            failure.mistake = mistake.followed_by(_YOURS.format(got=got))
    return failure


def _brief(value: Any) -> str:
    return " ".join(repr(value).split())[:100]


def _is_written_out(node: ast.expr) -> bool:
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)


def is_answered(answer: Any, *others: Any) -> None:
    """Fail if a function is still blank. A blank value has failed already, when it was read."""
    if type(answer) is Proxy:
        answer.client.require_answer(answer.__name__)


def failed(error: AssertionError, line: str = "") -> Failure:
    """The failure for `assert CONDITION, WHY`. WHY is a `Mistake`, a `Text`, a string or absent."""
    why = error.args[0] if error.args else None
    if isinstance(why, checks.Mistake):
        return Failure(why)
    return Failure(mistakes.NOT_AS_ASKED, why if isinstance(why, Text) else str(error) or line)


def is_the_answers(error: BaseException) -> bool:
    """Whether an error in a test is the answer's fault, given that the solution passes the test."""
    frames = [frame.f_code.co_name for frame, _ in walk_tb(error.__traceback__)]
    is_misspelt = isinstance(error, AttributeError) and isinstance(error.obj, ModuleType)
    return isinstance(error, _OF_A_VALUE) and not is_misspelt and "recognise" not in frames


def unusable(error: BaseException, name: str, line: str = "") -> Failure:
    detail = f"{line}\n{type(error).__name__}: {error}".strip()
    mistake = mistakes.UNUSABLE.format(name=name)
    if "'NoneType'" in str(error):
        mistake = mistake.followed_by(_GAVE_NONE)
    return Failure(mistake, detail)


def _statement_of(error: BaseException, source: str, location: str) -> ast.stmt:
    """The innermost statement of the test that was running when the error came."""
    line = [n for frame, n in walk_tb(error.__traceback__) if frame.f_code.co_filename == location][
        -1
    ]
    statements = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.stmt))
    return [node for node in statements if node.lineno <= line <= (node.end_lineno or 0)][-1]
