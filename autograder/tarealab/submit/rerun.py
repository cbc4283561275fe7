"""Run a saved notebook in a new kernel, and collect its public results."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tarealab.conventions import ILLUSTRATION_TAG
from tarealab.submit.saved import SavedNotebook
from tarealab.text import tr

# Set in that kernel, where the notebook's last cell must not start yet another.
RERUN_VARIABLE = "TAREA_RERUN"
SECONDS_PER_CELL = 120

_START = "import sys; sys.path.insert(0, {folder!r}); import tarealab.submit.recorder as _tarea"
_FINISH = "_tarea.report({folder!r}, {assignment!r}, {language!r}, {question!r}, globals())"


@dataclass
class Rerun:
    # For each question: passed, unanswered and text.
    verdicts: dict[str, dict[str, Any]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


class _KernelLost(Exception):
    pass


def rerun(
    notebook: SavedNotebook, folder: Path, assignment: str, language: str, questions: Sequence[str]
) -> Rerun:
    """A cell that hangs or ends the kernel is left out, and the rest run again."""
    names = {"folder": str(folder), "assignment": assignment, "language": language}
    steps: dict[int | str, str] = {0: _START.format(**names)}
    for number, cell in enumerate(notebook.cells, 1):
        only_shows = ILLUSTRATION_TAG in cell.tags and not re.search(r"^\w.*=|^def ", cell.source)
        if cell.is_code and not only_shows:
            steps[number] = cell.source
    steps |= {question: _FINISH.format(question=question, **names) for question in questions}
    lost: list[str] = []
    while True:
        outcome = Rerun(problems=list(lost))
        try:
            _run(steps, notebook.path.parent, outcome)
        except _KernelLost as error:
            step = error.args[0]
            if step == 0:
                raise RuntimeError("the kernel does not start") from None
            del steps[step]
            what = tr(es="no termina, o cierra Python", en="does not finish, or ends Python")
            lost.append(f"{_name(step)}: {what}")
        else:
            return outcome


def _run(steps: dict[int | str, str], cwd: Path, outcome: Rerun) -> None:
    import nbformat
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellTimeoutError, DeadKernelError

    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, steps.values())])
    # With no folders to search, "python3" is this very Python, whatever kernel the notebook names.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook, manager, timeout=SECONDS_PER_CELL, allow_errors=True, shutdown_kernel="immediate"
    )
    environment = os.environ | {RERUN_VARIABLE: "1", "MPLBACKEND": "agg"}
    with (
        open(os.devnull, "w") as silence,
        client.setup_kernel(cwd=str(cwd), env=environment, stderr=silence, cleanup_kc=True),
    ):
        for index, (step, cell) in enumerate(zip(steps, notebook.cells, strict=True)):
            try:
                client.execute_cell(cell, index)
            except (CellTimeoutError, DeadKernelError):
                raise _KernelLost(step) from None
            for output in cell.outputs:
                if output.output_type == "error":
                    outcome.problems.append(f"{_name(step)}: {output.ename}: {output.evalue[:200]}")
                elif isinstance(step, str) and "application/json" in output.get("data", {}):
                    outcome.verdicts[step] = output.data["application/json"]


def _name(step: int | str) -> str:
    return f"`{step}`" if isinstance(step, str) else tr(es=f"Celda {step}", en=f"Cell {step}")
