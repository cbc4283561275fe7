"""What nbgrader does around each cell, and its test cells, in the student's process."""

import itertools
import math
import os
import signal
import sys
import unittest
from contextlib import suppress
from typing import Any

from IPython.core.interactiveshell import InteractiveShell

from tarealab.running.statements import Code, last_location, split
from tarealab.runtime.calling import Sink
from tarealab.runtime.diagnosis import summarise

# What these write on stderr is a warning or a progress bar, and says nothing of the answer.
_ONLY_INFORM = {"warnings", "_py_warnings", "logging", "tqdm"}
# In characters: a text in a report, and the part of it that may be what the cell printed.
_LONGEST, _KEPT = 1000, 500
_numbers = itertools.count(1)


class CellTimeout(KeyboardInterrupt):
    """The interrupt for a slow cell. As in nbgrader, what the cell has done so far stays."""


def begin(source: str, seconds: float) -> None:
    """Prepare for a cell. Its limit is on processor time, so a busy machine changes no score."""
    os.environ["NBGRADER_EXECUTION"] = "autograde"
    # Python 3.12 dropped these spellings, and nose makes `assert_equals` and the like out of them.
    for name in ("assertEqual", "assertNotEqual", "assertAlmostEqual", "assertRaisesRegex"):
        older = name + ("p" if name.endswith("Regex") else "s")
        setattr(unittest.TestCase, older, getattr(unittest.TestCase, name))
    # A test may read the cell above it, as `In[-2]` or `_i`.
    history: Any = InteractiveShell.instance().history_manager
    history.store_inputs(len(history.input_hist_raw), source)
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, _interrupt)
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _interrupt(*_: object) -> None:
    raise CellTimeout


class _Stream(Sink):
    """A stream that keeps only the end of what is written to it."""

    text = ""

    def write(self, text: str) -> int:
        writer = str(sys._getframe(1).f_globals.get("__name__")).partition(".")[0]
        if writer not in _ONLY_INFORM:
            self.text = (self.text + text[-_KEPT:])[-_KEPT:]
        return len(text)


def take_cell(source: str, namespace: dict[str, Any]) -> dict[str, Any]:
    """Run a test cell, and return the fields of its `Report`."""
    sys.stdout, sys.stderr = out, errors = _Stream(), _Stream()
    if is_silenced := source.lstrip().startswith("%%capture"):
        sys.stderr = Sink()
    shown, label = "", f"test {next(_numbers)}"
    for code in split([(label, source)], InteractiveShell.instance().transform_cell):
        out.text = ""
        try:
            output = code.run(namespace)
            shown = "" if output is None or is_silenced or _is_quiet(code) else repr(output)
        except MemoryError:
            raise
        except BaseException as error:
            raised = summarise(error, last_location(error.__traceback__))
            lines = source.split("\n")[code.line - 1 : getattr(code.node, "end_lineno", code.line)]
            # A line's number says that all above it passed, unlike lines that wrote on stderr.
            line = 0 if errors.text or isinstance(code.node, BaseException) else code.line
            told = {"code": cut("\n".join(lines)), "got": cut(out.text + raised.message)}
            return {"passed": False, "line": line, "raised": raised, **told}
    if errors.text:
        return {"passed": False, "got": cut(f"stderr: {errors.text}")}
    # nbgrader goes by the output's text, so `np.float64(0.5)` is no number to it.
    with suppress(ValueError):
        if math.isfinite(number := float(shown)):
            return {"passed": True, "number": number}
    return {"passed": True}


def _is_quiet(code: Code) -> bool:
    """Whether a semicolon follows the statement, which keeps a kernel from showing its value."""
    node: Any = code.node
    line = "".join(code.cell_source.split("\n")[node.end_lineno - 1 : node.end_lineno])
    return line.encode()[node.end_col_offset :].lstrip().startswith(b";")


def cut(text: str) -> str:
    text = text.strip("\n").rstrip()
    return (text[:_LONGEST] + " […]" * (len(text) > _LONGEST)).encode(errors="replace").decode()
