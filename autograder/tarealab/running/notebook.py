"""Run a notebook's statements in this process, and pause wherever an answer may be looked at."""

import ast
import builtins
import sys
import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from dataclasses import replace
from types import FunctionType, ModuleType
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell

from tarealab.feedback.questions import is_value
from tarealab.running import statements
from tarealab.running.history import Pause, Statement
from tarealab.running.magics import no_op
from tarealab.running.outline import needless_illustrations, outline
from tarealab.running.shell import Checks
from tarealab.running.watched import MOST_CHECKS, MOST_STATEMENTS, Watched
from tarealab.runtime import forbidding, generators
from tarealab.runtime.calling import Description, describe
from tarealab.runtime.ownership import is_own
from tarealab.runtime.plain import TooLarge
from tarealab.runtime.scripts import copied

_UNBOUND = object()


class Notebook:
    def __init__(self, shell: InteractiveShell, watched: Watched) -> None:
        self.namespace: dict[str, Any] = shell.user_ns
        self.statements: list[Statement] = []
        # Copies of values as they were at their checks.
        self.kept: dict[str, Any] = {}
        self.on_pause: Callable[[Pause], object] = no_op
        self._to_python, self._watched = shell.transform_cell, watched
        self._codes: list[statements.Code] = []
        self._modules: set[str] = set()
        self._students_names = set(watched.signatures)
        self._illustrations: Collection[int] = ()
        self._index, self._pauses_left = 0, 0
        # Each answer's object and description, as of the last statement or check.
        self._values: dict[str, Any] = dict.fromkeys(watched.signatures, _UNBOUND)
        self._answers: dict[str, Description] = {}
        self._next_pause = Pause()
        self._cell, self._given_in_cell = 0, set[str]()
        Checks.on_check = self._at_a_check

    def load(self, cells: Sequence[tuple[int, str]], illustrations: Collection[int] = ()) -> None:
        """Read the numbered cells. Those that were loaded before must come first."""
        earlier = dict(zip(statements.numbers, (number for number, _ in cells), strict=False))
        self._codes = [replace(code, cell=earlier[int(code.cell)]) for code in self._codes]
        self.statements = [replace(each, cell=earlier[each.cell]) for each in self.statements]
        new = statements.split_notebook(cells, self._to_python)
        if len(self._codes) + len(new) > MOST_STATEMENTS:
            raise TooLarge
        self._codes += new
        for code in new:
            self.statements.append(statement := outline(code))
            statement.is_supplied = code.cell_source in self._watched.supplied
            if isinstance(code.node, ast.Import):
                self._modules |= statement.binds
            elif not statement.is_supplied:
                self._students_names |= statement.binds
            # `plt.plot(x)` does not make `plt` any more the work of `x` than it was.
            statement.mutates -= self._modules
        if illustrations:
            self._illustrations = illustrations
            skipped = needless_illustrations(
                self._codes, self.statements, illustrations, self._values
            )
            self._codes = [code for code in self._codes if code.cell not in skipped]
            self.statements = [each for each in self.statements if each.cell not in skipped]

    def run(self, index: int) -> None:
        """Run one statement, which may raise anything."""
        code, statement = self._codes[index], self.statements[index]
        self._enter(statement.cell)
        self._index, self._pauses_left = index, 0
        # Until something may change, one pause can serve for all the checks on the way.
        if self._values and not self._is_harmless(index):
            self._pause()
            self._pauses_left = MOST_CHECKS
        # An untouched illustration is skipped and draws no numbers, so an edited one may draw none.
        is_illustration = statement.cell in self._illustrations
        broken: forbidding.Broken = {}
        try:
            with (
                generators.put_back(self.namespace) if is_illustration else nullcontext(),
                forbidding.watching(self._watched.forbid) as broken,
            ):
                code.run(self.namespace)
        finally:
            self._pauses_left = 0
            self._notice_answers()
            if self._watched.forbid and not isinstance(code.node, BaseException):
                forbidding.note(code.node, broken)

    def finish(self) -> Pause:
        """The pause at the notebook's end."""
        self._enter(0)
        return replace(self._next_pause, statement=len(self._codes), is_end=True)

    def keep(self, question: str) -> None:
        names = self._watched.keep.get(question, ())
        answered = (name for name in names if self.namespace.get(name, ...) is not ...)
        self.kept |= copied({name: self.namespace[name] for name in answered}) if names else {}

    def _is_harmless(self, index: int) -> bool:
        """Whether a statement can at most give a value to a new name."""
        code, statement = self._codes[index], self.statements[index]
        if any(name in self.namespace or name in vars(builtins) for name in statement.binds):
            return False
        if statement.is_supplied and isinstance(code.node, ast.Assign):
            # The author's own line, which has a library make new data out of the author's data.
            given = (self.namespace.get(name) for name in statement.reads)
            is_apart = not statement.mutates and self._students_names.isdisjoint(statement.reads)
            return is_apart and all(map(_is_data_or_library, given))
        return statement.only_defines

    def _enter(self, cell: int) -> None:
        if cell != self._cell:
            self._next_pause.given |= self._given_in_cell
            self._cell, self._given_in_cell = cell, set()
            # A kernel closes figures too, so that the next cell draws on one of its own.
            if (pyplot := sys.modules["matplotlib.pyplot"]).get_fignums():
                pyplot.close("all")

    def _at_a_check(self, question: object) -> None:
        is_ours = threading.current_thread() is threading.main_thread()
        if is_ours and type(question) is str and question in self._values:
            self._notice_answers()
            if self._is_answered(question):
                self._next_pause.checked.add(question)
                self.keep(question)
                # The statement goes on after this check, and may change the answer.
                if self._pauses_left:
                    self._pauses_left -= 1
                    self._pause()

    def _notice_answers(self) -> None:
        for name, before in self._values.items():
            if (value := self.namespace.get(name, _UNBOUND)) is not before:
                self._values[name] = value
                if is_value(self._watched.signatures[name]):
                    found = Description(value is not _UNBOUND, value is ...)
                else:
                    found = describe(value)
                statement = self.statements[self._index]
                found = replace(found, position=statement.position)
                self._answers[name] = self._next_pause.answers[name] = found
                # `from pylab import *` gives no answer, though it may well bind one's name.
                is_stray = callable(value) and not (name in statement.binds or is_own(value))
                if self._is_answered(name) and not is_stray:
                    self._given_in_cell.add(name)

    def _is_answered(self, name: str) -> bool:
        answer = self._answers.get(name, Description())
        return answer.defined and not answer.blank

    def _pause(self) -> None:
        pause, self._next_pause = self._next_pause, Pause()
        self.on_pause(replace(pause, statement=self._index))


def _is_data_or_library(value: Any) -> bool:
    if isinstance(value, FunctionType | type):
        return value.__module__ != "__main__" and not is_own(value)
    return isinstance(value, ModuleType | np.ndarray | int | float | str | None)
