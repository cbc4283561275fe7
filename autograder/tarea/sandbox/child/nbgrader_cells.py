"""Run one of nbgrader's test cells among the student's own names, a statement at a time."""

import itertools
import math
import os
import sys
import unittest
from contextlib import suppress
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from tarealab.running.statements import last_place, split
from tarealab.runtime.calling import Sink
from tarealab.runtime.diagnosis import summarise

# What these write on stderr is a warning or a progress bar, and says nothing of the answer.
_ONLY_INFORM = {"warnings", "_py_warnings", "logging", "tqdm"}
_LONGEST = 1000
_numbers = itertools.count(1)


def prepare() -> None:
    """Before the notebook's first cell."""
    os.environ["NBGRADER_EXECUTION"] = "autograde"
    # Python 3.12 dropped these spellings, and nose makes `assert_equals` and the like out of them.
    for name in ("assertEqual", "assertNotEqual", "assertAlmostEqual", "assertRaisesRegex"):
        older = name + ("p" if name.endswith("Regex") else "s")
        setattr(unittest.TestCase, older, getattr(unittest.TestCase, name))


class _Stream(Sink):
    """It keeps the end of what is written to it."""

    text = ""

    def write(self, text: str) -> int:
        writer = str(sys._getframe(1).f_globals.get("__name__")).partition(".")[0]
        if writer not in _ONLY_INFORM:
            self.text = (self.text + text[-_LONGEST:])[-_LONGEST:]
        return len(text)


class TestCell:
    def __init__(self, source: str) -> None:
        label, to_python = f"test {next(_numbers)}", InteractiveShell.instance().transform_cell
        self._source, self._codes = source, split([(label, source)], to_python)
        self._out, self._errors = _Stream(), _Stream()
        # The server resets these between statements, and a test may have set its own.
        self._settings: tuple[Any, Any, Any] = self._out, self._errors, None

    def run(self, step: int, namespace: dict[str, Any]) -> dict[str, Any]:
        """The fields of a `Report`."""
        if not self._codes:
            return {"passed": True}
        code, self._out.text = self._codes[step], ""
        sys.stdout, sys.stderr, trace = self._settings
        sys.settrace(trace)
        try:
            output = code.run(namespace)
            is_shown = output is not None and not self._source.rstrip().endswith(";")
            shown = repr(output) if is_shown else ""
        except MemoryError:
            raise
        except Exception as error:
            raised = summarise(error, last_place(error.__traceback__))
            return self._failure(step, f"{self._out.text}{raised.message}") | {"raised": raised}
        self._settings = sys.stdout, sys.stderr, sys.gettrace()
        if step + 1 < len(self._codes):
            return {"passed": False, "goes_on": True}
        if self._errors.text:
            # The cell has run to its end all the same, and any of its lines may have written that.
            return {"passed": False, "got": _storable(f"stderr: {self._errors.text}")}
        # nbgrader goes by the output's text, so `np.float64(0.5)` is no number to it.
        with suppress(ValueError):
            if math.isfinite(number := float(shown)):
                return {"passed": True, "number": number}
        return {"passed": True}

    def _failure(self, step: int, got: str) -> dict[str, Any]:
        code = self._codes[step]
        lines = self._source.split("\n")[
            code.line - 1 : getattr(code.node, "end_lineno", code.line)
        ]
        # A line's number says that all above it passed, which is not so if they wrote on stderr.
        line = 0 if self._errors.text or isinstance(code.node, BaseException) else code.line
        text = "\n".join(lines)[:_LONGEST]
        return {"passed": False, "line": line, "code": text, "got": _storable(got)}


def _storable(text: str) -> str:
    return text.strip().encode(errors="replace").decode()
