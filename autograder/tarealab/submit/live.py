"""`grader.submit()`, the notebook's last cell: save the notebook and run submit.py."""

import ast
import os
import subprocess
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from tarealab.conventions import scripts_run_by
from tarealab.feedback.text import tr
from tarealab.running.statements import split
from tarealab.runtime.names import names_in
from tarealab.submit.saved import (
    CannotPack,
    SavedNotebook,
    code_of,
    find_notebook,
    notebooks_in,
    read_notebook,
)

_SAVING_SECONDS = 3


def submit_from_notebook(folder: Path, namespace: dict[str, Any]) -> None:
    if "google.colab" in sys.modules:
        print(
            tr(
                es="En Colab se entrega el cuaderno: Archivo → Descargar → Descargar .ipynb. "
                "El corrector no tiene internet ni Drive: entrega también los archivos que leas.",
                en="On Colab, hand in the notebook itself: File → Download → Download .ipynb. "
                "The grader has no internet and no Drive: hand in any file that you read too.",
            )
        )
        return
    questions = [path.stem for path in sorted(folder.glob("tests/*.py"))]
    try:
        notebook, unsaved = _this_notebook(folder, questions, namespace)
    except CannotPack as problem:
        print(problem)
        return
    if not (folder / "submit.py").is_file():
        print(tr(es="Falta submit.py: entrega el .ipynb.", en="No submit.py: hand in the .ipynb."))
        return
    with subprocess.Popen(
        [sys.executable, str(folder / "submit.py"), str(notebook.path), f"--unsaved={unsaved}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
    ) as process:
        for line in process.stdout or ():
            print(line, end="")


def _this_notebook(
    folder: Path, questions: list[str], namespace: dict[str, Any]
) -> tuple[SavedNotebook, str]:
    """The running notebook as it is saved, and the answers that its file lacks."""
    in_vs_code, in_jupyter = namespace.get("__vsc_ipynb_file__"), os.environ.get("JPY_SESSION_NAME")
    path = folder / Path(in_vs_code or in_jupyter or "").name
    saved = _save(folder) if in_jupyter and not in_vs_code else None
    # After "Save as", the kernel still has the old name.
    if saved and (saved.path == path or not _unsaved(saved, questions)):
        return saved, ""
    notebook = read_notebook(path) if path.is_file() else find_notebook(folder, questions)
    return notebook, ", ".join(_unsaved(notebook, questions))


def _save(folder: Path) -> SavedNotebook | None:
    """Have JupyterLab save the notebook in view, through an extension that comes with Otter."""
    import ipylab

    def versions() -> set[tuple[Path, int]]:
        return {(path, path.stat().st_mtime_ns) for path in notebooks_in(folder)}

    before, deadline = versions(), time.monotonic() + _SAVING_SECONDS
    ipylab.JupyterFrontEnd().commands.execute("docmanager:save")
    while time.monotonic() < deadline:
        time.sleep(0.05)
        # The file may be half written.
        with suppress(OSError, CannotPack):
            for path, _ in versions() - before:
                return read_notebook(path)
    return None


def _unsaved(notebook: SavedNotebook, questions: list[str]) -> list[str]:
    """The answers that this kernel last made with a statement that the file lacks."""
    if not (shell := sys.modules["IPython"].get_ipython()):
        return []

    def statements(sources: Iterable[str]) -> list[ast.stmt]:
        codes = split([("unsaved", source) for source in sources], shell.transform_cell)
        return [code.node for code in codes if isinstance(code.node, ast.stmt)]

    scripts = (notebook.path.parent / name for name in scripts_run_by(notebook.code))
    saved = set(map(ast.dump, statements(sum(map(code_of, scripts), notebook.sources))))
    run = statements(shell.history_manager.input_hist_raw)
    latest = {name: statement for statement in run for name in names_in(statement).binds}
    return [name for name in questions if name in latest and ast.dump(latest[name]) not in saved]
