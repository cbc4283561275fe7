"""python submit.py [NOTEBOOK]"""

from __future__ import annotations

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from tarealab.submit.packing import pack
from tarealab.submit.rerun import rerun
from tarealab.submit.saved import CannotPack, SavedNotebook, find_notebook, read_notebook
from tarealab.text import tr, use_language


def main(folder: Path, assignment: str, language: str) -> int:
    use_language(language)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An old Windows console has no ✓.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    parser = argparse.ArgumentParser(
        description=tr(es="Prepara el zip que se entrega.", en="Make the zip to hand in.")
    )
    parser.add_argument("notebook", nargs="?", type=Path)
    named = parser.parse_args().notebook
    questions = [path.stem for path in sorted(folder.glob("tests/*.py"))]
    try:
        notebook = read_notebook(named.resolve()) if named else find_notebook(folder, questions)
        # Packed first, so that nothing in the notebook can stand between its author and the zip.
        target = pack(notebook, folder, assignment, language)
    except (CannotPack, OSError) as problem:
        print(problem)
        return 1
    name = notebook.path.name
    print(tr(es=f"Ejecutando {name} desde cero…\n", en=f"Running {name} afresh…\n"))
    questions.sort(key=lambda question: notebook.code.find(f"def {question}("))
    try:
        _report(notebook, folder, assignment, language, questions)
    except (Exception, KeyboardInterrupt) as error:
        cause = f"{type(error).__name__}: {error}"
        print(
            tr(
                es=f"No se pudo comprobar ({cause}). ¿Instalaste requirements.txt?",
                en=f"It could not be checked ({cause}). Did you install requirements.txt?",
            )
        )
    print(tr(es=f"\nEntrega este archivo: {target}", en=f"\nHand in this file: {target}"))
    return 0


def _report(
    notebook: SavedNotebook, folder: Path, assignment: str, language: str, questions: Sequence[str]
) -> None:
    outcome = rerun(notebook, folder, assignment, language, questions)
    unanswered = [name for name, verdict in outcome.verdicts.items() if verdict["unanswered"]]
    for name, verdict in outcome.verdicts.items():
        if name not in unanswered:
            print(verdict["text"])
    if outcome.problems:
        print(tr(es="\nCeldas que fallan:", en="\nCells that fail:"))
        print("\n".join(f"    {problem}" for problem in outcome.problems))
    if unanswered:
        print(tr(es="\nSin responder:", en="\nUnanswered:"), ", ".join(unanswered))
    if unwritten := ", ".join(notebook.unwritten()):
        print(
            tr(es="Preguntas escritas sin responder:", en="Unanswered written questions:"),
            unwritten,
        )
    if len(unanswered) == len(questions) or not any(cell.was_run for cell in notebook.cells):
        print(
            tr(
                es="\n¡Atención! Parece que el cuaderno está sin guardar: el archivo no tiene "
                "respuestas o no tiene celdas ejecutadas. Si es así, guárdalo y repite.",
                en="\nCareful! The notebook looks unsaved: the file has no answers, or no cell "
                "that was run. If so, save it and do this again.",
            )
        )
