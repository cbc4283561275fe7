"""The student's process for another tool's tests: it stops at each check, and takes cases there."""

import threading
from collections.abc import Callable
from numbers import Real
from types import ModuleType
from typing import Any

from tarea.sandbox.child.nbgrader_cells import take_cell
from tarealab.running.history import Pause
from tarealab.running.shell import Checks
from tarealab.running.watched import MOST_CHECKS

Message = dict[str, Any]
_MOST_OPTIONS = 26


class _Checked:
    """What `grader.check` gives back."""

    def __init__(self, question: str, passed_all: bool) -> None:
        self.name, self.passed_all, self.grade = question, passed_all, float(passed_all)


class OtterRequests:
    def __init__(
        self, namespace: dict[str, Any], stems: list[str], pause: Callable[[Pause], Message]
    ) -> None:
        # The warm parent has it already, if there is one.
        from tarea.sandbox.child import otter_cases

        self._pause, self._stems, self._checks = pause, stems, 0
        self._namespace = self._env = namespace
        self._describe, self._cases = otter_cases.describe, otter_cases.Cases()
        Checks.check = lambda _, *args, **kwargs: self._check(*args, **kwargs)  # type: ignore[method-assign,assignment]

    def begin_statement(self) -> None:
        self._checks = 0

    def _check(self, question: str, global_env: dict[str, Any] | None = None) -> _Checked:
        if question not in self._stems:
            raise FileNotFoundError(f"Test {question} does not exist")
        self._checks += 1
        if self._checks > MOST_CHECKS or threading.current_thread() is not threading.main_thread():
            return _Checked(question, False)
        self._env = self._namespace if global_env is None else global_env
        try:
            return _Checked(question, self._pause(Pause(checked={str(question)}))["passed"])
        finally:
            self._env = self._namespace

    def describe(self, source: str) -> Message:
        return self._describe(source)

    def take(self, source: str, index: int | None, is_cell: bool, first: bool) -> Message:
        if is_cell:
            return take_cell(source, self._namespace)
        if first:
            self._cases.begin_check()
        return self._cases.take(source, index, self._env)

    def holdings(self, words: list[str]) -> dict[str, str]:
        return {
            name: _holding(self._env[name]) if name in self._env else "nothing" for name in words
        }


def _holding(value: Any) -> str:
    if value is ... or isinstance(value, ModuleType):
        return "blank" if value is ... else "library"
    is_a_few = isinstance(value, list | tuple | set) and 0 < len(value) <= _MOST_OPTIONS
    picked = value if is_a_few else [value]
    is_choice = all(isinstance(p, str) or (isinstance(p, Real) and p % 1 == 0) for p in picked)
    return "choice" if is_choice else "other"
