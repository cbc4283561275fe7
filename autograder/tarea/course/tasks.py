"""The master's questions: each one's answer cell, starter code and inline tests."""

import ast
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from tarea.course import personal, starter
from tarea.course.definitions import Definition, Function, changing, defined_by, needed_by
from tarea.course.faults import Faults, SourceError
from tarea.course.master import MasterCell
from tarea.markup import ANSWER_TAG
from tarea.records import CELL_BREAK
from tarealab.conventions import LOCATION_MARK
from tarealab.feedback.questions import is_value


@dataclass
class Task:
    name: str
    # In the form that `tarealab.feedback.questions` reads.
    signature: str
    cell: MasterCell
    starter: starter.Starter
    # Whether its solution is a constant.
    is_choice: bool
    may_return_none: bool
    tests: list[MasterCell] = field(default_factory=list)

    @property
    def public_tests(self) -> list[MasterCell]:
        return [cell for cell in self.tests if cell.test and not cell.test.hidden]

    @property
    def last_cell(self) -> MasterCell:
        """The cell that the question's check follows."""
        return (self.cell, *self.tests)[-1]


def find_tasks(
    cells: Sequence[MasterCell], with_files: Collection[str], faults: Faults
) -> list[Task]:
    """The master's questions. `with_files` are the names that have a file in tests/."""
    tasks: dict[str, Task] = {}
    latest: Task | None = None
    for at, cell in enumerate(cells):
        with faults.noting():
            if cell.answer is not None:
                latest = None
                task = _task(cell, _name(cell, with_files, cells[at + 1 :]))
                if task.name in tasks:
                    raise SourceError(
                        cell.location, f"`{task.name}` is answered twice. Give each its own name"
                    )
                latest = tasks[task.name] = task
            elif cell.test and latest:
                if latest.cell.is_personal and cell.test != (0, False):
                    raise SourceError(
                        cell.location, "a personal value earns nothing: tag its test `test:0`"
                    )
                latest.tests.append(cell)
            elif cell.test and not any(earlier.answer is not None for earlier in cells[:at]):
                raise SourceError(
                    cell.location, "a test belongs to the question above it, and there is none"
                )
            elif cell.is_code and not cell.test:
                _check_supplied(cell, with_files)
    return list(tasks.values())


def solution_parts(cells: Sequence[MasterCell], tasks: Sequence[Task]) -> list[str]:
    """The code of the solution's cells, with a `grader.check` after each answer that is a value."""
    checks = {task.last_cell: task.name for task in tasks if is_value(task.signature)}
    parts = []
    for cell in cells:
        code = cell.python.replace(CELL_BREAK, "\n\n\n\n")
        if cell.is_personal and any(task.cell is cell for task in tasks):
            code = personal.as_supplied(cell).text
        parts += [code + LOCATION_MARK + cell.location] if cell.is_run else []
        parts += [f'grader.check("{checks[cell]}")'] if cell in checks else []
    return parts


def lent_sources(cells: Sequence[MasterCell], tasks: Sequence[Task]) -> Iterator[tuple[str, str]]:
    """Each answer's cell, after the imports and the solution's own helpers that it needs.

    It finds supplied names and earlier answers in the notebook, and holds no later answer.
    """
    by_cell, questions = {task.cell: task for task in tasks}, {task.name for task in tasks}
    private: list[Definition] = []
    for cell in (cell for cell in cells if cell.is_run):
        if task := by_cell.get(cell):
            needed = needed_by(private, {name for each in cell.definitions for name in each.uses})
            yield task.name, "\n".join([*(each.text for each in needed), cell.python])
        own = changing(cell.definitions) if task else [d for d in cell.definitions if d.is_import]
        private += [each for each in own if questions.isdisjoint(each.binds)]


def _check_supplied(cell: MasterCell, with_files: Collection[str]) -> None:
    advice = f"would reach the student zip. Give the cell the tag `{ANSWER_TAG}`"
    for node in cell.tree.body:
        if isinstance(node, Function) and node.name in with_files:
            raise SourceError(cell.location, f"the solution of `{node.name}` {advice}")
    if starter.MARKER.search(cell.source):
        raise SourceError(
            cell.location, f"what is marked as a solution {advice}, or `{ANSWER_TAG}:NAME`"
        )


def _name(cell: MasterCell, with_files: Collection[str], below: Sequence[MasterCell]) -> str:
    """The question's name: its tag's, or else that of the one likeliest thing that it defines."""
    definitions = [d for d in cell.definitions if not d.is_import]
    bound = defined_by(definitions)
    if cell.answer:
        if cell.answer not in bound.union(*(definition.uses for definition in definitions)):
            raise SourceError(
                cell.location, f"its tag names `{cell.answer}`, which the cell does not define"
            )
        return cell.answer
    code = {d.node.name for d in definitions if isinstance(d.node, Function | ast.ClassDef)}
    until_next_answer = takewhile(lambda each: each.answer is None, below)
    tested = {name for each in until_next_answer if each.test for name in each.names_read}
    for names in (bound.intersection(with_files), code & tested, code, bound & tested, bound):
        if len(names) == 1:
            return names.pop()
        if names:
            break
    raise SourceError(
        cell.location, f"say which name is the answer, with the tag `{ANSWER_TAG}:NAME`"
    )


def _task(cell: MasterCell, name: str) -> Task:
    if cell.is_personal:
        personal.example_in(cell)
        return Task(name, name, cell, personal.starter_of(cell), True, False)
    binding = [d.node for d in cell.definitions if name in d.binds]
    node = binding[-1] if binding else None
    if starter.has_markers(cell.source):
        given = starter.by_markers(cell.source, cell.tree, name, cell.location)
        try:
            _ = replace(cell, source=given.source).tree
        except SyntaxError as error:
            problem = f"without its solution, this is not Python: {(error.text or '').strip()}"
            raise SourceError(cell.location, problem) from None
    else:
        given = starter.without_markers(cell.python, cell.tree, node, name)
    signature = name
    if isinstance(node, Function):
        signature = f"{name}({ast.unparse(node.args)})"
    elif isinstance(node, ast.ClassDef):
        signature = f"class {name}"
    return Task(name, signature, cell, given, _is_constant(node), _may_return_none(node))


def _is_constant(node: ast.stmt | None) -> bool:
    if not isinstance(node, ast.Assign | ast.AnnAssign) or node.value is None:
        return False
    try:
        return bool(ast.literal_eval(node.value)) or isinstance(node.value, ast.Constant)
    except (ValueError, TypeError):
        return False


def _may_return_none(node: ast.stmt | None) -> bool:
    """Whether a function has a `return None`, a bare `return`, or no `return` at all."""
    if not isinstance(node, Function):
        return False
    inner = (each for each in ast.walk(node) if each is not node and isinstance(each, Function))
    theirs = {part for function in inner for part in ast.walk(function)}
    own = [part for part in ast.walk(node) if part not in theirs]
    results = [part.value for part in own if isinstance(part, ast.Return)]
    results += [
        side for each in results if isinstance(each, ast.IfExp) for side in (each.body, each.orelse)
    ]
    yields = any(isinstance(part, ast.Yield | ast.YieldFrom) for part in own)
    return not (results or yields) or any(not r or ast.unparse(r) == "None" for r in results)
