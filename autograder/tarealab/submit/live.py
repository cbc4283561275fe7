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

from tarealab.conventions import scripts_run_by
from tarealab.submit.saved import CannotPack, SavedNotebook, code_of, find_notebook, read_notebook
from tarealab.text import tr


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
    questions = [path.stem for path in folder.glob("tests/*.py")]
    try:
        notebook = _this_notebook(folder, namespace) or find_notebook(folder, questions)
    except CannotPack as problem:
        print(problem)
        return
    if not (folder / "submit.py").is_file():
        print(tr(es="Falta submit.py: entrega el .ipynb.", en="No submit.py: hand in the .ipynb."))
        return
    unsaved = ", ".join(_unsaved(notebook, questions, namespace))
    with subprocess.Popen(
        [sys.executable, str(folder / "submit.py"), str(notebook.path), f"--unsaved={unsaved}"],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env=os.environ | {"PYTHONIOENCODING": "utf-8"},
    ) as process:
        for line in process.stdout or ():
            print(line, end="")


def _this_notebook(folder: Path, namespace: dict[str, Any]) -> SavedNotebook | None:
    """VS Code and Jupyter both tell the kernel which file it serves."""
    told = namespace.get("__vsc_ipynb_file__") or os.environ.get("JPY_SESSION_NAME", "")
    path = folder / Path(told).name
    return read_notebook(path) if path.is_file() else None


def _unsaved(
    notebook: SavedNotebook, questions: list[str], namespace: dict[str, Any]
) -> Iterator[str]:
    run = (notebook.path.parent / name for name in scripts_run_by(notebook.code))
    saved = "".join("".join([notebook.code, *(c for path in run for c in code_of(path))]).split())
    for name in questions:
        function = namespace.get(name)
        if inspect.isfunction(function) and function.__globals__ is namespace:
            with suppress(OSError):
                source = inspect.getsource(function)
                # IPython keeps a cell with its magics already translated.
                if "get_ipython()" not in source and "".join(source.split()) not in saved:
                    yield name
