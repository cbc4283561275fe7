"""A student's answers in the process that runs the tests."""

from __future__ import annotations

import linecache
import traceback
from dataclasses import replace
from typing import Any

from tarealab.feedback.failure import Failure
from tarealab.rpc.client import Client
from tarealab.rpc.objects import Objects, OtherParameters
from tarealab.runtime.calling import Description, describe
from tarealab.runtime.diagnosis import diagnose, summarise
from tarealab.runtime.ownership import is_own_file


class LocalStudent:
    """Answers in this process: the student's own kernel, or stock Otter's."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace
        # Values as they were at their checks.
        self.kept: dict[str, Any] = {}

    def begin(self, client: Client) -> None:
        self._options = client.options
        self._objects = Objects(self.namespace, client.signatures, self.kept, client.call_back)

    def describe(self, name: str) -> Description:
        return describe(self.namespace.get(name))

    def operate(self, question: str, operation: str, arguments: Any) -> Any:
        try:
            return self._objects.perform(operation, arguments, self._options)
        except OtherParameters:
            raise
        except (Exception, SystemExit) as error:
            raise self.failure_of(error, None if operation == "answer" else question) from None

    def failure_of(self, error: BaseException, in_use: str | None) -> Failure:
        """The failure for an error, with the line of the student's own code that is at fault."""
        steps = traceback.walk_tb(error.__traceback__)
        own = [step for step in steps if is_own_file(step[0].f_code.co_filename)]
        code, raised = traceback.StackSummary.extract(iter(own[-1:])), summarise(error)
        text = code[0].line if code else None
        if code and raised.culprit and raised.culprit[1]:
            text = linecache.getline(code[0].filename, raised.culprit[1]).strip()
        line = f"\n→ `{text}`" if text else ""
        return diagnose(
            replace(raised, message=raised.message + line), self._options["forbid"], in_use
        )
