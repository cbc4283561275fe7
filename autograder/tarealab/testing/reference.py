"""What a complete test file knows beyond its cases: the solution, and the usual mistakes."""

from __future__ import annotations

import copy
import dis
import functools
import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from tarealab.feedback.evidence import Call, Likeness, NoResult
from tarealab.feedback.failure import Failure, Mistake
from tarealab.runtime import scripts
from tarealab.runtime.calling import quietly
from tarealab.testing.results import is_data

Arguments = Mapping[str, Any]
MistakenResults = list[tuple[Mistake, Callable[[], Any]]]

_MOST_REMEMBERED = 5000
# On arguments that it was not written for, the solution may loop for ever.
_MOST_LINES = 200_000


class _TooLong(BaseException):
    pass


class Reference:
    """A question's solution and known mistakes. Results are cached for the whole class."""

    def __init__(self, test_file: Mapping[str, Any]) -> None:
        self.module = test_file.get("solution")
        # The code that makes this one answer, to be lent in the second run.
        self.source: str = test_file.get("SOLUTION_SOURCE", "")
        function = vars(self.module).get(test_file["name"]) if self.module else None
        self._function = function if isinstance(function, FunctionType) else None
        self._mistaken = test_file.get("mistaken")
        self._comparable = test_file.get("comparable", lambda result, *_: result)
        self.clues: Mapping[Mistake, str] = test_file.get("CLUES", {})
        stated = test_file.get("TOLERANCE")
        # This tolerance serves for an answer that failed before any comparison.
        self.tolerance = stated if isinstance(stated, float) else 1e-6
        # Whether the test file has its own account of the results, or of the mistaken ones.
        self.is_described = "mistaken" in test_file or "comparable" in test_file
        # For each case: whether it is hidden, and the calls that it made to the solution.
        self.asked: dict[int, tuple[bool, Sequence[Call]]] = {}
        self._remembered: dict[bytes, Any] = {}

    @property
    def has_results(self) -> bool:
        return bool(self._function and self._comparable)

    @functools.cached_property
    def parameters(self) -> Mapping[str, inspect.Parameter]:
        return inspect.signature(self._function).parameters if self._function else {}

    @functools.cached_property
    def reads(self) -> set[str]:
        """The parameters that the solution uses."""
        if not self._function:
            return set()
        code = self._function.__code__
        loaded = (step.argval for step in dis.get_instructions(code) if "LOAD_FAST" in step.opname)
        names = {name for each in loaded for name in ([each] if type(each) is str else each)}
        return {*names, *code.co_cellvars}.intersection(self.parameters)

    def arguments(self, call: Call) -> dict[str, Any] | None:
        """A call's arguments by name, or None unless they are all data and fit the parameters."""
        is_simple = all(p.kind is p.POSITIONAL_OR_KEYWORD for p in self.parameters.values())
        if not (self._function and is_simple and is_data([call.args, dict(call.kwargs)])):
            return None
        try:
            bound = inspect.signature(self._function).bind(*call.args, **call.kwargs)
        except TypeError:
            return None
        bound.apply_defaults()
        return dict(bound.arguments)

    def comparable(self, result: Any, arguments: Arguments) -> Any:
        """The result without what may differ between two right answers."""
        if result is ... or isinstance(result, NoResult | Likeness):
            return result
        try:
            with np.errstate(all="ignore"):
                return self._comparable(result, *arguments.values())
        except Failure:
            return NoResult.UNKNOWN

    def result(self, arguments: Arguments, /, **changes: Any) -> Any:
        """The solution's result, with those `changes` to its arguments."""
        function, given = self._function, {**arguments, **changes}
        assert function

        def run() -> Any:
            with _own_copies(given) as values, _bounded(function, bool(changes)):
                return function(*values)

        return self._remember([arguments, changes], lambda: self._outcome(run, arguments))

    def mistakes(self, arguments: Arguments) -> MistakenResults:
        """What the author says that each mistake would return. Each is worked out when asked."""

        def listed() -> MistakenResults:
            with _own_copies(arguments) as values, scripts.isolated(None):
                pairs = list(self._mistaken(*values)) if self._mistaken else []
            lazily = functools.partial(functools.partial, self._outcome, arguments=arguments)
            return [(mistake, functools.cache(lazily(outcome))) for mistake, outcome in pairs]

        outcomes: MistakenResults = self._remember(arguments, listed)
        return outcomes

    def _outcome(self, outcome: Any, arguments: Arguments) -> Any:
        try:
            if callable(outcome):
                with scripts.isolated(None):
                    outcome = outcome()
        except (Exception, _TooLong):
            return NoResult.RAISED
        return self.comparable(outcome, arguments)

    def _remember(self, key: object, work_out: Callable[[], Any]) -> Any:
        digest = hashlib.blake2b(pickle.dumps(key)).digest()
        if digest not in self._remembered:
            if len(self._remembered) > _MOST_REMEMBERED:
                self._remembered.clear()
            self._remembered[digest] = work_out()
        return self._remembered[digest]


@contextmanager
def _own_copies(arguments: Arguments) -> Iterator[list[Any]]:
    with quietly(copy.deepcopy(list(arguments.values()))) as (values, _):
        yield values


@contextmanager
def _bounded(function: FunctionType, is_needed: bool) -> Iterator[None]:
    """Limit a function by lines run and not by time, so that it ends alike on any machine."""
    lines = 0

    def count(frame: FrameType, *_: object) -> Any:
        nonlocal lines
        lines += 1
        if lines > _MOST_LINES:
            raise _TooLong
        return count

    before = sys.gettrace()
    if is_needed:
        sys.settrace(lambda frame, *_: count if frame.f_globals is function.__globals__ else None)
    try:
        yield
    finally:
        sys.settrace(before)
