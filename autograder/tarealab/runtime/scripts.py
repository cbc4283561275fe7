"""The master's code, run beside the tests: its solution, and its supplied cells."""

from __future__ import annotations

import contextlib
import copy
import functools
import random
from collections.abc import Iterator, Sequence
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from tarealab.conventions import LOCATION_MARK, PERSONAL_VALUES, SUPPLIED
from tarealab.runtime import generators
from tarealab.runtime.calling import quietly, taking_files

# Where the data files are, if not in the current folder.
home: str | None = None
# The student's own values, in place of the master's examples.
personal: dict[str, int | str] = {}


class _NoOp:
    """A stand-in for `display`, `plots` and `grader`, which have nobody to show anything to."""

    def __call__(self, *args: object, **kwargs: object) -> _NoOp:
        return self

    def __getattr__(self, name: str) -> _NoOp:
        if name.startswith("_"):
            raise AttributeError(name)
        return self


class _Script:
    """The master's code. It resumes where it stopped, so that all the questions share one run."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._done: list[str] | None = None
        # The random generators, as its latest part left them.
        self.generators: generators.States | None = None

    def values(self, parts: Sequence[str], kept: Sequence[str]) -> dict[str, Any]:
        """The namespace after these parts have run. Later parts cannot change the `kept` names."""
        done, self._done = self._done, None
        if done is None or list(parts[: len(done)]) != done:
            done, self.generators = [], None
            no_ops = dict.fromkeys(("display", "plots", "grader", "get_ipython"), _NoOp())
            self._namespace: dict[str, Any] = {"__name__": self._name, **no_ops}
            self._namespace[PERSONAL_VALUES] = personal
        with isolated(self.generators):
            for part in parts[len(done) :]:
                location = part.partition(LOCATION_MARK)[2] or f"<{self._name}>"
                exec(compile(part, location, "exec", dont_inherit=True), self._namespace)
            self._done, self.generators = list(parts), generators.states_in(self._namespace)
        found = self._namespace
        return found | {name: copied(found[name]) for name in kept if name in found}


@contextlib.contextmanager
def isolated(start: generators.States | None) -> Iterator[None]:
    with quietly(), own_generators(start), contextlib.chdir(home or "."):
        yield


@contextlib.contextmanager
def own_generators(start: generators.States | None = None) -> Iterator[None]:
    """Make the block draw the same numbers every time, and take none from the notebook."""
    with generators.put_back({}):
        if start:
            generators.restore({}, start)
        else:
            random.seed(0)
            np.random.seed(0)
        yield


def copied(value: Any) -> Any:
    """A deep copy of the value, or the value itself if it cannot be copied."""
    with contextlib.suppress(Exception), quietly():
        return copy.deepcopy(value)
    return value


class _Solution(ModuleType):
    """A `File` reaches its functions as it reaches the student's."""

    def __getattribute__(self, name: str) -> Any:
        value = super().__getattribute__(name)
        is_its_own = type(value) is FunctionType and value.__module__ == "solution"
        return taking_files(value) if is_its_own else value


_supplied, _solution = _Script(SUPPLIED), _Script("solution")


def personalise(values: dict[str, int | str]) -> None:
    """Set the personal values, and forget all that was computed with other ones."""
    global personal, _supplied, _solution
    if values != personal:
        personal, _supplied, _solution = values, _Script(SUPPLIED), _Script("solution")
        supplied.cache_clear()
        solution_so_far.cache_clear()


@functools.cache
def supplied(parts: tuple[str, ...], names: tuple[str, ...]) -> dict[str, Any]:
    return _supplied.values(parts, names)


@functools.cache
def solution_so_far(parts: tuple[str, ...], names: tuple[str, ...]) -> ModuleType:
    """The solution after these parts. Later parts cannot change the values that `names` have."""
    module = _Solution("solution")
    vars(module).update(solution_values(parts, names))
    return module


def solution_values(parts: Sequence[str], kept: Sequence[str] = ()) -> dict[str, Any]:
    return _solution.values(parts, kept)


def solution_generators() -> generators.States | None:
    """The state of the random generators after the latest call of `solution_values`."""
    return _solution.generators
