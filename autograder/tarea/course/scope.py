"""Whose each name is, cell by cell: the student's, the supplied code's, or the solution's alone."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tarea.course.definitions import Definition, definitions_in
from tarea.course.master import MasterCell
from tarea.course.tasks import Task
from tarealab.forbidding import checksum
from tarealab.questions import Rules, is_value


@dataclass
class Scope:
    """As it is at a question's check."""

    # The supplied statements that need no answer, and the names that they give.
    supplied: list[Definition] = field(default_factory=list)
    given: set[str] = field(default_factory=set)
    # What an answer cell leaves for the student, and what supplied code makes of that.
    theirs: set[str] = field(default_factory=set)
    private: set[str] = field(default_factory=set)
    # For each of those, the questions that the solution makes it from.
    sources: dict[str, set[str]] = field(default_factory=dict)
    questions: set[str] = field(default_factory=set)

    def copy(self) -> "Scope":
        return Scope(**{name: value.copy() for name, value in vars(self).items()})

    def supply(self, statement: Definition) -> None:
        if statement.uses.isdisjoint(self.theirs | self.private):
            self.supplied.append(statement)
            rebound = statement.binds - self.questions
            self.given, self.theirs, self.private = (
                self.given | rebound,
                self.theirs - rebound,
                self.private - rebound,
            )
        else:
            self.theirs |= statement.binds
            self.sources |= dict.fromkeys(statement.binds, self._made_from([statement]))

    def answer(self, task: Task) -> set[str]:
        """Returns the other names that its starter code binds."""
        solved = definitions_in(task.cell.python, task.cell.place)
        shown = _starter(task)
        for statement in (statement for statement in shown if statement.is_import):
            self.supply(statement)
        visible = {name for each in shown if not each.is_import for name in each.binds}
        bound = {name for each in solved if not each.is_import for name in each.binds}
        self.sources |= dict.fromkeys(bound | {task.name}, self._made_from(solved) | {task.name})
        self.questions.add(task.name)
        self.theirs |= visible | {task.name}
        self.private |= bound - self.theirs - self.given
        self.private -= self.theirs
        return visible - {task.name}

    def _made_from(self, statements: Sequence[Definition]) -> set[str]:
        return {q for each in statements for name in each.uses for q in self.sources.get(name, ())}


def scopes(
    cells: Sequence[MasterCell], tasks: Sequence[Task]
) -> Iterator[tuple[Task, Scope, Rules]]:
    scope, by_cell, also = Scope(), {task.cell: task for task in tasks}, {}
    statements: list[Definition] = []
    for cell in cells:
        if cell in by_cell:
            also[cell] = scope.answer(by_cell[cell])
            statements += _starter(by_cell[cell])
        elif cell.is_run and cell.answer is None:
            statements += (supplied := definitions_in(cell.python, cell.place))
            for statement in supplied:
                scope.supply(statement)
        for at, task in enumerate(tasks):
            if task.last_cell is cell:
                forbid = [_spelt_out(rule, scope) for rule in task.cell.forbid]
                # A choice is lent only where it is needed, lest a later question ask what it is.
                unlent = (each for each in tasks[:at] if task.is_choice or each.is_choice)
                watched = statements if forbid and is_value(task.signature) else ()
                rules = Rules(
                    forbid=forbid,
                    supplied=sorted({checksum(statement.node) for statement in watched}),
                    also=sorted(also[task.cell] if is_value(task.signature) else ()),
                    unlent=[
                        e.name
                        for e in unlent
                        if task.is_choice or e.name not in scope.sources[task.name]
                    ],
                    is_choice=task.is_choice,
                    may_return_none=[each.name for each in tasks if each.may_return_none],
                )
                yield task, scope.copy(), rules


def _starter(task: Task) -> list[Definition]:
    cell = MasterCell(task.cell.place, True, task.starter.source, ())
    return definitions_in(cell.python, cell.place)


def _spelt_out(rule: str, scope: Scope) -> str:
    """`np.std` as `numpy.std`, by the supplied imports."""
    head, dot, rest = rule.partition(".")
    for statement in scope.supplied:
        if isinstance(statement.node, ast.Import):
            head = next((a.name for a in statement.node.names if a.asname == head), head)
    return f"{head}{dot}{rest}"
