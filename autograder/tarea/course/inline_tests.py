"""Write a question's test cells as the cases of an Otter test file."""

import ast
import builtins
import re
from collections.abc import Iterator, Sequence

from tarea.course.definitions import defined_by
from tarea.course.faults import Faults, SourceError
from tarea.course.master import MasterCell
from tarea.course.scope import Scope
from tarea.course.tasks import Task
from tarealab.conventions import ANSWERED_CASE, CHECKS
from tarealab.feedback.text import LANGUAGES, Text
from tarealab.runtime.names import names_in

_IMPORTS = "import tarealab.testing.inline\nfrom otter.test_files import test_case\n"
_CASE = """
@test_case(name={label!r}, points={points!r}, hidden={hidden})
def {name}({parameters}):
    tarealab.testing.inline.run({source!r}, {location!r}, locals(), {supplied}{solution})
"""
# A question with no public case gets this one, so that its check has something to say.
_IS_ANSWERED = """
@test_case(name={label!r}, points=0)
def {name}({question}):
    tarealab.testing.inline.is_answered({question})
"""
_PUBLIC = Text(es="Test {n}", en="Test {n}")
_HIDDEN = Text(es="Test oculto {n}", en="Hidden test {n}")
_HAS_AN_ANSWER = Text(es="Tiene respuesta", en="It has an answer")
# These return a verdict and raise nothing, so a bare call to one tests nothing.
_PREDICATES = {"allclose", "isclose", "is_close", "array_equal", "equals", "all", "any"}
_PREDICATES |= {"isinstance", "hasattr"}
# A line such as `before = table.copy()` or `before = deepcopy(table)`.
_COPY = re.compile(r"(\w+) = (?:(\w+)\.(?:copy|clone)\(\)|(?:[\w.]*copy|list)\((\w+)\))$", re.M)
_COMMENT = re.compile(rf"#\s*(?:({'|'.join(LANGUAGES)}):)?\s*(.+)")


def inline_cases(task: Task, scope: Scope, faults: Faults) -> Iterator[tuple[str, str]]:
    """Each piece of the file, and the location that it comes from."""
    yield _IMPORTS, task.cell.location
    has_star = any("*" in each.text for each in scope.supplied if each.is_import)
    known = scope.theirs | scope.given | {*vars(builtins), *CHECKS, "solution"}
    # After a supplied `from library import *`, any unknown name may be the library's.
    unknown = {cell: cell.free_names - known for cell in task.tests}
    given = {
        cell: sorted(cell.free_names & scope.given - scope.theirs | (names if has_star else set()))
        for cell, names in unknown.items()
    }
    # The two are kept apart, so that the public file does not name what hidden tests use.
    for hidden, variable in ((False, "_SUPPLIED"), (True, "_SUPPLIED_TO_HIDDEN")):
        cells = [cell for cell in task.tests if cell.test and cell.test.hidden == hidden]
        kept = sorted({name for cell in cells for name in given[cell]})
        yield f"{variable} = {_code_for(kept, scope)!r}, {tuple(kept)!r}", task.cell.location
        for number, cell in enumerate(cells, 1):
            assert cell.test
            if cell.is_unreadable:
                continue
            with faults.noting():
                _check(cell, set() if has_star else unknown[cell], scope, faults)
                case = _CASE.format(
                    label=_label(cell) or dict((_HIDDEN if hidden else _PUBLIC).format(n=number)),
                    points=cell.test.points,
                    hidden=hidden,
                    name=f"test_{'hidden' if hidden else 'public'}_{number}",
                    parameters=", ".join(sorted(cell.free_names & scope.theirs)),
                    source=cell.python,
                    location=cell.location,
                    supplied=f"(*{variable}, {tuple(given[cell])!r})",
                    solution=", solution" if "solution" in cell.free_names else "",
                )
                yield case, cell.location


def answered_case(task: Task, also: Sequence[str]) -> tuple[str, str]:
    case = _IS_ANSWERED.format(
        label=dict(_HAS_AN_ANSWER), name=ANSWERED_CASE, question=", ".join([task.name, *also])
    )
    return _IMPORTS + case, task.cell.location


def _check(cell: MasterCell, unknown: set[str], scope: Scope, faults: Faults) -> None:
    assert cell.test
    for node in ast.walk(cell.tree):
        if _checks_nothing(node):
            advice = "Write it as `assert CONDITION` or `assert CONDITION, WHY`"
            raise SourceError(
                f"{cell.location}, line {getattr(node, 'lineno', 1)}",
                f"this checks nothing. {advice}",
            )
    if name := _compared_with_its_copy(cell, scope):
        advice = f"Write `unchanged({name})`, or read the answer's copy with `after_call({name})`"
        raise SourceError(
            cell.location, f"an answer gets a copy, so `{name}` never changes here. {advice}"
        )
    if "solution" in cell.free_names and not cell.test.hidden:
        raise SourceError(cell.location, "a public test uses `solution`, which students do not get")
    if name := min(unknown & scope.private, default=None):
        raise SourceError(
            cell.location,
            f"only the solution makes `{name}`. In a hidden test, write `solution.{name}`",
        )
    # A cell that could not be read may have defined it.
    if unknown and not faults.stop_running:
        raise SourceError(
            cell.location, f"nothing above defines `{min(unknown)}`, and test cells share no names"
        )
    if cell.free_names.isdisjoint(scope.theirs) and not unknown:
        raise SourceError(cell.location, "this test cannot fail: it uses nothing of the student's")


def _checks_nothing(node: ast.AST) -> bool:
    """Whether a statement computes a condition and discards it, as a doctest of Otter's would."""
    match node:
        case ast.Assert(ast.Tuple([_, *_])):
            return True
        case ast.Expr(ast.Compare() | ast.BoolOp() | ast.UnaryOp()):
            return True
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(_, name))):
            return name in _PREDICATES
    return False


def _compared_with_its_copy(cell: MasterCell, scope: Scope) -> str | None:
    """The name of an argument that a test compares with its own copy, which cannot fail."""
    others = defined_by(cell.definitions) | scope.theirs | {"after_call", "solution"}
    for before, *names in _COPY.findall(cell.python):
        pair = {before, name := "".join(names)}
        for node in ast.walk(cell.tree):
            reads = names_in(node).reads if isinstance(node, ast.Assert | ast.Expr) else set()
            if reads & (others | pair) == pair and name not in scope.theirs:
                return name
    return None


def _code_for(names: Sequence[str], scope: Scope) -> tuple[str, ...]:
    """The supplied code that defines these names: its imports if they suffice, or else all."""
    imports = [each for each in scope.supplied if each.is_import]
    if defined_by(scope.supplied).isdisjoint(names):
        return tuple(each.text for each in imports if "*" in each.text or each.binds & {*names})
    return tuple(each.text for each in scope.supplied)


def _label(cell: MasterCell) -> dict[str, str]:
    """A case's label in each language, from the comments that open its cell."""
    label: dict[str, str] = {}
    for line in cell.source.split("\n"):
        if not (comment := _COMMENT.fullmatch(line.strip())):
            break
        for language in [comment[1]] if comment[1] else LANGUAGES:
            label.setdefault(language, comment[2])
    return label
