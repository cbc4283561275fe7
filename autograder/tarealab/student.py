"""A student's functions as the tests see them, wherever those functions live."""

from __future__ import annotations

import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any

import numpy as np

from tarealab import mistakes
from tarealab.calling import Description, accepts, call_quietly, describe, names_used
from tarealab.diagnosis import diagnose, summarise
from tarealab.failure import Failure
from tarealab.text import Text

_YOURS_IS = Text(es="La tuya es `{name}({parameters})`.", en="Yours is `{name}({parameters})`.")


class OtherParameters(Exception):
    """The function cannot take the arguments of the call."""


class Student(ABC):
    def __init__(self) -> None:
        # The question and name of each case that failed when last run.
        self.failed: set[tuple[str, str]] = set()
        # The latest result of each function, which shows the form that its callers expect.
        self.examples: dict[str, Any] = {}

    @abstractmethod
    def describe(self, name: str) -> Description: ...

    @abstractmethod
    def uses(self, name: str) -> set[str]:
        """The global names that the function can reach."""

    @abstractmethod
    def call(
        self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any], borrowed: Sequence[str]
    ) -> Any:
        """The plain result, with the reference's functions in place of those `borrowed`."""

    @property
    @abstractmethod
    def can_borrow(self) -> bool: ...


@dataclass(frozen=True)
class Answer:
    """What a test case calls in place of the student's function."""

    student: Student
    name: str
    signature: str
    borrowed: Sequence[str] = ()

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        description = self.student.describe(self.name)
        if not description.defined:
            raise Failure(mistakes.UNDEFINED.format(signature=self.signature))
        if description.blank:
            raise Failure(mistakes.UNANSWERED.format(name=self.name))
        try:
            result = self.student.call(self.name, args, kwargs, self.borrowed)
        except OtherParameters:
            yours = _YOURS_IS.format(name=self.name, parameters=description.parameters)
            raise Failure(mistakes.SIGNATURE.format(signature=self.signature), yours) from None
        if result is None:
            returned_before = self.name in self.student.examples
            mistake = mistakes.SOMETIMES_NO_RETURN if returned_before else mistakes.NO_RETURN
            raise Failure(mistake.format(name=self.name))
        self.student.examples[self.name] = result
        return result


def in_form_of(example: Any, result: Any) -> Any:
    """The reference's `result`, as columns, flat arrays or lists where `example` has them so."""
    if isinstance(result, tuple) and isinstance(example, tuple | list):
        if len(result) == len(example):
            return tuple(map(in_form_of, example, result))
    elif isinstance(result, np.ndarray) and isinstance(example, list):
        return result.tolist()
    elif isinstance(result, np.ndarray) and isinstance(example, np.ndarray):
        vectors = [array.ndim and array.shape[1:] in ((), (1,)) for array in (result, example)]
        if all(vectors):
            return result.reshape(-1, *example.shape[1:])
    return result


class LocalStudent(Student):
    """Functions in this process: the student's own kernel, or stock Otter's."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        super().__init__()
        self.namespace = namespace
        # Public test files come without one.
        self.solution: ModuleType | None = None

    @property
    def can_borrow(self) -> bool:
        return self.solution is not None

    def describe(self, name: str) -> Description:
        return describe(self.namespace.get(name))

    def uses(self, name: str) -> set[str]:
        return names_used(self.namespace.get(name), self.namespace)

    def call(
        self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any], borrowed: Sequence[str]
    ) -> Any:
        function = self.namespace[name]
        if not accepts(function, args, kwargs):
            raise OtherParameters
        own = {helper: self.namespace.get(helper) for helper in borrowed}
        self.namespace.update({helper: self._reference(helper) for helper in borrowed})
        try:
            return call_quietly(function, args, kwargs)
        except (Exception, SystemExit) as error:
            raised = summarise(error)
            raise diagnose(replace(raised, message=raised.message + self._line(error))) from None
        finally:
            self.namespace.update(own)

    def _reference(self, name: str) -> Callable[..., Any]:
        function, example = getattr(self.solution, name), self.examples.get(name)
        return lambda *args, **kwargs: in_form_of(example, function(*args, **kwargs))

    def _line(self, error: BaseException) -> str:
        """The last line of the student's own code that ran."""
        own = [
            step
            for step in traceback.walk_tb(error.__traceback__)
            if step[0].f_globals is self.namespace
        ]
        code = traceback.StackSummary.extract(iter(own[-1:]))
        return f"\n→ `{code[0].line}`" if code and code[0].line else ""
