"""A student's functions as the tests see them, wherever those functions live."""

from __future__ import annotations

import traceback
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from tarealab import mistakes
from tarealab.calling import Description, accepts, call_quietly, describe
from tarealab.diagnosis import diagnose, summarise
from tarealab.failure import Failure
from tarealab.text import Text

_YOURS_IS = Text(es="La tuya es `{name}({parameters})`.", en="Yours is `{name}({parameters})`.")


class OtherParameters(Exception):
    """The function cannot take the arguments of the call."""


class Student(Protocol):
    # The functions that have returned something so far.
    returned: set[str]

    def describe(self, name: str) -> Description: ...

    def call(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        """The plain result. Raises Failure or OtherParameters."""


@dataclass(frozen=True)
class StandIn:
    """What a test case calls in place of the student's function."""

    student: Student
    name: str
    signature: str

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        name, description = self.name, self.student.describe(self.name)
        if not description.defined:
            raise Failure(mistakes.UNDEFINED.format(signature=self.signature), missing=name)
        if description.blank:
            raise Failure(mistakes.UNANSWERED.format(name=name), missing=name)
        try:
            result = self.student.call(name, args, kwargs)
        except OtherParameters:
            yours = _YOURS_IS.format(name=name, parameters=description.parameters)
            raise Failure(mistakes.SIGNATURE.format(signature=self.signature), yours) from None
        if result is None:
            sometimes = name in self.student.returned
            mistake = mistakes.SOMETIMES_NO_RETURN if sometimes else mistakes.NO_RETURN
            raise Failure(mistake.format(name=name))
        self.student.returned.add(name)
        return result


@dataclass
class LocalStudent:
    """Functions in this process: the student's own kernel, or stock Otter's."""

    namespace: dict[str, Any]
    returned: set[str] = field(default_factory=set)
    # The questions that have failed a case here.
    wrong: set[str] = field(default_factory=set)

    def describe(self, name: str) -> Description:
        return describe(self.namespace.get(name))

    def call(self, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        function = self.namespace[name]
        if not accepts(function, args, kwargs):
            raise OtherParameters
        try:
            return call_quietly(function, args, kwargs)
        except (Exception, SystemExit) as error:
            raised = summarise(error)
            raise diagnose(replace(raised, message=raised.message + self._line(error))) from None

    def _line(self, error: BaseException) -> str:
        """The last line of the student's own code that ran."""
        own = [
            step
            for step in traceback.walk_tb(error.__traceback__)
            if step[0].f_globals is self.namespace or step[0].f_code.co_filename.startswith("<cell")
        ]
        code = traceback.StackSummary.extract(iter(own[-1:]))
        return f"\n→ `{code[0].line}`" if code and code[0].line else ""
