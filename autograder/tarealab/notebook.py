"""The two objects that a student's notebook works with: `grader` and `plots`."""

from __future__ import annotations

import importlib
import inspect
import sys
from pathlib import Path
from typing import Any

from tarealab import old_ipython
from tarealab.cases import OUTCOMES_KEY
from tarealab.conventions import PLOTS_MODULE
from tarealab.verdict import Verdict


class Plots:
    """The lesson's supplied plots, imported when the first is drawn."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(importlib.import_module(PLOTS_MODULE), name)


class Grader:
    def __init__(self) -> None:
        import otter

        old_ipython.mend()
        self.folder = Path.cwd()
        if str(self.folder) not in sys.path:
            sys.path.append(str(self.folder))
        # Loaded now, so that a function which plots finds pyplot silenced during its check.
        importlib.import_module("matplotlib.pyplot")
        self._otter = otter.Notebook(tests_dir=str(self.folder / "tests"))

    def check(self, question: str, namespace: dict[str, Any] | None = None) -> Verdict:
        """Run a question's public tests on the functions as they are defined now."""
        if namespace is None:
            namespace = inspect.stack(0)[1].frame.f_globals
        namespace[OUTCOMES_KEY] = []
        self._otter.check(question, global_env=namespace)
        return Verdict(question, namespace.pop(OUTCOMES_KEY))

    def submit(self) -> None:
        """Check the saved notebook afresh, and write the zip to hand in."""
        from tarealab.submit.live import submit_from_notebook

        # Under `otter run` there is nothing left to hand in.
        if not self._otter._grading_mode:
            submit_from_notebook(self.folder, inspect.stack(0)[1].frame.f_globals)
