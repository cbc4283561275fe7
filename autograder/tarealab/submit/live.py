"""The notebook's last cell."""

from __future__ import annotations

import inspect
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from tarealab.submit.rerun import RERUN_VARIABLE
from tarealab.submit.saved import CannotPack, SavedNotebook, find_notebook, read_notebook
from tarealab.text import tr


def submit_from_notebook(folder: Path, namespace: dict[str, Any]) -> None:
    if os.environ.get(RERUN_VARIABLE):
        return
    if "google.colab" in sys.modules:
        print(
            tr(
                es="En Colab se entrega el cuaderno: Archivo → Descargar → Descargar .ipynb.",
                en="On Colab, hand in the notebook itself: File → Download → Download .ipynb.",
            )
        )
        return
    questions = [path.stem for path in folder.glob("tests/*.py")]
    try:
        notebook = _this_notebook(folder, namespace) or find_notebook(folder, questions)
    except CannotPack as problem:
        print(problem)
        return
    if not (folder / "submit.py").is_file():
        print(tr(es="Falta submit.py: entrega el .ipynb.", en="No submit.py: hand in the .ipynb."))
        return
    with subprocess.Popen(
        [sys.executable, str(folder / "submit.py"), str(notebook.path)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
    ) as process:
        for line in process.stdout or ():
            print(line, end="")
    if unsaved := ", ".join(_unsaved(notebook, questions, namespace)):
        print(
            tr(
                es=f"\n¡Atención! Hay cambios sin guardar en {unsaved}, y el zip no los incluye. "
                "Guarda el cuaderno y ejecuta de nuevo esta celda.",
                en=f"\nCareful! There are unsaved changes to {unsaved}, and the zip lacks them. "
                "Save the notebook and run this cell again.",
            )
        )


def _this_notebook(folder: Path, namespace: dict[str, Any]) -> SavedNotebook | None:
    """VS Code and Jupyter both tell the kernel which file it serves."""
    told = namespace.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", "")
    path = folder / Path(told).name
    return read_notebook(path) if path.is_file() else None


def _unsaved(
    notebook: SavedNotebook, questions: list[str], namespace: dict[str, Any]
) -> Iterator[str]:
    saved = "".join(notebook.code.split())
    for name in questions:
        function = namespace.get(name)
        if inspect.isfunction(function) and function.__module__ == "__main__":
            with suppress(OSError):
                source = inspect.getsource(function)
                # IPython keeps a cell with its magics already translated.
                if "get_ipython()" not in source and "".join(source.split()) not in saved:
                    yield name
