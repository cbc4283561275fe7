"""Runs inside the new kernel, to report on each question."""

from __future__ import annotations

import os
from typing import Any

from IPython.display import display

import tarealab
from tarealab.notebook import PASSED


def report(
    folder: str, assignment: str, language: str, question: str, namespace: dict[str, Any]
) -> None:
    function, verdict = PASSED.get(question, (None, None))
    now = namespace.get(question)
    redefined = now is not function and getattr(now, "__module__", None) == "__main__"
    # An answer that passed its check stands, whatever later cells did to the names that it uses.
    if verdict is None or redefined:
        os.chdir(folder)
        verdict = tarealab.start(assignment, language)[0].check(question, namespace)
    summary = {"passed": verdict.passed, "unanswered": verdict.unanswered, "text": repr(verdict)}
    display({"application/json": summary}, raw=True)
