"""The notebook's state at the moments when an answer may be judged.

Later cells reuse names, so an answer is first judged as things stood at its check. A repair made
further down counts too, so its last check and the end of the notebook are moments as well.
"""

import builtins
import copy
import os
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

import numpy as np

from tarea.sandbox.guest.statements import Step
from tarealab.calling import describe, names_used

_UNCHANGING = (ModuleType, type, FunctionType, BuiltinFunctionType, int, float, str, bool, np.ufunc)
_LARGEST_COPY = 16 * 2**20


@dataclass
class Moment:
    names: dict[str, Any]
    # Copies of the objects that the answer reaches, since later cells may change them in place.
    copies: dict[str, Any]
    folder: str
    float_errors: Any

    def restore(self, namespace: dict[str, Any]) -> None:
        namespace.clear()
        namespace.update(self.names | self.copies)
        np.seterr(**self.float_errors)
        with suppress(OSError):
            os.chdir(self.folder)

    def keep(self, namespace: dict[str, Any], borrowed: Sequence[str]) -> None:
        self.names.update(
            {name: value for name, value in namespace.items() if name not in borrowed}
        )
        self.copies = {}


@dataclass
class _History:
    function: Any = None
    place: tuple[int, int] | None = None
    at_definition: Moment | None = None
    at_checks: list[Moment] = field(default_factory=list)


class Moments:
    def __init__(self, namespace: dict[str, Any], answers: Sequence[str], home: str) -> None:
        self.namespace = namespace
        self.home = home
        self.histories = {name: _History() for name in answers}

    def after_step(self, step: Step) -> None:
        for name, history in list(self.histories.items()):
            value = self.namespace.get(name)
            if value is not history.function and self._is_definition(name, value, step):
                place = (step.statement.cell, step.statement.line)
                history = self.histories[name] = _History(value, place)
            if name in step.checks and history.function is not None:
                history.at_checks[1:] = []
                history.at_checks.append(self._capture(name))

    def after_cell(self, checks_ahead: set[str]) -> None:
        for name, history in self.histories.items():
            for moment in filter(None, [history.at_definition, *history.at_checks]):
                # A name that the answer uses may be defined below it. A shadowed built-in is not.
                for late in self.namespace.keys() - moment.names.keys() - vars(builtins).keys():
                    moment.names[late] = self.namespace[late]
            unjudged = history.at_definition is None and not history.at_checks
            if history.function is not None and unjudged and name not in checks_ahead:
                history.at_definition = self._capture(name)

    def finish(self, name: str) -> tuple[Any, tuple[int, int] | None, list[Moment]]:
        """The answer's last definition, its place, and the moments that differ for it."""
        history = self.histories[name]
        candidates = [history.at_definition, *history.at_checks, self._capture(name, copies=False)]
        distinct: dict[frozenset[tuple[str, int]], Moment] = {}
        for moment in filter(None, candidates):
            reached = names_used(history.function, moment.names)
            distinct.setdefault(frozenset((n, id(moment.names.get(n))) for n in reached), moment)
        return history.function, history.place, list(distinct.values())

    def _is_definition(self, name: str, value: Any, step: Step) -> bool:
        """`pca = PCA(2)` and `from random import sample` reuse a name, and redefine no answer."""
        if not callable(value):
            return False
        earlier = describe(self.histories[name].function)
        if not earlier.defined or earlier.blank:
            return name in step.statement.binds or self._is_own(value)
        return name in step.defines or self._is_own(value)

    def _is_own(self, value: Any) -> bool:
        filename = getattr(getattr(value, "__code__", None), "co_filename", "")
        return bool(filename.startswith(("<cell", self.home)))

    def _capture(self, name: str, copies: bool = True) -> Moment:
        function = self.histories[name].function
        names = self.namespace | {name: function}
        try:
            folder = os.getcwd()
        except OSError:
            folder = self.home
        reached = names_used(function, names) & names.keys() if copies else ()
        return Moment(names, _copies({n: names[n] for n in sorted(reached)}), folder, np.geterr())


def _copies(values: dict[str, Any]) -> dict[str, Any]:
    # SciPy's distributions hold NumPy's global generator. A copy would repeat its draws.
    shared = np.random.mtrand._rand
    memo: dict[int, Any] = {id(shared): shared}
    copies = {}
    for name, value in values.items():
        if not isinstance(value, _UNCHANGING):
            with suppress(Exception), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                if getattr(value, "nbytes", 0) <= _LARGEST_COPY:
                    copies[name] = copy.deepcopy(value, memo)
    return copies
