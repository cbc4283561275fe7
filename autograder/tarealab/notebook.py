"""The `grader` object of a student's notebook."""

from __future__ import annotations

import ast
import importlib
import inspect
import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from tarealab.feedback.text import tr
from tarealab.grading.verdict import Verdict
from tarealab.runtime import forbidding, old_ipython, scripts
from tarealab.testing.cases import OUTCOMES_KEY

_RULES = re.compile(r"^RULES = \{'forbid': (\[.*?\]), 'supplied'", re.MULTILINE)


def _watch_cells(tests: Path) -> None:
    """Watch cells for forbidden calls as they run, since a value is checked after it is made."""
    found = (_RULES.search(path.read_text("utf-8")) for path in tests.glob("*.py"))
    rules = [rule for match in found if match for rule in ast.literal_eval(match[1])]
    shell = sys.modules["IPython"].get_ipython()
    if not (rules and shell) or hasattr(shell.run_code, "watches"):
        return
    run_code, transform = shell.run_code, shell.transform_ast
    waiting: list[ast.stmt] = []

    def transform_ast(cell: ast.Module) -> ast.Module:
        waiting[:] = cell.body
        return transform(cell)  # type: ignore[no-any-return]

    # IPython runs a cell statement by statement.
    async def watched(*args: Any, **kwargs: Any) -> Any:
        statement = waiting.pop(0) if waiting else None
        with forbidding.watching(rules) as broken:
            outcome = await run_code(*args, **kwargs)
        if statement:
            forbidding.note(statement, broken)
        return outcome

    vars(watched).update(watches=True)
    vars(shell).update(run_code=watched, transform_ast=transform_ast)


class Grader:
    def __init__(self) -> None:
        import otter

        old_ipython.patch()
        self.folder = Path.cwd()
        if str(self.folder) not in sys.path:
            sys.path.append(str(self.folder))
        # Loaded now, so that a function which plots finds pyplot silenced during its check.
        importlib.import_module("matplotlib.pyplot")
        scripts.home = str(self.folder)
        _watch_cells(self.folder / "tests")
        self._otter = otter.Notebook(tests_dir=str(self.folder / "tests"))

    def check(self, question: str, namespace: dict[str, Any] | None = None) -> Verdict:
        """Run a question's public tests on its answer as it is now."""
        if namespace is None:
            namespace = inspect.stack(0)[1].frame.f_globals
        verdict = self._verdict(question, namespace)
        helpers = (self._verdict(name, namespace) for name in verdict.helpers(namespace))
        return replace(verdict, wrong_helpers=[h.question for h in helpers if not h.passed])

    def _verdict(self, question: str, namespace: dict[str, Any]) -> Verdict:
        namespace[OUTCOMES_KEY] = []
        self._otter.check(question, global_env=namespace)
        taken = namespace.pop(OUTCOMES_KEY)
        return Verdict(question, [case for case, _ in taken], [outcome for _, outcome in taken])

    def arguments(self, question: str, case: str) -> tuple[Any, Any]:
        """The `args, kwargs` of the last call that a public test makes to an answer."""
        verdict = self._verdict(question, inspect.stack(0)[1].frame.f_globals)
        for each, outcome in zip(verdict.cases, verdict.outcomes, strict=True):
            if each.name == case and outcome.evidence.calls:
                call = outcome.evidence.calls[-1]
                return scripts.copied((call.args, call.kwargs))  # type: ignore[no-any-return]
        raise LookupError(
            tr(
                es=f"Ningún test público `{case}` llega a llamar a `{question}`.",
                en=f"No public test `{case}` gets to call `{question}`.",
            )
        )

    def submit(self) -> None:
        """Check the saved notebook afresh, and write the zip to hand in."""
        from tarealab.submit.live import submit_from_notebook

        # Under `otter run` there is nothing left to hand in.
        if not self._otter._grading_mode:
            submit_from_notebook(self.folder, inspect.stack(0)[1].frame.f_globals)
