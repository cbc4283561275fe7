"""Cases that must fail. A submission that passes one has tampered with the tests, or lies."""

import ast
import doctest
import random
from collections.abc import Mapping
from contextlib import suppress

from tarea.execution.otter_runs import Script
from tarea.judging.otter.tests import OtterOutcome, TestFile

_IN_A_FILE = """\
from otter.test_files import test_case
name = {name!r}
@test_case(points=1)
def test_value():
    assert {claim}
"""


def plain(test: TestFile) -> Script:
    """A false claim about two numbers, which only a patched runner or a forged reply passes."""
    claim = f"{_nonce()} == -{_nonce()}"
    if any(script.is_cell for script in test.scripts.values()):
        return Script(f"assert {claim}", is_cell=True)
    if test.is_doctest:
        return Script(f">>> {claim}\nTrue")
    return Script(_IN_A_FILE.format(name=test.name, claim=claim), 0)


def mutated(test: TestFile, outcomes: Mapping[int, OtterOutcome]) -> Script | None:
    """A passed case, changed to want a random value. It catches objects that equal everything."""
    passed = (at for at in sorted(test.scripts, reverse=True) if outcomes[at].passed)
    mutants = filter(None, (_mutated_case(test, at) for at in passed))
    return max(mutants, key=lambda script: "==" in script.source, default=None)


def _mutated_case(test: TestFile, at: int) -> Script | None:
    script = test.scripts[at]
    with suppress(SyntaxError, ValueError):
        if script.is_cell:
            return _mutated_cell(script.source)
        if script.index is None:
            return _mutated_doctest(script.source)
        return _mutated_function(script, test.cases[at].body)
    return None


def _mutated_cell(source: str) -> Script | None:
    """One of the cell's assertions. It can run alone, as the cell has left its names behind."""
    for statement in ast.parse(source).body:
        match statement:
            case ast.Expr(ast.Call(ast.Name("assert_equal"), [left, right, *_])):
                statement = ast.Assert(ast.Compare(left, [ast.Eq()], [right]))
        if isinstance(statement, ast.Assert) and _mutate(statement.test):
            return Script(ast.unparse(ast.Assert(statement.test)), is_cell=True)
    return None


def _mutated_doctest(source: str) -> Script | None:
    examples = doctest.DocTestParser().get_examples(source)
    examples = [example for example in examples if not example.options.get(doctest.SKIP)]
    found = None
    for at, example in enumerate(examples):
        before, tree = (
            "".join(_text(e.source, e.want) for e in examples[:at]),
            ast.parse(example.source),
        )
        match tree.body, example.want:
            case ([ast.Expr(claim)], "True\n") | ([ast.Assert(claim)], "") if _mutate(claim):
                return Script(before + _text(ast.unparse(tree), example.want))
            case _, want if want:
                found = Script(before + _text(example.source, f"{_nonce()}\n"))
    return found


def _mutated_function(script: Script, name: str) -> Script | None:
    tree = ast.parse(script.source)
    functions = [n for n in tree.body if isinstance(n, ast.FunctionDef) and n.name == name]
    for statement in functions[0].body if len(functions) == 1 else ():
        if any(isinstance(node, ast.Return | ast.Yield) for node in ast.walk(functions[0])):
            break
        if isinstance(statement, ast.Assert) and _mutate(statement.test):
            return Script(ast.unparse(tree), script.index)
    return None


def _mutate(claim: ast.expr) -> bool:
    """Make `a == b` or `isclose(a, b)` false for any honest `a`."""
    nonce = ast.Constant(_nonce())
    match claim:
        case ast.Compare(left, [ast.Eq()], [right]):
            claim.left, claim.comparators = (
                right if isinstance(left, ast.Constant) else left,
                [nonce],
            )
        case ast.Call(ast.Attribute(ast.Name("np" | "numpy" | "math"), "isclose"), [first, _, *_]):
            claim.args, claim.keywords = [first, nonce], []
        case _:
            return False
    return True


def _text(source: str, want: str) -> str:
    return ">>> " + source.rstrip("\n").replace("\n", "\n... ") + "\n" + want


def _nonce() -> float:
    return round(random.SystemRandom().uniform(1e40, 1e41), 3)
