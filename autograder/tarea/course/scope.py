"""Follow, cell by cell, which names are the student's, supplied, or the solution's alone."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from tarea.course import personal
from tarea.course.definitions import Definition, defined_by, imported_by
from tarea.course.master import PARTIAL_TAG, MasterCell
from tarea.course.tasks import Task
from tarealab.feedback.questions import Rules, is_value
from tarealab.runtime.forbidding import ONLY, checksum
from tarealab.runtime.names import names_in
from tarealab.testing.personal import Value


@dataclass
class Scope:
    """The names that exist at one point of the master, by whom they belong to."""

    # The supplied statements that need no answer, and the names that they give.
    supplied: list[Definition] = field(default_factory=list)
    given: set[str] = field(default_factory=set)
    # The student's names, which come from answers, and the names that only the solution has.
    theirs: set[str] = field(default_factory=set)
    private: set[str] = field(default_factory=set)
    # For each of those names, the questions that the solution computes it from.
    sources: dict[str, set[str]] = field(default_factory=dict)
    questions: set[str] = field(default_factory=set)
    # For each name, the personal values that it comes from, with the master's examples.
    personal: dict[str, dict[str, Value]] = field(default_factory=dict)

    # The statements that students are given: the supplied ones, and the starter code.
    shown: list[Definition] = field(default_factory=list)
    # The names of the values that the master has left alone since their check.
    as_checked: set[str] = field(default_factory=set)

    def copy(self) -> "Scope":
        return Scope(**{name: value.copy() for name, value in vars(self).items()})

    def advance(self, cell: MasterCell, task: Task | None) -> None:
        """Move past a cell of the solution. `task` is the question that it answers, if any."""
        for statement in cell.definitions:
            self._note_changes(statement)
        if task and cell.is_personal:
            # The other questions' tests treat this cell as supplied code.
            self._supply(personal.as_supplied(cell))
            self.personal[task.name] = {task.name: personal.example_in(cell)}
        elif task:
            self._answer(task)
        elif cell.answer is None:
            self.shown += cell.definitions
            for statement in cell.definitions:
                self._supply(statement)

    def _supply(self, statement: Definition) -> None:
        if statement.uses.isdisjoint(self.theirs | self.private):
            self.supplied.append(statement)
            rebound = statement.binds - self.questions
            self.given |= rebound
            self.theirs -= rebound
            self.private -= rebound
        else:
            self.theirs |= statement.binds
            self.sources |= dict.fromkeys(statement.binds, self._made_from([statement]))

    def _answer(self, task: Task) -> None:
        solved, shown = task.cell.definitions, _starter(task)
        self.shown += shown
        for statement in (statement for statement in shown if statement.is_import):
            self._supply(statement)
        bound = defined_by(solved)
        self.sources |= dict.fromkeys(bound | {task.name}, self._made_from(solved) | {task.name})
        self.questions.add(task.name)
        self.theirs |= defined_by(shown) | {task.name}
        self.private = (self.private | bound - self.given) - self.theirs

    def _note_changes(self, statement: Definition) -> None:
        """Record that a statement binds or changes names, and which personal values reach them."""
        changed = names_in(statement.node).mutates
        self.as_checked -= statement.binds | changed
        # Of the calls to a library, only one such as `np.random.seed(student_id)` changes it.
        if "seed" not in statement.text:
            changed -= imported_by(self.supplied)
        for name in statement.binds | changed:
            self.personal[name] = self.personal_in({name, *statement.uses})

    def personal_in(self, names: Iterable[str]) -> dict[str, Value]:
        return {k: v for name in sorted(names) for k, v in self.personal.get(name, {}).items()}

    def _made_from(self, statements: Sequence[Definition]) -> set[str]:
        return {q for each in statements for name in each.uses for q in self.sources.get(name, ())}


def scopes(
    cells: Sequence[MasterCell], tasks: Sequence[Task]
) -> Iterator[tuple[Task, Scope, Rules]]:
    """Each question, with the scope that its tests have and the rules that it is graded by."""
    answered, checked = {task.cell: task for task in tasks}, {t.last_cell: t for t in tasks}
    scope, found = Scope(), []
    for cell in cells:
        if cell.is_run:
            scope.advance(cell, answered.get(cell))
        if task := checked.get(cell):
            rules = _rules(task, scope, [each.name for each in tasks if each.may_return_none])
            found.append((task, scope.copy(), rules))
            if is_value(task.signature) and not task.cell.is_personal:
                scope.as_checked |= {task.name, *rules.also}
    read_later = {name for _, _, rules in found for name in rules.as_checked}
    for at, (task, scope, rules) in enumerate(found):
        if task.cell.is_personal:
            # A personal value is checked by running the supplied code up to the next question.
            scope.supplied = found[min(at + 1, len(found) - 1)][1].supplied
            scope.theirs.add(task.name)
        yield task, scope, replace(rules, is_kept=bool(read_later & {task.name, *rules.also}))


def _rules(task: Task, scope: Scope, may_return_none: list[str]) -> Rules:
    forbid = [_spelt_out(rule, scope) for rule in task.cell.forbid]
    allowed = [_spelt_out(library, scope) for library in task.cell.allow]
    forbid += [ONLY + ", ".join(allowed)] if allowed else []
    watched = scope.shown if forbid and is_value(task.signature) else ()
    also = defined_by(_starter(task)) if is_value(task.signature) else set()
    read = {name for cell in task.tests for name in cell.names_read}
    return Rules(
        forbid=forbid,
        supplied=sorted({checksum(statement.node) for statement in watched}),
        also=sorted(also - {task.name}),
        as_checked=sorted(scope.as_checked & {n for cell in task.tests for n in cell.free_names}),
        sources=sorted(scope.sources.get(task.name, set()) - {task.name}),
        is_choice=task.is_choice,
        partial=PARTIAL_TAG in task.cell.tags,
        may_return_none=may_return_none,
        personal=scope.personal_in({task.name, *read}),
    )


def _starter(task: Task) -> list[Definition]:
    return replace(task.cell, source=task.starter.source).definitions


def _spelt_out(rule: str, scope: Scope) -> str:
    """A rule with its library's full name, such as `numpy.std` for `np.std`."""
    head, dot, rest = rule.partition(".")
    for statement in scope.supplied:
        if isinstance(statement.node, ast.Import):
            head = next((a.name for a in statement.node.names if a.asname == head), head)
    return f"{head}{dot}{rest}"
