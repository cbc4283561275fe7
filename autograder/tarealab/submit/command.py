"""python submit.py [NOTEBOOK]"""

import argparse
import io
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from tarealab.conventions import ILLUSTRATION_TAG
from tarealab.environment import CannotBuild, installed
from tarealab.environment.building import provide
from tarealab.environment.pins import REQUIREMENTS, Pins, read_pins
from tarealab.feedback.text import tr, use_language
from tarealab.submit.checking import check_and_repack
from tarealab.submit.own_files import OwnFiles
from tarealab.submit.packing import Package
from tarealab.submit.reporting import report
from tarealab.submit.rerun import Runner
from tarealab.submit.saved import CannotPack, SavedNotebook, find_notebook, read_notebook


def main(
    folder: Path,
    assignment: str,
    language: str,
    supplied: Mapping[str, int],
    starters: Mapping[str, int],
    choices: Sequence[str],
    limits: tuple[float, int],
) -> int:
    use_language(language)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # An old Windows console has no ✓.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    parser = argparse.ArgumentParser(
        description=tr(es="Prepara el zip que se entrega.", en="Make the zip to hand in.")
    )
    parser.add_argument("notebook", nargs="?", type=Path)
    # The last cell passes this: the answers that the kernel has and the saved file lacks.
    parser.add_argument("--unsaved", help=argparse.SUPPRESS)
    given = parser.parse_args()
    questions = list(starters)
    try:
        named = given.notebook and read_notebook(given.notebook.resolve())
        notebook = named or find_notebook(folder, questions)
        own_files = OwnFiles(notebook, folder, supplied)
        package = Package(own_files, assignment, language)
        # The zip is written before any code runs, so that no notebook can prevent it.
        package.write(own_files.choose(own_files.named)[0])
    except (CannotPack, OSError) as problem:
        print(problem)
        return 1
    is_blank = not notebook.has_answers(questions)
    try:
        pins = read_pins(folder / REQUIREMENTS)
        code = {number: cell for number, cell in enumerate(notebook.cells, 1) if cell.is_code}
        runner = Runner(
            _python(pins),
            folder,
            language,
            questions,
            [(number, cell.source) for number, cell in code.items()],
            [*pins.names],
            [number for number, cell in code.items() if ILLUSTRATION_TAG in cell.tags],
            choices,
            *limits,
        )
        name = notebook.path.name
        saved = time.strftime("%H:%M", time.localtime(notebook.path.stat().st_mtime))
        print(
            tr(
                es=f"Probando {name}, guardado a las {saved}, como el corrector…\n",
                en=f"Trying {name}, saved at {saved}, as the grader will…\n",
            )
        )
        checked = check_and_repack(runner, own_files, package)
        verdicts = checked.packed.verdicts
        for name in verdicts.keys() & notebook.untouched(starters):
            verdicts[name]["unanswered"] |= verdicts[name]["loss"] > 0
        print("\n".join(report(checked, own_files, questions)).lstrip("\n"))
        is_blank = bool(verdicts) and all(verdict["unanswered"] for verdict in verdicts.values())
    except (Exception, KeyboardInterrupt) as error:
        cause = str(error) or type(error).__name__
        print(
            tr(
                es=f"No se pudo comprobar ({cause}). El zip puede no llevar archivos que usas.",
                en=f"It could not be checked ({cause}). The zip may lack files that you use.",
            )
        )
    print(f"\n{_last_line(notebook, package.path, is_blank, given.unsaved)}")
    return 0


def _python(pins: Pins) -> Path:
    """A Python with the grader's versions, or else the running one."""
    if installed.differences(pins):
        try:
            if not (environment := provide(pins)).is_running:
                return environment.python
            print(installed.mismatch(pins))
        except CannotBuild as problem:
            print(f"{str(problem).splitlines()[0]}\n{installed.mismatch(pins)}\n")
    return Path(sys.executable)


def _last_line(notebook: SavedNotebook, target: Path, is_blank: bool, unsaved: str | None) -> str:
    if unsaved:
        return tr(
            es=f"¡Atención! Hay cambios sin guardar en {unsaved}, y {target.name} no los incluye. "
            "Guarda el cuaderno y ejecuta de nuevo esta celda.",
            en=f"Careful! There are unsaved changes to {unsaved}, and {target.name} lacks them. "
            "Save the notebook and run this cell again.",
        )
    if is_blank or not any(cell.was_run for cell in notebook.cells):
        lacks = (
            tr(es="respuestas", en="answers")
            if is_blank
            else tr(es="celdas ejecutadas", en="cell that was run")
        )
        return tr(
            es=f"¡Atención! El cuaderno de {target.name} no tiene {lacks}. "
            "Si está sin guardar, guárdalo y repite.",
            en=f"Careful! The notebook in {target.name} has no {lacks}. "
            "If it is unsaved, save it and do this again.",
        )
    return tr(es=f"Entrega este archivo: {target}", en=f"Hand in this file: {target}")
