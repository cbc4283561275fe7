"""What the grader knows of a run: the notebook's statements, its pauses, and what went wrong."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tarealab.feedback.failure import Failure
from tarealab.runtime.calling import Description
from tarealab.runtime.names import Names, reachable


@dataclass
class Statement(Names):
    """A top-level statement of a notebook, or a whole cell that does not parse."""

    cell: int = 0
    line: int = 0
    # The question that it checks, if it is a plain `grader.check`.
    checks: str | None = None
    # Whether it is starter code that gives no answer yet, such as `x = ...`.
    is_blank: bool = False
    # Whether it runs no code, and only names a constant, a function or a loaded library.
    only_defines: bool = False
    # Whether its cell is one of the handout's, unchanged.
    is_supplied: bool = False

    @property
    def position(self) -> tuple[int, int]:
        return self.cell, self.line


@dataclass
class Pause:
    """A point where a run waits: before a change, at a check, and at the notebook's end.

    Everything here has happened since the last pause, and the state is still as it was then.
    """

    # The index of the statement that is next, or under way.
    statement: int = 0
    is_end: bool = False
    # The answers that were checked. A check that finds no answer yet is not listed.
    checked: set[str] = field(default_factory=set)
    # The answers that a cell gave, if that cell has now ended.
    given: set[str] = field(default_factory=set)
    # The answers whose names were bound anew.
    answers: dict[str, Description] = field(default_factory=dict)


class Problem(Failure):
    """A statement's failure. It came before any test, so it can quote no hidden input."""


@dataclass
class History:
    statements: Sequence[Statement] = ()
    # Why statements failed or were left out, by their index.
    problems: dict[int, Failure] = field(default_factory=dict)
    # Each answer as it was at the latest pause, and how many statements were above that pause.
    answers: Mapping[str, Description] = field(default_factory=dict)
    reached: int = 0

    def note(self, pause: Pause) -> None:
        # A new mapping, since the places of earlier pauses hold on to theirs.
        self.answers, self.reached = {**self.answers, **pause.answers}, pause.statement

    def closure(self, names: Iterable[str]) -> set[str]:
        """The given names, with every name that they are made from."""
        return reachable(names, lambda name: self._made_from.get(name, ()))

    @cached_property
    def _made_from(self) -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for statement in self.statements:
            for name in statement.binds | statement.mutates:
                found.setdefault(name, set()).update(statement.reads)
        return found

    def is_pure(self, names: Iterable[str]) -> bool:
        """Whether these reach only libraries, constants, and functions that have no effects."""
        found = self.closure({"*", *names})
        making = (s for s in self.statements if not found.isdisjoint(s.binds | s.mutates))
        return all(statement.only_defines and not statement.has_effects for statement in making)

    def why_missing(self, name: str | None, before: int | None = None) -> Failure | None:
        """The first failure in the chain that left a name without a value."""
        statements = self.statements[:before]
        cause, limit = None, len(statements)
        if name and not any(name in statement.binds for statement in statements):
            # `%run` and `import *` may have been meant to define it.
            name = "*"
        while failed := [at for at in self.problems if at < limit and name in statements[at].binds]:
            limit = max(failed)
            cause = self.problems[limit]
            name = cause.missing
        return cause
