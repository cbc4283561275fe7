"""Follow, cell by cell, which names are the student's, supplied, or the solution's alone."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from tarea.course import personal
from tarea.course.definitions import Definition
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
        """Record an answer cell. Returns the other names that its starter code binds."""
        solved, shown = task.cell.definitions, _starter(task)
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

    def follow_personal(self, statement: Definition) -> None:
        """Record which personal values reach the names that a statement binds or changes."""
        changed = names_in(statement.node).mutates
        if "seed" not in statement.text:
            changed -= {name for each in self.supplied if each.is_import for name in each.binds}
        for name in statement.binds | changed:
            self.personal[name] = self.personal_in({name, *statement.uses})

    def personal_in(self, names: Iterable[str]) -> dict[str, Value]:
        return {k: v for name in sorted(names) for k, v in self.personal.get(name, {}).items()}

    def _made_from(self, statements: Sequence[Definition]) -> set[str]:
        return {q for each in statements for name in each.uses for q in self.sources.get(name, ())}


def scopes(
    cells: Sequence[MasterCell], tasks: Sequence[Task]
) -> Iterator[tuple[Task, Scope, Rules]]:
    scope, by_cell = Scope(), {task.cell: task for task in tasks}
    also: dict[str, set[str]] = {}
    shown: list[Definition] = []
    # The names of values that the master has left alone since their check.
    as_checked: set[str] = set()
    found = []
    for cell in cells:
        statements = cell.definitions if cell.is_run else []
        as_checked -= {
            name for each in statements for name in each.binds | names_in(each.node).mutates
        }
        for statement in statements:
            scope.follow_personal(statement)
        if (task := by_cell.get(cell)) and cell.is_personal:
            # The other questions' tests treat this cell as supplied code.
            scope.supply(personal.as_supplied(cell))
            scope.personal[task.name] = {task.name: personal.example_in(cell)}
            also[task.name] = set()
        elif task:
            others = scope.answer(task)
            also[task.name] = others if is_value(task.signature) else set()
            shown += _starter(task)
        elif cell.answer is None:
            shown += statements
            for statement in statements:
                scope.supply(statement)
        for task in tasks:
            if task.last_cell is cell:
                rules = replace(
                    _rules(task, scope, shown),
                    also=sorted(also[task.name]),
                    as_checked=sorted(as_checked & _words_of(task)),
                    may_return_none=[each.name for each in tasks if each.may_return_none],
                )
                found.append((task, scope.copy(), rules))
                if is_value(task.signature) and not task.cell.is_personal:
                    as_checked |= {task.name, *also[task.name]}
    read_later = {name for _, _, rules in found for name in rules.as_checked}
    for at, (task, scope, rules) in enumerate(found):
        if task.cell.is_personal:
            # A personal value is checked by running the supplied code up to the next question.
            scope.supplied = found[min(at + 1, len(found) - 1)][1].supplied
            scope.theirs.add(task.name)
        yield task, scope, replace(rules, is_kept=bool(read_later & {task.name, *rules.also}))


def _rules(task: Task, scope: Scope, shown: Sequence[Definition]) -> Rules:
    forbid = [_spelt_out(rule, scope) for rule in task.cell.forbid]
    allowed = [_spelt_out(library, scope) for library in task.cell.allow]
    forbid += [ONLY + ", ".join(allowed)] if allowed else []
    watched = shown if forbid and is_value(task.signature) else ()
    sources = scope.sources.get(task.name, set()) - {task.name}
    return Rules(
        forbid=forbid,
        supplied=sorted({checksum(statement.node) for statement in watched}),
        sources=sorted(sources),
        is_choice=task.is_choice,
        partial=PARTIAL_TAG in task.cell.tags,
        personal=scope.personal_in({task.name, *_read_by_tests(task)}),
    )


def _words_of(task: Task) -> set[str]:
    return {word for cell in task.tests for word in re.findall(r"(?<![.\w])\w+", cell.source)}


def _read_by_tests(task: Task) -> Iterator[str]:
    for cell in task.tests:
        yield from (*cell.free_names, *re.findall(r"\bsolution\.(\w+)", cell.source))


def _starter(task: Task) -> list[Definition]:
    return replace(task.cell, source=task.starter.source).definitions


def _spelt_out(rule: str, scope: Scope) -> str:
    """A rule with its library's full name, such as `numpy.std` for `np.std`."""
    head, dot, rest = rule.partition(".")
    for statement in scope.supplied:
        if isinstance(statement.node, ast.Import):
            head = next((a.name for a in statement.node.names if a.asname == head), head)
    return f"{head}{dot}{rest}"
